"""`neighbor_list` against ASE and matscipy."""

import pickle

import ase.build
import ase.neighborlist
import matscipy.neighbours
import numpy as np
import pytest
from ninecell import Index, NeighborList, neighbor_list
from numpy.testing import assert_allclose, assert_array_equal


def assert_same_list(ours, theirs):
    order = np.lexsort([*theirs[4].T[::-1], theirs[1], theirs[0]])
    assert len(order) > 0
    for mine, other in zip(ours, theirs, strict=True):
        assert_allclose(mine, other[order], rtol=0, atol=1e-9)


def test_silicon():
    atoms = ase.build.bulk("Si", a=5.43, cubic=True)
    assert len(neighbor_list("i", atoms.positions, 5, atoms.cell, atoms.pbc)) == 224
    assert len(Index(atoms.positions, period=5.43).neighbors(5).ids) == 56
    distances, first = neighbor_list("di", [[0, 0, 0]], 3.1, [3, 3, 3], True)
    assert (distances.tolist(), first.tolist()) == ([3] * 6, [0] * 6)


CELLS = {
    "primitive": ([[0, 2.7, 2.7], [2.7, 0, 2.7], [2.7, 2.7, 0]], True),
    "skewed": ([[4, 0, 0], [11, 3, 0], [-7, 5, 4]], True),
    "slab": ([[4, 0, 1], [2, 4, 0], [0, 0, 0]], [True, True, False]),
    "wire": ([[0, 0, 0], [1, 3, 1], [0, 0, 0]], [False, True, False]),
    "molecule": (None, False),
}


@pytest.mark.parametrize("name", CELLS)
def test_against_ase_and_matscipy(name, rng):
    cell, pbc = CELLS[name]
    positions = rng.uniform(-4, 4, (12, 3))
    atoms = ase.Atoms(positions=positions, cell=cell, pbc=pbc)
    for cutoff in 4.5, rng.uniform(0.5, 3, 12):
        ours = neighbor_list("ijdDS", positions, cutoff, cell, pbc)
        assert_same_list(ours, ase.neighborlist.neighbor_list("ijdDS", atoms, cutoff))
        assert 2 * len(neighbor_list("i", positions, cutoff, cell, pbc, half=True)) == len(ours[0])
    if pbc is True:
        theirs = matscipy.neighbours.neighbour_list("ijdDS", atoms, 4.5)
        assert_same_list(neighbor_list("ijdDS", positions, 4.5, cell, pbc), theirs)


def test_a_skin_gives_the_same_arrays(rng):
    cell = np.array([[9, 0, 0], [3, 9, 0], [0, 0, 9.0]])
    fractions = rng.random((100, 3))
    search = pickle.loads(pickle.dumps(NeighborList(3, skin=0.5)))
    for _ in range(30):
        fractions, cell = (fractions + rng.normal(0, 0.001, (100, 3))) % 1, cell * 0.9995
        fresh = neighbor_list("ijdDS", fractions @ cell, 3, cell, True)
        for pair in zip(search.update(fractions @ cell, cell, True), fresh, strict=True):
            assert_array_equal(*pair, strict=True)
    assert search.searches <= 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"quantities": "ix"}, "letters of 'ijdDS'"),
        ({"positions": [[0, 0]]}, "3 coordinates"),
        ({"positions": [[0, 0, 0], [0, np.inf, 0]]}, "row 1"),
        ({"cutoff": [1, 2]}, "2 radii for 1 atoms"),
        ({"cutoff": 1e6}, "too many images"),
        ({"cell": None}, "pbc needs a cell"),
        ({"cell": [3, 3, 0]}, "singular"),
        ({"cell": np.eye(2)}, "three vectors"),
        ({"pbc": [True, False]}, "one bool or three"),
    ],
)
def test_refusals(changes, message):
    good = {"quantities": "i", "positions": [[0, 0, 0]], "cutoff": 1, "cell": [3] * 3, "pbc": True}
    with pytest.raises(ValueError, match=message):
        neighbor_list(**good | changes)
