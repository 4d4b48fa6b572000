"""Samples a Dask collection of points, and sends each point to the tiles that need it."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, Literal, TypeAlias

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._arrays import Floats, Ids
from ._columns import have_names, named_axes, unnamed, unsure
from ._core import UnsupportedError
from ._space import Space
from ._tiles import Tiles

Collection: TypeAlias = da.Array | dd.DataFrame

Halo = Literal["none", "half", "full"]
"""With "half", a point is copied only to tiles numbered below its own."""

Names: TypeAlias = tuple[Sequence[Hashable] | None, Hashable | None]
"""The columns of coordinates, and that of ids."""

_SAMPLES_PER_TILE = 500


class Points:
    """A collection as a dataframe of x, y, perhaps z, and perhaps id."""

    def __init__(
        self,
        source: Collection,
        columns: Sequence[Hashable] | None,
        id_column: Hashable | None,
        period: ArrayLike | None,
        geographic: bool,
        *,
        beside_another: bool = False,
        argument: str = "columns",
    ) -> None:
        frame = _as_frame(source)
        if columns is None:
            order_matters = (
                beside_another or geographic or (period is not None and np.ndim(period) > 0)
            )
            columns = _find_columns(frame, id_column, geographic, order_matters, argument)
        names = list(columns)
        for name in [*names, *([] if id_column is None else [id_column])]:
            if name not in frame.columns:
                raise KeyError(f"there is no column {name!r} in {list(frame.columns)}")
        if len(names) not in (2, 3):
            raise UnsupportedError(f"expected 2 or 3 `columns` of coordinates, not {names}")
        self.columns = names
        self.axes = list("xyz"[: len(names)])
        chosen = dict(zip(self.axes, names, strict=True))
        if id_column is not None:
            chosen["id"] = id_column
        frame = frame[list(dict.fromkeys(chosen.values()))]
        for name in names:
            if frame.dtypes[name].kind not in "biuf":
                raise TypeError(f"column {name!r} holds {frame.dtypes[name]}, not real numbers")
        self.in_floats = all(frame.dtypes[name] == np.float32 for name in names)
        # Optimised now, so that both passes see the same partitions and number the rows alike.
        self.frame = frame.optimize().map_partitions(_rename, chosen)
        self._starts: Ids = np.zeros(0, np.int64)

    def sample(self, tiles: int, geographic: bool) -> tuple[Floats, Floats]:
        """Reads the collection once. Returns some points, and how many each stands for."""
        size = math.ceil(_SAMPLES_PER_TILE * tiles / self.frame.npartitions)
        meta = _sample(self.frame._meta, self.axes, size, geographic)
        sample = self.frame.map_partitions(
            _sample, self.axes, size, geographic, meta=meta
        ).compute()
        lengths = np.zeros(self.frame.npartitions, np.int64)
        lengths[sample["partition"].to_numpy()] = sample["length"].to_numpy()
        self._starts = np.cumsum(lengths) - lengths
        return sample[self.axes].to_numpy(), sample["weight"].to_numpy()

    def scatter(self, tiles: Tiles, space: Space, radius: float, halo: Halo) -> Any:
        """One partition for each tile, with the columns id and owned. Call `sample` first."""
        arguments = (self.axes, self._starts, tiles, space, radius, halo)
        copies = self.frame.map_partitions(
            _copies, *arguments, meta=_copies(self.frame._meta, *arguments), clear_divisions=True
        )
        return copies.set_index("tile", divisions=list(range(tiles.count + 1)))


def two_sides(
    left: Collection,
    right: Collection,
    left_names: Names,
    right_names: Names,
    period: ArrayLike | None,
    geographic: bool,
) -> list[Points]:
    (columns, id_column), (right_columns, right_id_column) = left_names, right_names
    if isinstance(left, dd.DataFrame) and isinstance(right, dd.DataFrame):
        right_id_column = id_column if right_id_column is None else right_id_column
        labels = [label for label in left.columns if label != id_column]
        if columns is None and set(labels) == set(right.columns) - {right_id_column}:
            # Whatever the names mean, they mean the same on both sides.
            columns = Points(left, None, id_column, period, geographic).columns
        right_columns = columns if right_columns is None else right_columns
    first = Points(left, columns, id_column, period, geographic, beside_another=True)
    second = Points(
        right,
        right_columns,
        right_id_column,
        period,
        geographic,
        beside_another=True,
        argument="right_columns",
    )
    if len(first.axes) != len(second.axes):
        raise ValueError(f"the sides have {len(first.axes)} and {len(second.axes)} dimensions")
    return [first, second]


def _find_columns(
    frame: Any, id_column: Hashable | None, geographic: bool, order_matters: bool, argument: str
) -> list[Hashable]:
    labels = [label for label in frame.columns if label != id_column]
    if not have_names(labels):
        return sorted(labels)
    advice = f"pass {argument}=[{'longitude, latitude' if geographic else 'x, y'}]"
    axes = named_axes(labels, geographic, advice)
    others = [label for label in unnamed(labels, axes) if frame.dtypes[label].kind in "biuf"]
    if not axes and len(others) == 2 and not order_matters:
        return others
    # One more column of numbers may well be a third axis, such as a height.
    if not axes or (len(axes) == 2 and len(others) == 1 and not geographic):
        raise unsure(labels, advice)
    return axes


def _as_frame(source: Collection) -> Any:
    if isinstance(source, dd.DataFrame):
        return source
    if not isinstance(source, da.Array):
        raise TypeError(f"expected a Dask array or dataframe, not {type(source).__name__}")
    if source.ndim != 2:
        raise ValueError(f"expected an array of shape (n, 2) or (n, 3), not {source.shape}")
    return dd.from_dask_array(source.rechunk({1: -1}))


def _rename(part: pd.DataFrame, chosen: dict[str, Hashable]) -> pd.DataFrame:
    return part[list(chosen.values())].set_axis(list(chosen), axis="columns")


def _sample(
    part: pd.DataFrame,
    axes: list[str],
    size: int,
    geographic: bool,
    partition_info: dict[str, Any] | None = None,
) -> pd.DataFrame:
    number = partition_info["number"] if partition_info else 0
    points = part[axes].to_numpy(np.float64, na_value=np.nan)
    for row in np.flatnonzero(~np.isfinite(points).all(axis=1))[:1]:
        raise ValueError(f"partition {number}, row {row}: a coordinate is NaN or infinite")
    for row in np.flatnonzero(geographic & (np.abs(points[:, 1]) > 90))[:1]:
        raise ValueError(f"partition {number}, row {row}: a latitude is beyond 90 degrees")
    rows = np.random.default_rng(number).choice(len(part), min(size, len(part)), replace=False)
    return pd.DataFrame(points[rows], columns=axes).assign(
        weight=len(part) / max(len(rows), 1), partition=number, length=len(part)
    )


def _copies(
    part: pd.DataFrame,
    axes: list[str],
    starts: Ids,
    tiles: Tiles,
    space: Space,
    radius: float,
    halo: Halo,
    partition_info: dict[str, Any] | None = None,
) -> pd.DataFrame:
    points = part[axes].to_numpy(space.dtype)
    places = space.places(points)
    owners = tiles.owners(places)
    rows, targets = np.arange(len(points)), owners
    if halo != "none":
        rows, targets = tiles.reached(places, space.halo_width(radius))
    if halo == "half":
        wanted = targets <= owners[rows]
        rows, targets = rows[wanted], targets[wanted]
    start = starts[partition_info["number"] if partition_info else 0]
    return pd.DataFrame(points[rows], columns=axes).assign(
        id=part["id"].array[rows] if "id" in part else start + rows,
        owned=targets == owners[rows],
        tile=targets,
    )
