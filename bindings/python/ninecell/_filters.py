"""The arguments that say which items or pairs a query counts."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict

from ._arrays import ALL_MASKS, unsigned
from ._core import Filters as NativeFilters


class Filters(TypedDict, total=False):
    """Beside a bit of `mask`, an item has `all` of these bits and `none` of those, is not the one
    to `ignore`, and passes `filter(id)`. A call with a `filter` uses one thread."""

    all: int
    none: int
    ignore: int | None
    filter: Callable[[int], object] | None


class CastFilters(Filters, total=False):
    skip_starting_overlaps: bool


class PairFilters(TypedDict, total=False):
    """The same for each item of a pair, with `filter(a, b)`."""

    all: int
    none: int
    other_all: int
    other_none: int
    ignore: int | None
    filter: Callable[[int, int], object] | None


def native_filters(
    kind: type, given: Mapping[str, Any], mask: int, other_mask: int = ALL_MASKS
) -> NativeFilters:
    if not given and mask is ALL_MASKS and other_mask is ALL_MASKS:
        return _EVERYTHING
    for name in given.keys() - kind.__annotations__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    ignore = given.get("ignore")
    return NativeFilters(
        unsigned(mask, "mask"),
        unsigned(given.get("all", 0), "all"),
        unsigned(given.get("none", 0), "none"),
        unsigned(other_mask, "other_mask"),
        unsigned(given.get("other_all", 0), "other_all"),
        unsigned(given.get("other_none", 0), "other_none"),
        ALL_MASKS if ignore is None else unsigned(ignore, "ignore"),
        bool(given.get("skip_starting_overlaps")),
        function_or_none(given.get("filter")),
    )


def function_or_none(function: Any) -> Any:
    if function is not None and not callable(function):
        raise TypeError(f"filter must be a function, not {type(function).__name__}")
    return function


_EVERYTHING = NativeFilters(ALL_MASKS, 0, 0, ALL_MASKS, 0, 0, ALL_MASKS, False, None)
