"""Who sees what, from tick to tick."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from ._arrays import ALL_MASKS, Ids, keys, real, threads, unsigned
from ._core import Interest as NativeInterest
from ._filters import function_or_none
from ._index import Index
from ._pairs import core_of
from ._results import Events
from ._tracker import Tracker


class Interest(Tracker):
    """Reports the items of an index that enter and leave each observer's view.

    An observer is an item too. It never sees itself, and sees nothing while its id is absent.
    """

    _core: NativeInterest

    def __init__(self, index: Index) -> None:
        self._core = NativeInterest(core_of(index))
        self._index = index

    def watch(
        self,
        observer: int,
        radius: float,
        *,
        leave_radius: float | None = None,
        mask: int = ALL_MASKS,
        max_visible: int | None = None,
        all: int = 0,
        none: int = 0,
        swap_margin: float = 0,
    ) -> None:
        """Makes an item an observer, or changes its view, from the next update on.

        An item in view stays until it is farther than `leave_radius`. With `max_visible`, only the
        least by (distance, id) are seen, and one in view counts as `swap_margin` nearer.
        """
        self._core.watch(
            unsigned(observer, "observer"),
            real(radius, "radius"),
            real(radius if leave_radius is None else leave_radius, "leave_radius"),
            unsigned(mask, "mask"),
            ALL_MASKS if max_visible is None else unsigned(max_visible, "max_visible"),
            unsigned(all, "all"),
            unsigned(none, "none"),
            real(swap_margin, "swap_margin"),
        )

    def unwatch(self, observer: int) -> None:
        """What the observer saw leaves at the next update."""
        self._core.unwatch(unsigned(observer, "observer"))

    def set_range(self, item: int, range: float | None) -> None:
        """Lets an item be seen from `range`, in place of each view's radius. None undoes it."""
        self._core.set_range(
            unsigned(item, "item"), None if range is None else real(range, "range")
        )

    def remove(self, item: int) -> None:
        """Ends an item's watch and range. It leaves every view, even if its id is used again."""
        self._core.remove(unsigned(item, "item"))

    def update(
        self,
        *,
        removed: ArrayLike = (),
        filter: Callable[[int, int], object] | None = None,
        workers: int = 1,
    ) -> Events:
        """Compares what each observer sees with what it saw at the last update.

        An id in `removed` that is in use again leaves every view, then enters as a new item.
        `filter(observer, item)` is asked last.
        """
        wanted = function_or_none(filter)
        return Events(*self._core.update(keys(removed, "removed"), wanted, threads(workers)))

    def visible(self, observer: int) -> Ids:
        """What an observer sees, in no set order."""
        return self._core.visible(unsigned(observer, "observer"))

    def observers_of(self, item: int) -> Ids:
        """Who sees an item, in ascending order."""
        return self._core.observers_of(unsigned(item, "item"))
