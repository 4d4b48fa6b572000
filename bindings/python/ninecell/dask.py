"""Pairs, neighbour counts, joins and the nearest, over more points than one machine holds.

Each function reads its input once to take a sample, cuts space into `tiles` that hold about
equally many points (by default, as many as there are partitions), and returns a lazy dataframe
with a partition for each tile. The answers are those of one `Index` of all the points, with the
same `period` or `geographic`.

Points are a Dask array of shape (n, 2) or (n, 3), or a dataframe. Its `columns` of coordinates need
not be given if they are named x, y and perhaps z, or lon and lat. A point's id is its row number
from 0, or its value in `id_column`.
"""

import operator
from collections.abc import Hashable, Sequence
from typing import Any

import dask.dataframe as dd
import numpy as np
from numpy.typing import ArrayLike

from . import _tile_searches
from ._scatter import Collection, Halo, Points, two_sides
from ._space import Space
from ._tiles import Tiles

__all__ = ["join", "nearest", "nearest_neighbors", "neighbor_counts", "pairs"]


def pairs(
    points: Collection,
    radius: float,
    *,
    columns: Sequence[Hashable] | None = None,
    id_column: Hashable | None = None,
    tiles: int | None = None,
    period: ArrayLike | None = None,
    geographic: bool = False,
) -> dd.DataFrame:
    """Each pair within `radius` once, in the columns a, b and distance, with a < b."""
    job = _Job([Points(points, columns, id_column, period, geographic)], tiles, period, geographic)
    return job.within(radius, _tile_searches.pairs, "half")


def neighbor_counts(
    points: Collection,
    radius: float,
    *,
    columns: Sequence[Hashable] | None = None,
    id_column: Hashable | None = None,
    tiles: int | None = None,
    period: ArrayLike | None = None,
    geographic: bool = False,
) -> dd.DataFrame:
    """How many others are within `radius` of each point, in the columns id and neighbors."""
    job = _Job([Points(points, columns, id_column, period, geographic)], tiles, period, geographic)
    return job.within(radius, _tile_searches.counts, "full")


def join(
    left: Collection,
    right: Collection,
    radius: float,
    *,
    columns: Sequence[Hashable] | None = None,
    id_column: Hashable | None = None,
    right_columns: Sequence[Hashable] | None = None,
    right_id_column: Hashable | None = None,
    tiles: int | None = None,
    period: ArrayLike | None = None,
    geographic: bool = False,
) -> dd.DataFrame:
    """Each a of `left` with each b of `right` within `radius`, in the columns a, b and distance.

    If both are dataframes, the columns named for `left` are the defaults for `right`.
    """
    names = (columns, id_column), (right_columns, right_id_column)
    job = _Job(two_sides(left, right, *names, period, geographic), tiles, period, geographic)
    return job.within(radius, _tile_searches.join, "none", "full")


def nearest(
    left: Collection,
    right: Collection,
    k: int = 1,
    *,
    columns: Sequence[Hashable] | None = None,
    id_column: Hashable | None = None,
    right_columns: Sequence[Hashable] | None = None,
    right_id_column: Hashable | None = None,
    tiles: int | None = None,
    period: ArrayLike | None = None,
    geographic: bool = False,
) -> dd.DataFrame:
    """Each a of `left` with its `k` nearest b of `right`, by (distance, b), as in `join`."""
    names = (columns, id_column), (right_columns, right_id_column)
    job = _Job(two_sides(left, right, *names, period, geographic), tiles, period, geographic)
    return job.nearest(k)


def nearest_neighbors(
    points: Collection,
    k: int = 1,
    *,
    columns: Sequence[Hashable] | None = None,
    id_column: Hashable | None = None,
    tiles: int | None = None,
    period: ArrayLike | None = None,
    geographic: bool = False,
) -> dd.DataFrame:
    """Each point a with the `k` others b nearest to it, in the columns a, b and distance."""
    job = _Job([Points(points, columns, id_column, period, geographic)], tiles, period, geographic)
    return job.nearest(k)


class _Job:
    """One collection or two, and the tiles that they are sent to."""

    def __init__(
        self, sides: list[Points], tiles: int | None, period: ArrayLike | None, geographic: bool
    ) -> None:
        self._sides = sides
        self._wanted = sum(side.frame.npartitions for side in sides) if tiles is None else tiles
        if operator.index(self._wanted) < 1:
            raise ValueError(f"tiles must be 1 or more, not {tiles}")
        in_floats = all(side.in_floats for side in sides)
        self._space = Space.of(len(sides[0].axes), in_floats, period, geographic)

    def within(self, radius: float, search: Any, *halos: Halo) -> dd.DataFrame:
        radius = float(radius)
        if not radius >= 0:
            raise ValueError(f"the radius must be 0 or more, not {radius}")
        tiles, _ = self._cut()
        frames = [
            side.scatter(tiles, self._space, radius, halo)
            for side, halo in zip(self._sides, halos, strict=True)
        ]
        return _in_each_tile(search, frames, radius, self._space)

    def nearest(self, k: int) -> dd.DataFrame:
        if operator.index(k) < 1:
            raise ValueError(f"k must be 1 or more, not {k}")
        tiles, sample = self._cut()
        frames = [side.scatter(tiles, self._space, 0, "none") for side in self._sides]
        left, right, is_graph = frames[0], frames[-1], len(frames) == 1
        asked = k + 1 if is_graph else k
        send, answer = _tile_searches.send_queries, _tile_searches.answer_queries
        queries = _in_each_tile(send, [left, right], sample, asked, tiles, self._space)
        queries = queries.set_index("tile", divisions=left.divisions)
        answers = _in_each_tile(answer, [queries, right], asked, self._space)
        answers = answers.set_index("home", divisions=left.divisions)
        return _in_each_tile(_tile_searches.keep_nearest, [answers], k, is_graph)

    def _cut(self) -> tuple[Tiles, Any]:
        """Reads the input. Returns the tiles, and the sample of the last side."""
        drawn = [side.sample(self._wanted, self._space.geographic) for side in self._sides]
        samples, weights = zip(*drawn, strict=True)
        places = self._space.places(np.concatenate(samples))
        return Tiles(places, np.concatenate(weights), self._wanted, self._space.period), samples[-1]


def _in_each_tile(function: Any, frames: list[Any], *arguments: Any) -> dd.DataFrame:
    meta = function(*(frame._meta for frame in frames), *arguments)
    found: dd.DataFrame = frames[0].map_partitions(
        function, *frames[1:], *arguments, meta=meta, clear_divisions=True
    )
    return found
