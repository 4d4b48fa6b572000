"""What queries return."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ._arrays import Floats, Ids, Keys


@dataclass(frozen=True, eq=False)
class Rows:
    """Lists of ids, end to end: `rows[i]` is `ids[offsets[i] : offsets[i + 1]]`."""

    offsets: Ids
    ids: Ids
    distances: Floats | None = None
    """The distance of each entry of `ids` or, from sweeps, its t."""
    subjects: Ids | None = None
    """From `neighbors` and `nearest_neighbors`, the item that each row is for."""
    _items: int = field(default=0, repr=False)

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

    def to_sparse(self, *, include_self: bool = True) -> Any:
        """The distances as a SciPy CSR matrix, as scikit-learn takes with metric="precomputed".

        A column is an id, and so is a row if there are `subjects`. Each row is in the order of its
        distances, and zeros are stored. scikit-learn expects every item to be its own nearest
        neighbour, so that is added unless `include_self` is false.
        """
        if self.distances is None:
            raise ValueError("these rows have no distances: ask for them with distances=True")
        subjects = np.arange(len(self)) if self.subjects is None else self.subjects
        columns, distances, counts = self.ids, self.distances, self.counts
        if include_self and self.subjects is not None:
            columns = np.insert(columns, self.offsets[:-1], subjects)
            distances, counts = np.insert(distances, self.offsets[:-1], 0), counts + 1
        rows = np.repeat(subjects, counts)
        steps = np.diff(rows)
        if ((steps < 0) | (steps == 0) & (np.diff(distances) < 0)).any():
            order = np.lexsort((distances, rows))
            columns, distances = columns[order], distances[order]
        width = max(self._items, int(columns.max(initial=-1)) + 1)
        if self.subjects is not None:
            width = max(width, int(subjects.max(initial=-1)) + 1)
        height = len(self) if self.subjects is None else width
        offsets = np.concatenate([[0], np.bincount(rows, minlength=height).cumsum()])
        matrix = importlib.import_module("scipy.sparse").csr_matrix
        return matrix((distances, columns, offsets), shape=(height, width), copy=True)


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


class ContactEvents(NamedTuple):
    """Sorted rows of (a, b) with a < b. Play the ends before the begins."""

    ends: Ids
    begins: Ids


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
