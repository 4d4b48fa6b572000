"""Who sees what, from tick to tick."""

from numpy.typing import ArrayLike

from ._arrays import ALL_MASKS, Ids, keys, real, threads, unsigned
from ._core import Interest as NativeInterest
from ._index import Index
from ._pairs import core_of
from ._results import Events


class Interest:
    """Reports the items of an index that enter and leave each observer's view.

    An observer is an item too. It never sees itself, and sees nothing while its id is absent.
    """

    def __init__(self, index: Index) -> None:
        self._core = NativeInterest(core_of(index))

    def watch(
        self,
        observer: int,
        radius: float,
        *,
        leave_radius: float | None = None,
        mask: int = ALL_MASKS,
        max_visible: int | None = None,
    ) -> None:
        """Makes an item an observer, or changes its view, from the next update on.

        An item in view stays until it is farther than `leave_radius`. With `max_visible`, only the
        least by (distance, id) are seen.
        """
        self._core.watch(
            unsigned(observer, "observer"),
            real(radius, "radius"),
            real(radius if leave_radius is None else leave_radius, "leave_radius"),
            unsigned(mask, "mask"),
            ALL_MASKS if max_visible is None else unsigned(max_visible, "max_visible"),
        )

    def unwatch(self, observer: int) -> None:
        """What the observer saw leaves at the next update."""
        self._core.unwatch(unsigned(observer, "observer"))

    def update(self, *, removed: ArrayLike = (), workers: int = 1) -> Events:
        """Compares what each observer sees with what it saw at the last update.

        An id in `removed` that is in use again leaves every view, then enters as a new item.
        """
        return Events(*self._core.update(keys(removed, "removed"), threads(workers)))

    def visible(self, observer: int) -> Ids:
        """What an observer sees, in no set order."""
        return self._core.visible(unsigned(observer, "observer"))
