"""The part of `Index` that asks about regions, nearness and sweeps."""

import math
import operator
from typing import Any

from numpy.typing import ArrayLike

from ._arrays import ALL_MASKS, Format, Ids, real, threads, unsigned
from ._core import Index as NativeIndex
from ._results import Matches, Rows
from ._shapes import Packed, Ray, Region, Sweep, pack_region, pack_sweep


class Queries:
    _core: NativeIndex
    _format: Format

    def query(self, region: Region, *, mask: int = ALL_MASKS, sorted: bool = False) -> Ids:
        """The ids of the items that touch one region."""
        kind, table, _ = _single(pack_region(region, self._format), "query")
        return self._core.query(kind, table, unsigned(mask, "mask"), bool(sorted), False, 1)[1]

    def query_batch(
        self,
        regions: Region,
        *,
        mask: int = ALL_MASKS,
        sorted: bool = False,
        distances: bool = False,
        workers: int = 1,
    ) -> Rows:
        """A row of ids for each region. Spheres can also give `distances` from their centres."""
        kind, table, _ = pack_region(regions, self._format)
        mask = unsigned(mask, "mask")
        found = self._core.query(kind, table, mask, bool(sorted), bool(distances), threads(workers))
        return Rows(*found, self._core.size())

    def count(self, regions: Region, *, mask: int = ALL_MASKS, workers: int = 1) -> Any:
        """How many items touch a region: a number, or an array in the shape of a batch."""
        kind, table, shape = pack_region(regions, self._format)
        counts = self._core.count(kind, table, unsigned(mask, "mask"), threads(workers))
        return counts.reshape(shape) if shape else counts.item()

    def any(self, regions: Region, *, mask: int = ALL_MASKS, workers: int = 1) -> Any:
        """Whether an item touches a region: a bool, or an array in the shape of a batch."""
        kind, table, shape = pack_region(regions, self._format)
        found = self._core.any(kind, table, unsigned(mask, "mask"), threads(workers))
        return found.reshape(shape) if shape else found.item()

    def nearest(
        self,
        at: ArrayLike,
        k: int = 1,
        *,
        max_distance: float = math.inf,
        mask: int = ALL_MASKS,
        workers: int = 1,
    ) -> Matches:
        """The nearest items by (distance, id), in arrays of shape (..., min(k, len(index)))."""
        if operator.index(k) < 0:
            raise ValueError(f"k must not be negative, as {k} is")
        points = self._format.vectors(at)
        width = min(k, self._core.size())
        table, mask = self._format.table(points), unsigned(mask, "mask")
        limit = real(max_distance, "max_distance")
        distances, ids = self._core.nearest(table, width, limit, mask, -1, threads(workers))
        shape = (*points.shape[:-1], width)
        return Matches(distances.reshape(shape), ids.reshape(shape))

    def first_hit(self, sweeps: Ray | Sweep, *, mask: int = ALL_MASKS, workers: int = 1) -> Matches:
        """The hit with the least (t, id), in the shape of the batch. Starting inside gives 0."""
        _, table, shape = pack_sweep(sweeps, self._format)
        t, ids = self._core.first_hit(table, unsigned(mask, "mask"), threads(workers))
        return Matches(t.reshape(shape)[()], ids.reshape(shape)[()])

    def all_hits(self, sweep: Ray | Sweep, *, mask: int = ALL_MASKS) -> Matches:
        """All that one ray or sweep touches, by (t, id)."""
        table = _single(pack_sweep(sweep, self._format), "all_hits").table
        _, ids, t, _ = self._core.all_hits(table, unsigned(mask, "mask"), 1)
        return Matches(t, ids)

    def all_hits_batch(
        self, sweeps: Ray | Sweep, *, mask: int = ALL_MASKS, workers: int = 1
    ) -> Rows:
        """A row of hits for each ray or sweep."""
        table = pack_sweep(sweeps, self._format).table
        found = self._core.all_hits(table, unsigned(mask, "mask"), threads(workers))
        return Rows(*found, self._core.size())


def _single(packed: Packed, method: str) -> Packed:
    if packed.batch_shape:
        raise ValueError(f"{method} takes one shape; for a batch, use {method}_batch")
    return packed
