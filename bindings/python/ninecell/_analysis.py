"""The part of `Index` that sums up its items: graphs, clusters, histograms and polygons."""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import ALL_MASKS, Format, Ids, real, real_array, threads, unsigned
from ._core import Index as NativeIndex
from ._pairs import Pairs, core_of
from ._polygons import pack_polygons
from ._results import Rows


class Analysis:
    _core: NativeIndex
    _format: Format

    def nearest_neighbors(
        self,
        k: int = 1,
        *,
        max_distance: float = math.inf,
        mask: int = ALL_MASKS,
        workers: int = 1,
    ) -> Rows:
        """For every item, by ascending id, the `k` others nearest to it, by (distance, id).

        `mask` says who may be a neighbour. `to_sparse()` of the result suits scikit-learn.
        """
        if operator.index(k) < 0:
            raise ValueError(f"k must not be negative, as {k} is")
        limit, mask = real(max_distance, "max_distance"), unsigned(mask, "mask")
        found = self._core.nearest_neighbors(min(k, ALL_MASKS), limit, mask, threads(workers))
        return Rows(*found, self._core.size())

    def clusters(
        self, radius: float, min_points: int = 1, *, mask: int = ALL_MASKS, workers: int = 1
    ) -> Ids:
        """The cluster of each item, by ascending id, or -1 for noise. It stores no pairs.

        This is DBSCAN, and with `min_points=1` friends-of-friends. A core has `min_points` items
        within `radius`, itself included. Clusters are numbered by their least core ids. Any other
        item joins its nearest core in range, ties going by id. Items outside `mask` are noise.
        """
        if operator.index(min_points) < 1:
            raise ValueError(f"min_points must be at least 1, not {min_points}")
        least, mask = min(min_points, ALL_MASKS), unsigned(mask, "mask")
        return self._core.clusters(real(radius, "radius"), least, mask, threads(workers))

    def histogram(
        self,
        edges: ArrayLike,
        other: Pairs | None = None,
        *,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        workers: int = 1,
    ) -> Ids:
        """What `numpy.histogram` counts of the distances of `pairs`, or of `join` with `other`.

        It stores no pairs. A bin includes its start, and the last one its end too.
        """
        values = real_array(edges, self._format.dtype)
        if values.ndim != 1:
            raise ValueError(f"edges must be a list of distances, not of shape {values.shape}")
        return self._core.histogram(
            None if other is None else core_of(other),
            values.copy().reshape(-1, 1),
            unsigned(mask, "mask"),
            unsigned(other_mask, "other_mask"),
            threads(workers),
        )

    def points_in_polygons(
        self, polygons: Any, *, mask: int = ALL_MASKS, sorted: bool = False, workers: int = 1
    ) -> Ids:
        """Rows (id, polygon), for each point and each polygon that holds it. The test is exact.

        `polygons` lists `Polygon`s, GeoJSON features or geometries, or Shapely's, or is a GeoJSON
        collection. They are numbered from 0. Their boundaries are inside.
        """
        packed = pack_polygons(polygons, self._format)
        found = self._core.points_in_polygons(*packed, unsigned(mask, "mask"), threads(workers))
        return found[np.argsort(found[:, 0], kind="stable")] if sorted else found
