"""The part of `Index` that copies, saves and loads it."""

import os
from typing import Any, Self

import numpy as np

from ._arrays import Format
from ._core import Index as NativeIndex


class Copies:
    _core: NativeIndex
    _format: Format
    _structure: str
    _settings: dict[str, Any] | None
    """None if it was loaded."""

    def __copy__(self) -> Self:
        """An exact copy, which then behaves as this would, down to the order of its answers."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _core=self._core.clone())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def copy_from(self, other: "Copies") -> None:
        """Becomes an exact copy of an index with the same settings, in the memory that it has."""
        if not isinstance(other, Copies):
            raise TypeError(f"expected an Index, not {type(other).__name__}")
        self._core.copy_from(other._core)
        self._settings = other._settings

    def checksum(self) -> int:
        """A 64-bit hash of the ids, shapes and masks, the same in any structure and language."""
        return self._core.checksum()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the settings and items, for any language. If it fails, an old file stays."""
        self._core.to_file(os.fspath(path))

    def to_bytes(self) -> bytes:
        """What `save` writes."""
        return self._core.to_bytes()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return object.__new__(cls)._adopt(NativeIndex.from_file(os.fspath(path)))

    @classmethod
    def from_bytes(cls, saved: bytes | bytearray | memoryview) -> Self:
        return object.__new__(cls)._adopt(NativeIndex.from_bytes(bytes(memoryview(saved))))

    def _adopt(self, core: NativeIndex) -> Self:
        dimensions, in_floats, geographic, self._structure = core.describe()
        self._format = Format(dimensions, np.dtype("f4" if in_floats else "f8"), geographic)
        self._core, self._settings = core, None
        return self
