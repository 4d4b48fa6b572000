"""`Index`: making one, changing its items, and looking inside it."""

import numbers
import operator
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _stored
from ._analysis import Analysis
from ._arrays import ALL_MASKS, Floats, Keys, ids_for, keys, masks_for, real, threads
from ._columns import in_axis_order
from ._core import Index as NativeIndex
from ._pairs import Pairs
from ._queries import Queries
from ._results import Items, Stats, Svg
from ._settings import Settings, Structure, choose_format, plain_settings
from ._shapes import Box, Ray, Region, pack_region, pack_sweep


class Index(Queries, Pairs, Analysis):
    """Points and boxes that can be asked "what is near this?".

    `items` are points of shape (n, 2) or (n, 3), or a `Box` of two such arrays, and are copied.
    Their ids are 0, 1, 2, ... unless given. Without items, give `dimensions`. The index works in
    float32 if the items or `dtype` are, and otherwise, or if geographic, in float64. A dataframe's
    columns go by their names if those are x, y and z, or lon and lat.

    Every structure returns exactly what a linear scan would, and a failed update changes nothing.
    Calls release the GIL: queries run together, and an update waits until it is alone.

    Two settings change answers:
        period: the length after which each axis wraps around; 0 for one that does not.
        geographic: points are (longitude, latitude) in degrees, and lengths are in metres.
    The rest change speed or limits:
        radius: the radius you usually ask about.
        cell_size, bounds: by default they follow the data.
        leaf_capacity, max_depth, looseness: for trees.
        crowd_threshold: a hybrid's cell with more items grows a tree.
        id_limit: ids must be below it; 2**26 by default, and at most 2**30.
    """

    def __init__(
        self,
        items: ArrayLike | Box | None = None,
        structure: Structure = "auto",
        *,
        ids: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        dimensions: int | None = None,
        dtype: DTypeLike | None = None,
        workers: int = 1,
        **settings: Unpack[Settings],
    ) -> None:
        geographic = bool(settings.get("geographic"))
        if items is not None and not isinstance(items, Box):
            items = np.asarray(in_axis_order(items, geographic))
        self._format = choose_format(items, dimensions, dtype, geographic)
        self._structure = structure
        self._settings = plain_settings(settings, self._format)
        self._core = NativeIndex(
            self.dimensions, self.dtype == np.float32, str(structure), self._settings
        )
        if items is not None:
            self.assign(items, ids=ids, masks=masks, workers=workers)

    @property
    def dimensions(self) -> int:
        return self._format.dimensions

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._format.dtype

    def assign(
        self,
        items: ArrayLike | Box,
        *,
        ids: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        workers: int = 1,
    ) -> None:
        """Replaces all items. The fastest way to move everything."""
        self._core.assign(*self._columns(items, ids, masks), threads(workers))

    def insert(
        self, ids: ArrayLike, items: ArrayLike | Box, *, masks: ArrayLike = 1, workers: int = 1
    ) -> None:
        """Adds one item or many, under ids that are not in use."""
        low, high = self._corners(items)
        columns = ids_for(len(low), ids), masks_for(len(low), masks)
        self._core.insert(low, high, *columns, threads(workers))

    def move(self, ids: ArrayLike, to: ArrayLike | Box, *, workers: int = 1) -> None:
        """Moves one item or many, and leaves the rest."""
        self._core.move(*self._columns(to, ids, None), threads(workers))

    def set_masks(self, ids: ArrayLike, masks: ArrayLike) -> None:
        chosen = keys(ids, "ids")
        self._core.set_masks(chosen, masks_for(len(chosen), masks))

    def remove(self, ids: ArrayLike) -> None:
        self._core.remove(keys(ids, "ids"))

    def clear(self) -> None:
        self._core.clear()

    def set_usual_radius(self, radius: float) -> None:
        """Changes the setting `radius`, from the next rebuild on. It changes speed only."""
        usual = real(radius, "radius")
        self._core.set_usual_radius(usual)
        self._settings = {**self._settings, "radius": usual}

    def __len__(self) -> int:
        return self._core.size()

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, numbers.Integral):
            return False
        return 0 <= int(item) <= ALL_MASKS and self._core.contains(int(item))

    def items(self, ids: ArrayLike | None = None) -> Items:
        """A copy of the items with these ids, or of all in the order of their ids."""
        return Items(*self._core.items(None if ids is None else keys(ids, "ids")))

    def stats(self) -> Stats:
        return Stats(**self._core.stats())

    def validate(self) -> None:
        """Checks every invariant, and raises at the first that is broken."""
        self._core.validate()

    def svg(
        self,
        query: Region | Ray | None = None,
        *,
        view: Box | None = None,
        along: Literal["x", "y", "z"] = "z",
        width: int = 800,
        title: str = "",
        clusters: ArrayLike | None = None,
    ) -> str:
        """A picture of the cells and items, and of what a query visits and finds.

        The items are coloured by `clusters`, which is what the method of that name returns.
        """
        if along not in ("x", "y", "z"):
            raise ValueError(f"along must be 'x', 'y' or 'z', not {along!r}")
        kind, shape = "", None
        if isinstance(query, Ray):
            kind, shape, _ = pack_sweep(query, self._format)
        elif query is not None:
            kind, shape, _ = pack_region(query, self._format)
        window = None if view is None else pack_region(view, self._format).table
        axis, pixels = "xyz".index(along), operator.index(width)
        labels = None if clusters is None else np.asarray(clusters).ravel().astype(np.int32)
        return Svg(self._core.svg(kind, shape, window, axis, pixels, str(title), labels))

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def __repr__(self) -> str:
        kind = f"{self._structure}, {self.dimensions}D {self.dtype}"
        return f"<ninecell.Index of {len(self):,} items: {kind}>"

    def __getstate__(self) -> _stored.State:
        ids, low, high, masks = self.items()
        return _stored.versioned(
            structure=str(self._structure),
            settings=self._settings,
            ids=_stored.dump_array(ids.astype(np.uint32)),
            min=_stored.dump_array(low),
            max=None if np.array_equal(low, high) else _stored.dump_array(high),
            masks=_stored.dump_array(masks),
        )

    def __setstate__(self, state: _stored.State) -> None:
        _stored.check_version(state)
        low, ids, masks = (_stored.load_array(state[name]) for name in ("min", "ids", "masks"))
        items = low if state["max"] is None else Box(low, _stored.load_array(state["max"]))
        Index.__init__(self, items, state["structure"], ids=ids, masks=masks, **state["settings"])

    def _corners(self, items: ArrayLike | Box) -> tuple[Floats, Floats | None]:
        form = self._format
        corners = [items.min, items.max] if isinstance(items, Box) else [items]
        low, *high = np.broadcast_arrays(*(form.vectors(corner) for corner in corners))
        if low.ndim > 2:
            raise ValueError(
                f"expected points of shape (n, {form.dimensions}) or a Box, not shape {low.shape}"
            )
        return form.table(low), form.table(high[0]) if high else None

    def _columns(
        self, items: ArrayLike | Box, ids: ArrayLike | None, masks: ArrayLike | None
    ) -> tuple[Floats, Floats | None, Keys | None, Keys | None]:
        low, high = self._corners(items)
        return (
            low,
            high,
            None if ids is None else ids_for(len(low), ids),
            None if masks is None else masks_for(len(low), masks),
        )
