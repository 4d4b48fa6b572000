"""`KDTree`: SciPy's interface on an `Index`."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _scipy, _stored
from ._arrays import Floats, Format, Ids, real_array
from ._index import Index

_MAX_POINTS = 2**30


class KDTree:
    """A drop-in for `scipy.spatial.cKDTree` in one to three dimensions.

    The data is always copied, and every answer is exact. So `eps`, `leafsize`, `compact_nodes`,
    `copy_data` and `balanced_tree` are accepted and change nothing.
    """

    def __init__(
        self,
        data: ArrayLike,
        leafsize: int = 16,
        compact_nodes: bool = True,
        copy_data: bool = False,
        balanced_tree: bool = True,
        boxsize: ArrayLike | None = None,
    ) -> None:
        points = real_array(data, np.float64)
        if points.ndim != 2:
            raise ValueError(f"data must be of shape (n, m), not {points.shape}")
        if points.shape[1] not in (1, 2, 3):
            raise _core.UnsupportedError(
                f"ninecell.KDTree works in 1, 2 or 3 dimensions, not {points.shape[1]}"
            )
        if leafsize < 1:
            raise ValueError("leafsize must be at least 1")
        self.n: int = points.shape[0]
        self.m: int = points.shape[1]
        self.leafsize = int(leafsize)
        self.boxsize = None if boxsize is None else _scipy.periodic_box(boxsize, points)
        # A line lies in the plane.
        self._format = Format(max(self.m, 2), np.dtype(np.float64))
        self._period = np.zeros(self._format.dimensions)
        if self.boxsize is not None:
            self._period[: self.m] = np.where(np.isinf(self.boxsize), 0, self.boxsize.clip(0))
        self._index = self._index_of(self._table(points))

    @cached_property
    def data(self) -> Floats:
        return self._points[:, : self.m]

    @cached_property
    def _points(self) -> Floats:
        points = self._index.items(np.arange(self.n, dtype=np.uint32)).min
        points.flags.writeable = False
        return points

    @cached_property
    def mins(self) -> Floats:
        return self.data.min(axis=0) if self.n else np.zeros(self.m)

    @cached_property
    def maxes(self) -> Floats:
        return self.data.max(axis=0) if self.n else np.zeros(self.m)

    def query(
        self,
        x: ArrayLike,
        k: ArrayLike = 1,
        eps: float = 0.0,
        p: float = 2.0,
        distance_upper_bound: float = math.inf,
        workers: int | None = 1,
    ) -> tuple[Any, Any]:
        """The distances and indices of the `k` nearest points, or of those of the ranks in `k`.

        Only points nearer than `distance_upper_bound` count. A missing one is (infinity, `n`).
        """
        _scipy.check_metric(p, eps)
        ranks, is_lone = _scipy.ranks(k)
        if not distance_upper_bound >= 0:
            raise ValueError(f"distance_upper_bound must be 0 or more, not {distance_upper_bound}")
        points = real_array(x, np.float64)
        distances, indices = _core.ranked_nearest(
            self._index._core,
            self._table(points),
            ranks,
            float(distance_upper_bound),
            None if p == 2 else self._norm(p, self),
            _scipy.workers(workers),
        )
        if is_lone and points.ndim == 1:
            return distances.item(), indices.item()
        shape = points.shape[:-1] if is_lone else (*points.shape[:-1], len(ranks))
        return distances.reshape(shape), indices.reshape(shape)

    def query_ball_point(
        self,
        x: ArrayLike,
        r: ArrayLike,
        p: float = 2.0,
        eps: float = 0.0,
        workers: int | None = 1,
        return_sorted: bool | None = None,
        return_length: bool = False,
    ) -> Any:
        """A list of the points within `r` of `x`; for many `x`, an array of such lists."""
        _scipy.check_metric(p, eps)
        points, radii = real_array(x, np.float64), real_array(r, np.float64)
        shape = points.shape[:-1]
        found = _core.in_balls(
            self._index._core,
            self._table(points),
            np.broadcast_to(radii, shape).flatten() if radii.ndim else radii.reshape(1),
            not return_length and (return_sorted is None or bool(return_sorted)),
            bool(return_length),
            None if p == 2 else self._norm(p, self),
            _scipy.workers(workers),
        )
        if not shape:
            return found[0]
        return (found if return_length else np.fromiter(found, object, len(found))).reshape(shape)

    def query_ball_tree(
        self, other: "KDTree", r: float, p: float = 2.0, eps: float = 0.0
    ) -> list[list[int]]:
        """For each point here, a sorted list of the points of `other` within `r`."""
        _scipy.check_metric(p, eps)
        second = self._in_this_space(other)._core
        norm = None if p == 2 else self._norm(p, other)
        radii = np.array([float(r)])
        lists: list[list[int]] = _core.in_balls(second, self._points, radii, True, False, norm, 1)
        return lists

    def query_pairs(
        self, r: float, p: float = 2.0, eps: float = 0.0, output_type: str = "set"
    ) -> Any:
        """The pairs (i, j) with i < j that are within `r`, as a "set" or an "ndarray"."""
        _scipy.check_metric(p, eps)
        _scipy.check_output_type(output_type, ("set", "ndarray"))
        pairs = self._index.pairs(r) if p == 2 else self._pairs_in_norm(None, r, p)[0]
        return set(zip(*pairs.T.tolist(), strict=True)) if output_type == "set" else pairs

    def count_neighbors(
        self,
        other: "KDTree",
        r: ArrayLike,
        p: float = 2.0,
        weights: Any = None,
        cumulative: bool = True,
    ) -> Any:
        """The number of pairs within each `r`, or between each and the one before.

        With `weights`, a pair counts as the product of its points' weights.
        """
        _scipy.check_metric(p)
        second = self._in_this_space(other)
        radii = _scipy.radii(r, ascending=not cumulative)
        edges, first, places = np.unique(radii.ravel(), return_index=True, return_inverse=True)
        factors = _scipy.weights(weights, self.n, other.n, same_tree=other is self)
        bins: Any = np.zeros(0, np.intp if factors is None else np.float64)
        if len(edges) > 0 and factors is None:
            bins = self._count_between(other, second, edges, p)
        elif len(edges) > 0:
            norm = self._norm(p, other)
            bins = _core.weigh_pairs(
                self._index._core, second._core, self._points, edges, norm, factors
            )
        if cumulative:
            counts = np.cumsum(bins)[places]
        else:
            counts = np.zeros(radii.size, bins.dtype)
            counts[first] = bins
        if radii.ndim == 1:
            return counts
        return int(counts[0]) if factors is None else counts[0]

    def sparse_distance_matrix(
        self, other: "KDTree", max_distance: float, p: float = 2.0, output_type: str = "dok_matrix"
    ) -> Any:
        """The distances up to `max_distance`. All output types but two need SciPy itself."""
        _scipy.check_metric(p)
        _scipy.check_output_type(output_type, _scipy.MATRIX_TYPES)
        if p == 2:
            found = self._index.join(self._in_this_space(other), max_distance, distances=True)
        else:
            found = self._pairs_in_norm(other, max_distance, p)
        return _scipy.matrix(*found, (self.n, other.n), output_type)

    def _count_between(self, other: "KDTree", second: Index, radii: Floats, p: float) -> Ids:
        """The pairs above one of the ascending `radii` and within the next, in one pass."""
        joined = None if other is self else second
        if p == 2:
            edges = np.concatenate([[0], np.nextafter(radii[:-1], np.inf), radii[-1:]])
            bins = self._index.histogram(edges, joined)
        else:
            cores = self._index._core, None if joined is None else joined._core
            bins = _core.weigh_pairs(
                *cores, self._points, radii, self._norm(p, other), None
            ).astype(np.int64)
        if joined is None:
            # SciPy counts each pair both ways, and each point with itself.
            bins *= 2
            bins[0] += self.n
        return bins

    def _pairs_in_norm(self, other: "KDTree | None", r: float, p: float) -> tuple[Ids, Floats]:
        second = None if other is None else self._in_this_space(other)._core
        norm = self._norm(p, self if other is None else other)
        return _core.pairs_in_norm(self._index._core, second, self._points, float(r), norm)

    def _norm(self, p: float, searched: "KDTree") -> tuple[float, Floats, Floats]:
        return float(p), self._period[np.newaxis], searched._points

    def _table(self, points: Floats) -> Floats:
        if points.shape[-1:] != (self.m,):
            raise ValueError(
                f"expected {self.m} coordinates on the last axis, not shape {points.shape}"
            )
        if self.m == 1:
            points = np.concatenate([points, np.zeros_like(points)], axis=-1)
        return self._format.table(points)

    def _index_of(self, table: Floats) -> Index:
        return Index(table, period=self._period, id_limit=_MAX_POINTS)

    def _in_this_space(self, other: "KDTree") -> Index:
        """As in SciPy, the box of this tree applies to both."""
        if not isinstance(other, KDTree):
            raise TypeError(f"other must be a ninecell.KDTree, not {type(other)}")
        if other.m != self.m:
            raise ValueError(f"the trees have {self.m} and {other.m} dimensions")
        if np.array_equal(other._period, self._period):
            return other._index
        return self._index_of(other._points)

    def _repr_svg_(self) -> str:
        return self._index._repr_svg_()

    def __getstate__(self) -> _stored.State:
        boxsize = None if self.boxsize is None else self.boxsize.tolist()
        data = _stored.dump_array(self.data)
        return _stored.versioned(data=data, leafsize=self.leafsize, boxsize=boxsize)

    def __setstate__(self, state: _stored.State) -> None:
        _stored.check_version(state)
        data = _stored.load_array(state["data"])
        KDTree.__init__(self, data, state["leafsize"], boxsize=state["boxsize"])

    @property
    def tree(self) -> None:
        raise AttributeError("ninecell.KDTree has no k-d nodes, so no `tree`, `size` or `indices`")

    size = indices = tree
