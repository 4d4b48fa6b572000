"""What `Interest` and `Contacts` share: each follows an index, and can be copied."""

import copy
from typing import Any, Self

from ._index import Index


class Tracker:
    _index: Index
    _core: Any

    def __init__(self, index: Index) -> None:
        raise NotImplementedError

    def copy_from(self, other: Self) -> None:
        """Becomes an exact copy, but goes on following its own index."""
        if not isinstance(getattr(other, "_core", None), type(self._core)):
            raise TypeError(f"expected a {type(self).__name__}, not {type(other).__name__}")
        self._core.copy_from(other._core)

    def __copy__(self) -> Self:
        """An exact copy that follows the same index."""
        return self._copy_for(self._index)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """An exact copy that follows a copy of the index."""
        return self._copy_for(copy.deepcopy(self._index, memo))

    def _copy_for(self, index: Index) -> Self:
        twin = type(self)(index)
        twin.copy_from(self)
        return twin
