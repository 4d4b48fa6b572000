"""Filters, shapes, round items, casts, contacts, interest, copies and saving."""

import copy
import inspect
import pickle

import numpy as np
import pytest

import ninecell
from ninecell import (
    Box,
    Capsule,
    Contacts,
    Index,
    Interest,
    OrientedBox,
    Polygon,
    Ray,
    Ring,
    Sphere,
    Sweep,
)

STRUCTURES = ["grid", "hash", "tree", "hybrid", "auto"]


def gaps(centers, radii):
    apart = np.sqrt(((centers[:, None] - centers[None]) ** 2).sum(-1))
    return np.maximum(apart - (radii[:, None] + radii[None]), 0)


def pairs_of(matrix):
    return np.argwhere(np.triu(matrix, 1)).tolist()


@pytest.mark.parametrize("structure", STRUCTURES)
def test_filters_apply_to_every_call(structure, rng):
    points, masks = rng.random((300, 2)), rng.integers(1, 16, 300)
    index, ids = Index(points, structure, masks=masks), np.arange(300)
    wanted = (masks & 3 == 3) & (masks & 8 == 0) & (ids % 5 != 0)
    ignored = int(ids[wanted][0])
    wanted[ignored] = False
    filters = {"all": 3, "none": 8, "ignore": ignored, "filter": lambda id: id % 5}
    everywhere, expected = Sphere([0, 0], 2), ids[wanted].tolist()
    assert index.query(everywhere, sorted=True, **filters).tolist() == expected
    assert index.query_batch(everywhere, sorted=True, workers=2, **filters).tolist() == [expected]
    assert index.count(everywhere, **filters) == len(expected)
    assert not index.any(Sphere(points[ignored], 0), **filters)
    by_distance = sorted(expected, key=lambda id: np.hypot(*points[id]))
    assert index.nearest([0, 0], 3, **filters).ids.tolist() == by_distance[:3]
    curtain = Sweep(Box([-1, 0], [-1, 1]), [1, 0])
    by_x = sorted(expected, key=lambda id: points[id, 0])
    assert index.first_hit(curtain, **filters).ids == by_x[0]
    assert index.all_hits(curtain, **filters).ids.tolist() == by_x

    one, other = masks & 3 == 3, masks & 8 == 0
    near = (gaps(points, np.zeros(300)) <= 0.1) & (np.outer(one, other) | np.outer(other, one))
    expected = [[a, b] for a, b in pairs_of(near) if 7 not in (a, b) and (a + 2 * b) % 3]
    filters = {"all": 3, "other_none": 8, "ignore": 7, "filter": lambda a, b: (a + 2 * b) % 3}
    assert index.pairs(0.1, sorted=True, **filters).tolist() == expected
    assert index.pairs(0.1, sorted=True, distances=True, **filters)[0].tolist() == expected
    assert index.count_pairs(0.1, **filters) == len(expected)


def test_a_filter_may_raise_and_a_misspelt_one_does():
    index = Index([[0, 0], [1, 0]])
    interest = Interest(index)
    interest.watch(0, 5)
    with pytest.raises(ZeroDivisionError):
        index.query(Sphere([0, 0], 5), filter=lambda id: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        interest.update(filter=lambda observer, item: 1 / 0)
    assert interest.update().enters.tolist() == [[0, 1]]
    with pytest.raises(TypeError, match="nnoe"):
        index.query(Sphere([0, 0], 5), nnoe=1)
    with pytest.raises(TypeError, match="filter must be a function"):
        index.pairs(filter=3)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_shapes_on_a_lattice(dtype):
    points = np.argwhere(np.ones((9, 9))).astype(dtype)
    index, (x, y) = Index(points), points.T
    square = Polygon([[0, 0], [8, 0], [8, 8], [0, 8]], holes=[[[2, 2], [6, 2], [6, 6], [2, 6]]])
    triangle = Polygon([[0, 0], [4, 0], [0, 4]])
    for shape, inside in [
        (Capsule([2, 4], [6, 4], 2), (x - x.clip(2, 6)) ** 2 + (y - 4) ** 2 <= 4),
        (OrientedBox([4, 4], [3, 1], 90), (abs(x - 4) <= 1) & (abs(y - 4) <= 3)),
        (Ring([0, 0], 3, 5), (x * x + y * y >= 9) & (x * x + y * y <= 25)),
        (square, np.maximum(abs(x - 4), abs(y - 4)) >= 2),
        (triangle, x + y <= 4),
    ]:
        assert index.query(shape, sorted=True).tolist() == np.flatnonzero(inside).tolist()
        assert index.svg(shape).startswith("<")
    assert index.count([square, triangle]).tolist() == [72, 15]
    assert index.count(Ring([0, 0], 0, [0, 1])).tolist() == [1, 3]
    assert index.nearest(Box([8.5, 2.5], [20, 3.5])).distances.tolist() == [0.5]

    solid = Index(np.argwhere(np.ones((5, 5, 5))).astype(dtype))
    assert solid.count(OrientedBox([0, 0, 0], [4, 0, 0], [0, 0, 1, 1])) == 5
    assert solid.query(OrientedBox([0, 3, 0], [0.5, 0, 0], [0, 0, 1, 1])).tolist() == [15]
    with pytest.raises(ninecell.UnsupportedError, match="2D"):
        solid.query(triangle)


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.parametrize("dimensions", [2, 3])
def test_round_items_and_their_contacts(structure, dimensions, rng):
    centers, radii = rng.random((200, dimensions)), rng.random(200) / 20
    index = Index(Sphere(centers, radii), structure)
    contacts, kept = Contacts(index), set()
    for _ in range(6):
        moved = rng.choice(200, 9, replace=False)
        centers[moved] += rng.normal(0, 0.03, (9, dimensions))
        index.move(moved, Sphere(centers[moved], radii[moved]))
        index.set_masks(moved, 2)
        events, expected = contacts.update(), pairs_of(gaps(centers, radii) == 0)
        kept = kept - set(map(tuple, events.ends.tolist())) | set(
            map(tuple, events.begins.tolist())
        )
        assert sorted(map(list, kept)) == contacts.pairs().tolist() == expected
        assert index.pairs(sorted=True).tolist() == expected and len(contacts) == len(expected)
    assert (index.radii() == radii).all() and (index.items().min == centers).all()
    pairs, distances = index.pairs(0.05, distances=True)
    assert (distances == gaps(centers, radii)[tuple(pairs.T)]).all()
    assert pickle.loads(pickle.dumps(index)).checksum() == index.checksum()
    contacts.set_meeting(3, 3, False)
    assert contacts.update().ends.tolist() == expected


def test_casts():
    index = Index(Box([[-9, -1]], [[9, 0]]))
    index.insert(1, Sphere([5, 3], 1))
    standing = Box([0, 0], [1, 1])
    sweeps = Sweep(standing, [[0, 1], [0, -1], [0, 0]])
    assert index.first_hit(sweeps).ids.tolist() == [0, 0, 0]
    hits = index.first_hit(sweeps, skip_starting_overlaps=True)
    assert hits.ids.tolist() == [-1, 0, -1]
    np.testing.assert_equal(index.normal(sweeps, hits.ids)[:2], [[np.nan, np.nan], [0, 1]])
    assert index.normal(Ray([0, 3], [1, 0]), 1).tolist() == [-1, 0]
    with pytest.raises(ValueError, match="misses"):
        index.normal(Ray([0, 3], [1, 0]), 0)


def test_interest_for_servers():
    index = Index([[0, 0], [1, 0], [2, 0], [90, 0]], masks=[1, 3, 1, 1])
    interest = Interest(index)
    interest.watch(0, 5, none=2)
    interest.watch(2, 5, max_visible=1, swap_margin=0.5)
    interest.set_range(3, np.inf)
    assert interest.update().enters.tolist() == [[0, 2], [0, 3], [2, 1]]
    index.move(0, [1.2, 0])
    assert interest.update().leaves.size == 0
    assert interest.observers_of(3).tolist() == [0]
    interest.remove(0)
    assert interest.update(filter=lambda observer, item: item != 1).enters.tolist() == [[2, 0]]
    assert interest.visible(0).size == 0


@pytest.mark.parametrize("structure", STRUCTURES)
def test_copies_are_exact(structure, rng):
    index = Index(rng.random((500, 2)), structure)
    index.move(np.arange(50), rng.random((50, 2)))
    contacts, interest = Contacts(index, 0.05), Interest(index)
    interest.watch(1, 0.2)

    def play(index, contacts, interest):
        index.move(np.arange(20), np.full((20, 2), 0.5))
        events = [*contacts.update(), *interest.update(), index.query(Sphere([0, 0], 2))]
        return [each.tolist() for each in events], index.checksum()

    contacts.update()
    interest.update()
    saved = copy.copy(index), copy.copy(contacts), copy.copy(interest)
    twins = copy.deepcopy((index, contacts, interest))
    first = play(index, contacts, interest)
    assert first[1] != saved[0].checksum()
    for live, past in zip((index, contacts, interest), saved, strict=True):
        live.copy_from(past)
    assert play(index, contacts, interest) == play(*twins) == first
    with pytest.raises(ValueError, match="same structure and settings"):
        index.copy_from(Index([[0, 0]], structure, period=3))


def test_save_and_load(tmp_path):
    index = Index([[178, 0], [-178, 0]], "tree", ids=[4, 9], geographic=True)
    path = tmp_path / "häfen.ninecell"
    index.save(path)
    for loaded in Index.load(path), Index.from_bytes(index.to_bytes()):
        assert repr(loaded) == repr(index)
        assert pickle.loads(pickle.dumps(loaded)).pairs(450_000).tolist() == [[4, 9]]
    with pytest.raises(ValueError):
        Index.from_bytes(path.read_bytes()[:-1])
    with pytest.raises(OSError):
        Index.load(tmp_path / "absent")


@pytest.mark.parametrize(
    ("function", "names"),
    [
        (Capsule, "a b radius"),
        (OrientedBox, "center half_extents rotation"),
        (Ring, "center inner outer"),
        (Contacts, "index radius"),
        (Contacts.set_meeting, "self a b meet"),
        (ninecell.ContactEvents, "ends begins"),
        (Interest.set_range, "self item range"),
        (Index.normal, "self sweeps ids"),
        (Index.save, "self path"),
    ],
)
def test_arguments_keep_their_names(function, names):
    assert list(inspect.signature(function).parameters)[: len(names.split())] == names.split()
