"""The part of `Index` that sets everything against everything."""

from typing import Any, Literal, Unpack, overload

from ._arrays import ALL_MASKS, Floats, Ids, real, threads
from ._core import Filters as NativeFilters
from ._core import Index as NativeIndex
from ._filters import PairFilters, native_filters
from ._results import Rows

Criteria = tuple[float, NativeFilters]


class PairOptions(PairFilters, total=False):
    mask: int
    other_mask: int
    sorted: bool
    workers: int


class Pairs:
    """A pair counts if one of its items passes `mask`, `all` and `none`, the other passes their
    `other_` twins, it does not hold the item to `ignore`, and it passes `filter(a, b)`."""

    _core: NativeIndex

    def neighbors(
        self,
        radius: float,
        *,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        sorted: bool = False,
        rows_by_id: bool = True,
        distances: bool = False,
        workers: int = 1,
        **filters: Unpack[PairFilters],
    ) -> Rows:
        """For each item that matches `mask`, the other items within `radius`.

        Rows are in the order of their `subjects`' ids or, faster with `rows_by_id=False`, of their
        places. With `distances`, the rows have those too.
        """
        flags = bool(sorted), bool(rows_by_id), bool(distances)
        found = self._core.neighbors(
            *_criteria(radius, mask, other_mask, filters), *flags, threads(workers)
        )
        return Rows(*found, self._core.size())

    @overload
    def pairs(
        self,
        radius: float = 0,
        *,
        distances: Literal[False] = False,
        **options: Unpack[PairOptions],
    ) -> Ids: ...
    @overload
    def pairs(
        self, radius: float = 0, *, distances: Literal[True], **options: Unpack[PairOptions]
    ) -> tuple[Ids, Floats]: ...
    def pairs(
        self,
        radius: float = 0,
        *,
        distances: bool = False,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        sorted: bool = False,
        workers: int = 1,
        **filters: Unpack[PairFilters],
    ) -> Any:
        """Each pair within `radius` once, as rows (a, b) with a < b. For boxes, 0 means overlap.

        With `distances`, returns the pairs and their distances.
        """
        return self._find(
            None, _criteria(radius, mask, other_mask, filters), distances, sorted, workers
        )

    @overload
    def join(
        self,
        other: "Pairs",
        radius: float = 0,
        *,
        distances: Literal[False] = False,
        **options: Unpack[PairOptions],
    ) -> Ids: ...
    @overload
    def join(
        self,
        other: "Pairs",
        radius: float = 0,
        *,
        distances: Literal[True],
        **options: Unpack[PairOptions],
    ) -> tuple[Ids, Floats]: ...
    def join(
        self,
        other: "Pairs",
        radius: float = 0,
        *,
        distances: bool = False,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        sorted: bool = False,
        workers: int = 1,
        **filters: Unpack[PairFilters],
    ) -> Any:
        """Like `pairs`, with each item here as a and each item of `other` as b."""
        criteria = _criteria(radius, mask, other_mask, filters)
        return self._find(core_of(other), criteria, distances, sorted, workers)

    def count_pairs(
        self,
        radius: float = 0,
        *,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[PairFilters],
    ) -> int:
        """The length of `pairs`, without storing them."""
        return self._core.count_pairs(
            None, *_criteria(radius, mask, other_mask, filters), threads(workers)
        )

    def count_join(
        self,
        other: "Pairs",
        radius: float = 0,
        *,
        mask: int = ALL_MASKS,
        other_mask: int = ALL_MASKS,
        workers: int = 1,
        **filters: Unpack[PairFilters],
    ) -> int:
        """The length of `join`, without storing it."""
        criteria = _criteria(radius, mask, other_mask, filters)
        return self._core.count_pairs(core_of(other), *criteria, threads(workers))

    def _find(
        self,
        other: NativeIndex | None,
        criteria: Criteria,
        distances: bool,
        sorted: bool,
        workers: int,
    ) -> Any:
        found = self._core.pairs(other, *criteria, bool(sorted), bool(distances), threads(workers))
        return found if distances else found[0]


def _criteria(radius: float, mask: int, other_mask: int, filters: PairFilters) -> Criteria:
    return real(radius, "radius"), native_filters(PairFilters, filters, mask, other_mask)


def core_of(other: Pairs) -> NativeIndex:
    if not isinstance(other, Pairs):
        raise TypeError(f"expected an Index, not {type(other).__name__}")
    return other._core
