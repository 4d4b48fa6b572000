"""`Index`: making one, changing its items, and looking inside it."""

import numbers
import operator
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _stored
from ._analysis import Analysis
from ._arrays import ALL_MASKS, Floats, Keys, ids_for, keys, masks_for, real, real_array, threads
from ._columns import in_axis_order
from ._copies import Copies
from ._core import Index as NativeIndex
from ._pairs import Pairs
from ._queries import Queries
from ._results import Items, Stats, Svg
from ._settings import Settings, Structure, choose_format, plain_settings
from ._shapes import Box, Ray, Region, Sphere, pack_region, pack_sweep

# The least corners or centres, then any greatest corners, then any radii.
PackedItems = tuple[Floats, Floats | None, Floats | None]


class Index(Queries, Pairs, Analysis, Copies):
    """Points, boxes and spheres that can be asked "what is near this?".

    `items` are points of shape (n, 2) or (n, 3), a `Box` of two such arrays, or a `Sphere` of one
    and radii. They are copied. Their ids are 0, 1, 2, ... unless given. Without items, give
    `dimensions`. The index works in float32 if the items or `dtype` are, and otherwise, or if
    geographic, in float64. A dataframe's columns go by their names if those are x, y and z, or lon
    and lat.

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
        items: ArrayLike | Box | Sphere | None = None,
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
        if items is not None and not isinstance(items, Box | Sphere):
            items = np.asarray(in_axis_order(items, geographic))
        self._format = choose_format(items, dimensions, dtype, geographic)
        self._structure = structure
        self._settings = plain = plain_settings(settings, self._format)
        self._core = NativeIndex(self.dimensions, self.dtype == np.float32, str(structure), plain)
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
        items: ArrayLike | Box | Sphere,
        *,
        ids: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        workers: int = 1,
    ) -> None:
        """Replaces all items. The fastest way to move everything."""
        self._core.assign(*self._columns(items, ids, masks), threads(workers))

    def insert(
        self,
        ids: ArrayLike,
        items: ArrayLike | Box | Sphere,
        *,
        masks: ArrayLike = 1,
        workers: int = 1,
    ) -> None:
        """Adds one item or many, under ids that are not in use."""
        shapes = self._pack(items)
        columns = ids_for(len(shapes[0]), ids), masks_for(len(shapes[0]), masks)
        self._core.insert(shapes, *columns, threads(workers))

    def move(self, ids: ArrayLike, to: ArrayLike | Box | Sphere, *, workers: int = 1) -> None:
        """Moves one item or many, and leaves the rest. Each takes the whole new shape."""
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
        if self._settings is not None:
            self._settings = {**self._settings, "radius": usual}

    def __len__(self) -> int:
        return self._core.size()

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, numbers.Integral):
            return False
        return 0 <= int(item) <= ALL_MASKS and self._core.contains(int(item))

    def items(self, ids: ArrayLike | None = None) -> Items:
        """A copy of the items with these ids, or of all in the order of their ids."""
        return Items(*self._core.items(None if ids is None else keys(ids, "ids"))[:4])

    def radii(self, ids: ArrayLike | None = None) -> Floats:
        """The radius of each of those items, about its `min` and `max`; 0 unless it is round."""
        return self._core.items(None if ids is None else keys(ids, "ids"))[4]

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
        ids, low, high, masks, radii = self._core.items(None)
        if self._settings is None or radii.any():
            return _stored.versioned(saved=self.to_bytes())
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
        if "saved" in state:
            self._adopt(NativeIndex.from_bytes(state["saved"]))
            return
        low, ids, masks = (_stored.load_array(state[name]) for name in ("min", "ids", "masks"))
        items = low if state["max"] is None else Box(low, _stored.load_array(state["max"]))
        Index.__init__(self, items, state["structure"], ids=ids, masks=masks, **state["settings"])

    def _pack(self, items: ArrayLike | Box | Sphere) -> PackedItems:
        form = self._format
        match items:
            case Box(low, high):
                fields = [form.vectors(low), form.vectors(high)]
            case Sphere(center, radius):
                fields = [form.vectors(center), real_array(radius, form.dtype)[..., np.newaxis]]
            case _:
                fields = [form.vectors(items)]
        first, *rest = np.broadcast_arrays(*fields)
        if first.ndim > 2:
            raise ValueError(
                f"expected points of shape (n, {form.dimensions}) or a Box, not shape {first.shape}"
            )
        if isinstance(items, Sphere):
            return form.table(first), None, rest[0][..., :1].reshape(-1, 1).copy()
        return form.table(first), form.table(rest[0]) if rest else None, None

    def _columns(
        self, items: ArrayLike | Box | Sphere, ids: ArrayLike | None, masks: ArrayLike | None
    ) -> tuple[PackedItems, Keys | None, Keys | None]:
        shapes = self._pack(items)
        return (
            shapes,
            None if ids is None else ids_for(len(shapes[0]), ids),
            None if masks is None else masks_for(len(shapes[0]), masks),
        )
