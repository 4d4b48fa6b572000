"""What queries return."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ._arrays import Floats, Ids, Keys


@dataclass(frozen=True, eq=False)
class Rows:
    """Lists of ids, end to end: `rows[i]` is `ids[offsets[i] : offsets[i + 1]]`."""

    offsets: Ids
    ids: Ids
    distances: Floats | None = None
    """From sweeps, the t of each entry of `ids`."""
    subjects: Ids | None = None
    """From `neighbors`, the item that each row is for."""

    @property
    def counts(self) -> Ids:
        return np.diff(self.offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Ids:
        return self.ids[int(self.offsets[:-1][row]) : int(self.offsets[1:][row])]

    def __iter__(self) -> Iterator[Ids]:
        return (self.ids[start:end] for start, end in pairwise(self.offsets.tolist()))

    def tolist(self) -> list[list[int]]:
        ids = self.ids.tolist()
        return [ids[start:end] for start, end in pairwise(self.offsets.tolist())]


class Matches(NamedTuple):
    """Items with their distances, or their t. Where there is none, infinity and -1."""

    distances: Floats
    ids: Ids


class Items(NamedTuple):
    """For a point, `min` equals `max`."""

    ids: Ids
    min: Floats
    max: Floats
    masks: Keys


class Events(NamedTuple):
    """Sorted rows of (observer, item). Play the leaves before the enters."""

    leaves: Ids
    enters: Ids


@dataclass(frozen=True)
class Stats:
    structure: str
    """For "auto", what it chose."""
    instruction_set: str
    items: int
    occupied_cells: int
    fullest_cell: int
    bytes: int
    scratch_bytes: int
    depth: int
    cell_size: float


class Svg(str):
    """The text of a picture, which a notebook shows as the picture."""

    def _repr_svg_(self) -> str:
        return str(self)
