"""Which items touch, from tick to tick."""

from ._arrays import Ids, real, threads, unsigned
from ._core import Contacts as NativeContacts
from ._index import Index
from ._pairs import core_of
from ._results import ContactEvents
from ._tracker import Tracker


class Contacts(Tracker):
    """A broad phase: it keeps the pairs within `radius`, and reports those that begin and end.

    An update costs in proportion to what has changed in the index. An id that was removed and
    inserted again ends its old pairs and begins anew.
    """

    _core: NativeContacts

    def __init__(self, index: Index, radius: float = 0) -> None:
        self._core = NativeContacts(core_of(index), real(radius, "radius"))
        self._index = index

    def set_meeting(self, a: int, b: int, meet: bool) -> None:
        """Says whether each mask bit of `a` meets each of `b`. At first all do."""
        self._core.set_meeting(unsigned(a, "a"), unsigned(b, "b"), bool(meet))

    def update(self, *, workers: int = 1) -> ContactEvents:
        return ContactEvents(*self._core.update(threads(workers)))

    def pairs(self) -> Ids:
        """Those in contact at the last update, as sorted rows (a, b) with a < b."""
        return self._core.pairs()

    def __len__(self) -> int:
        return self._core.size()
