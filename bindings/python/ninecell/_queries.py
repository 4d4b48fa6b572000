"""The part of `Index` that asks about regions, nearness and sweeps."""

import math
import operator
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import ALL_MASKS, Floats, Format, Ids, real, threads
from ._core import Index as NativeIndex
from ._filters import CastFilters, Filters, native_filters
from ._results import Matches, Rows
from ._shapes import Box, Packed, Ray, Regions, Sweep, pack_region, pack_sweep


class Queries:
    """An item counts if it has a bit of `mask`, `all` of some bits and `none` of others, is not the
    one to `ignore`, and passes `filter(id)`. These apply before k, and before "first"."""

    _core: NativeIndex
    _format: Format

    def query(
        self,
        region: Regions,
        *,
        mask: int = ALL_MASKS,
        sorted: bool = False,
        **filters: Unpack[Filters],
    ) -> Ids:
        """The ids of the items that touch one region."""
        kind, table, _ = _single(pack_region(region, self._format), "query")
        wanted = native_filters(Filters, filters, mask)
        return self._core.query(kind, table, wanted, bool(sorted), False, 1)[1]

    def query_batch(
        self,
        regions: Regions,
        *,
        mask: int = ALL_MASKS,
        sorted: bool = False,
        distances: bool = False,
        workers: int = 1,
        **filters: Unpack[Filters],
    ) -> Rows:
        """A row of ids for each region. Spheres can also give `distances` from their centres."""
        kind, table, _ = pack_region(regions, self._format)
        wanted = native_filters(Filters, filters, mask)
        found = self._core.query(
            kind, table, wanted, bool(sorted), bool(distances), threads(workers)
        )
        return Rows(*found, self._core.size())

    def count(
        self,
        regions: Regions,
        *,
        mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[Filters],
    ) -> Any:
        """How many items touch a region: a number, or an array in the shape of a batch."""
        kind, table, shape = pack_region(regions, self._format)
        wanted = native_filters(Filters, filters, mask)
        counts = self._core.count(kind, table, wanted, threads(workers))
        return counts.reshape(shape) if shape else counts.item()

    def any(
        self,
        regions: Regions,
        *,
        mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[Filters],
    ) -> Any:
        """Whether an item touches a region: a bool, or an array in the shape of a batch."""
        kind, table, shape = pack_region(regions, self._format)
        wanted = native_filters(Filters, filters, mask)
        found = self._core.any(kind, table, wanted, threads(workers))
        return found.reshape(shape) if shape else found.item()

    def nearest(
        self,
        at: ArrayLike | Box,
        k: int = 1,
        *,
        max_distance: float = math.inf,
        mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[Filters],
    ) -> Matches:
        """The items nearest to points or boxes, by (distance, id).

        The arrays have shape (..., min(k, len(index))).
        """
        if operator.index(k) < 0:
            raise ValueError(f"k must not be negative, as {k} is")
        if isinstance(at, Box):
            _, table, batch = pack_region(at, self._format)
        else:
            points = self._format.vectors(at)
            table, batch = self._format.table(points), points.shape[:-1]
        width = min(k, self._core.size())
        limit, wanted = real(max_distance, "max_distance"), native_filters(Filters, filters, mask)
        distances, ids = self._core.nearest(table, width, limit, wanted, -1, threads(workers))
        return Matches(distances.reshape(*batch, width), ids.reshape(*batch, width))

    def first_hit(
        self,
        sweeps: Ray | Sweep,
        *,
        mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[CastFilters],
    ) -> Matches:
        """The hit with the least (t, id), in the shape of the batch.

        Starting in or on an item gives 0. With `skip_starting_overlaps`, that counts only if the
        shape moves deeper.
        """
        _, table, shape = pack_sweep(sweeps, self._format)
        wanted = native_filters(CastFilters, filters, mask)
        t, ids = self._core.first_hit(table, wanted, threads(workers))
        return Matches(t.reshape(shape)[()], ids.reshape(shape)[()])

    def all_hits(
        self, sweep: Ray | Sweep, *, mask: int = ALL_MASKS, **filters: Unpack[CastFilters]
    ) -> Matches:
        """All that one ray or sweep touches, by (t, id)."""
        table = _single(pack_sweep(sweep, self._format), "all_hits").table
        _, ids, t, _ = self._core.all_hits(table, native_filters(CastFilters, filters, mask), 1)
        return Matches(t, ids)

    def all_hits_batch(
        self,
        sweeps: Ray | Sweep,
        *,
        mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[CastFilters],
    ) -> Rows:
        """A row of hits for each ray or sweep."""
        table = pack_sweep(sweeps, self._format).table
        wanted = native_filters(CastFilters, filters, mask)
        return Rows(*self._core.all_hits(table, wanted, threads(workers)), self._core.size())

    def normal(self, sweeps: Ray | Sweep, ids: ArrayLike) -> Floats:
        """The unit vector out of each item where its sweep first touches it; NaN for the id -1."""
        _, table, batch = pack_sweep(sweeps, self._format)
        rows, hit = np.broadcast_arrays(np.arange(len(table)).reshape(batch), np.asarray(ids))
        if hit.size > 0 and hit.dtype.kind not in "iu":
            raise TypeError(f"ids must be integers, not {hit.dtype}")
        normals = self._core.normals(table[rows.ravel()], hit.ravel().astype(np.int64))
        return normals.reshape(*hit.shape, self._format.dimensions)


def _single(packed: Packed, method: str) -> Packed:
    if packed.batch_shape:
        raise ValueError(f"{method} takes one shape; for a batch, use {method}_batch")
    return packed
