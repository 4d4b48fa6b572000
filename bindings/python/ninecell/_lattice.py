"""Neighbour lists for atoms in a repeating cell."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Format, real, real_array, threads
from ._core import NeighborList as NativeList

_QUANTITIES = "ijdDS"
_ATOMS = Format(3, np.dtype(np.float64))


def neighbor_list(
    quantities: str,
    positions: ArrayLike,
    cutoff: ArrayLike,
    cell: ArrayLike | None = None,
    pbc: ArrayLike = False,
    *,
    half: bool = False,
    workers: int = 1,
) -> Any:
    """Every image of every atom within `cutoff` of each atom, in the order of (i, j, S).

    Returns an array for each letter of `quantities`, or for one letter the array itself:
        i, j: the two atoms, as int32.
        S: how many of each vector of the cell lead to the image of j, as int32.
        D: `positions[j] - positions[i] + S @ cell`.
        d: the length of D.

    `cutoff` is one distance, or a radius for each atom, and then a pair's is the sum of its two.
    `cell` has a vector in each row, or is three lengths. `pbc` says, for all or for each, whether
    it repeats. Atoms may lie anywhere. With `half`, only one direction of each pair is listed.
    """
    search = NeighborList(cutoff, half=half)
    return search.update(positions, cell, pbc, quantities=quantities, workers=workers)


class NeighborList:
    """`neighbor_list` for atoms that move a little at each step, with the very same answers.

    It finds candidates a `skin` further out than the cutoff, and tests only those until an atom has
    moved half as far or the cell has changed as much. Wrapping an atom is not a move.
    """

    def __init__(self, cutoff: ArrayLike, skin: float = 0, *, half: bool = False) -> None:
        self._cutoff = real_array(cutoff, np.float64).copy()
        if self._cutoff.ndim > 1:
            raise ValueError(f"cutoff must be one number or one for each atom, not {cutoff!r}")
        self._skin = real(skin, "skin")
        self._half = bool(half)
        self._searches = 0
        # A call borrows the native list. One that finds it gone, on another thread or in a forked
        # child, makes its own.
        self._idle: list[NativeList] = []

    @property
    def searches(self) -> int:
        """How many updates could not use the candidates that were kept."""
        return self._searches

    def update(
        self,
        positions: ArrayLike,
        cell: ArrayLike | None = None,
        pbc: ArrayLike = False,
        *,
        quantities: str = _QUANTITIES,
        workers: int = 1,
    ) -> Any:
        """What `neighbor_list` returns."""
        if not isinstance(quantities, str) or not quantities or set(quantities) - set(_QUANTITIES):
            raise ValueError(f"quantities must be letters of {_QUANTITIES!r}, not {quantities!r}")
        atoms = _ATOMS.vectors(positions)
        if atoms.ndim != 2:
            raise ValueError(f"expected positions of shape (n, 3), not {atoms.shape}")
        radii = self._cutoff if self._cutoff.ndim == 1 else None
        if radii is not None and len(radii) != len(atoms):
            raise ValueError(f"there are {len(radii)} radii for {len(atoms)} atoms")
        cutoff = float(self._cutoff) if radii is None else 0
        arguments = (quantities, _ATOMS.table(atoms), *_lattice(cell, pbc), cutoff, radii)

        try:
            core = self._idle.pop()
        except IndexError:
            core = NativeList()
        before = core.searches()
        try:
            arrays = core.update(*arguments, self._skin, self._half, threads(workers))
        finally:
            self._searches += core.searches() - before
            self._idle[:] = [core]
        chosen = tuple(arrays[_QUANTITIES.index(letter)] for letter in quantities)
        return chosen if len(chosen) > 1 else chosen[0]

    def __getstate__(self) -> dict[str, Any]:
        return {"cutoff": self._cutoff.tolist(), "skin": self._skin, "half": self._half}

    def __setstate__(self, state: dict[str, Any]) -> None:
        NeighborList.__init__(self, **state)


def _lattice(cell: ArrayLike | None, pbc: ArrayLike) -> tuple[Floats, list[bool]]:
    flags = np.asarray(pbc)
    if flags.shape not in ((), (3,)) or flags.dtype.kind not in "biu":
        raise ValueError(f"pbc must be one bool or three, not {pbc!r}")
    if cell is None and flags.any():
        raise ValueError("pbc needs a cell")
    vectors = real_array(np.zeros(3) if cell is None else cell, np.float64)
    if vectors.shape not in ((3,), (3, 3)):
        raise ValueError(f"cell must be three vectors or three lengths, not shape {vectors.shape}")
    table = np.diag(vectors) if vectors.ndim == 1 else vectors.copy(order="C")
    return table, [bool(flag) for flag in np.broadcast_to(flags, 3)]
