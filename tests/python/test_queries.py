"""Every query against NumPy, at whole coordinates, where that is exact in both precisions."""

from itertools import product

import numpy as np
import pytest
from ninecell import Box, Cone, Frustum, Index, Ray, Sphere, Sweep
from numpy.testing import assert_array_equal

RADIUS = 5
STRUCTURES = ["auto", "grid", "hash", "tree", "hybrid"]


class Scene:
    def __init__(self, structure, dimensions, dtype):
        points = np.random.default_rng(1).integers(0, 30, (300, dimensions)).astype(dtype)
        self.points = points
        self.odd = np.arange(300) % 2 == 1
        self.index = Index(points, structure, masks=1 + self.odd)
        self.distances = np.sqrt(((points[:, None] - points) ** 2).sum(axis=2))
        self.near = self.distances <= RADIUS
        self.x, self.y = np.eye(dimensions)[:2]


@pytest.fixture(
    scope="module", params=list(product(STRUCTURES, [2, 3], ["float32", "float64"])), ids=str
)
def scene(request):
    return Scene(*request.param)


def lists_of(table):
    return [np.flatnonzero(row).tolist() for row in table]


def test_spheres(scene):
    spheres, expected = Sphere(scene.points, RADIUS), scene.near & scene.odd
    rows = scene.index.query_batch(spheres, mask=2, sorted=True, workers=2)
    assert rows.tolist() == [row.tolist() for row in rows] == lists_of(expected)
    assert_array_equal(rows[-1], np.flatnonzero(expected[-1]))
    assert_array_equal(rows.counts, expected.sum(axis=1))
    assert_array_equal(scene.index.count(spheres, mask=2), expected.sum(axis=1))
    assert_array_equal(scene.index.any(spheres, mask=2), expected.any(axis=1))
    one = Sphere(scene.points[7], RADIUS)
    assert_array_equal(scene.index.query(one, sorted=True), np.flatnonzero(scene.near[7]))
    assert scene.index.count(one) == scene.near[7].sum()
    assert scene.index.any(one, mask=0) is False


def test_fields_broadcast(scene):
    radii = np.array([0, 2, 9])
    counts = scene.index.count(Sphere(scene.points[:, None], radii))
    assert_array_equal(counts, (scene.distances[:, :, None] <= radii).sum(axis=1))


def test_other_regions(scene):
    expected = np.flatnonzero(scene.points[:, 0] >= 16)
    box = Box(np.where(scene.x, 16, -np.inf), np.full(len(scene.x), np.inf))
    for region in box, Cone(15.5 * scene.x, scene.x, 90), Frustum([[*scene.x, -16]]):
        assert_array_equal(scene.index.query(region, sorted=True), expected)


def test_nearest(scene):
    allowed = np.where(scene.near & scene.odd, scene.distances, np.inf)
    order = np.argsort(allowed, axis=1, kind="stable")[:, :4]
    expected = np.take_along_axis(allowed, order, axis=1)
    distances, ids = scene.index.nearest(scene.points, 4, max_distance=RADIUS, mask=2, workers=-1)
    assert_array_equal(distances, expected, strict=True)
    assert_array_equal(ids, np.where(np.isinf(expected), -1, order), strict=True)
    assert scene.index.nearest(scene.points[0], 10**30).ids.shape == (300,)
    assert scene.index.nearest(scene.points, 0).ids.shape == (300, 0)


def test_a_batch_of_nearest_in_several_parts():
    points = np.random.default_rng(5).random((70_000, 2))
    index = Index(points[:50])
    distances, ids = index.nearest(points, 5)
    everything = np.linalg.norm(points[:, None] - points[:50], axis=2)
    assert_array_equal(ids, np.argsort(everything, axis=1)[:, :5])
    assert np.allclose(distances, np.sort(everything, axis=1)[:, :5])
    points[69_000] = np.nan
    with pytest.raises(ValueError, match="row 69000"):
        index.nearest(points, 5)


def test_large_results_keep_their_values_as_memory_is_reused():
    points = np.random.default_rng(6).random((100_000, 2))
    first = Index(points).pairs(0.004, sorted=True)
    kept = first.copy()
    for _ in range(3):
        assert len(Index(points[::-1]).pairs(0.004)) == len(kept)
    assert first.nbytes > 2**20
    assert first.dtype.type is np.int64
    assert_array_equal(first, kept)


def test_pairs(scene):
    expected = np.argwhere(np.triu(scene.near, 1))
    pairs, distances = scene.index.pairs(RADIUS, sorted=True, distances=True, workers=2)
    assert_array_equal(pairs, expected, strict=True)
    assert_array_equal(distances, scene.distances[tuple(expected.T)], strict=True)
    assert scene.index.count_pairs(RADIUS) == len(expected)


def test_neighbors(scene):
    expected = lists_of(scene.near & ~np.eye(300, dtype=bool))
    assert scene.index.neighbors(RADIUS, sorted=True).tolist() == expected
    rows = scene.index.neighbors(RADIUS, mask=2, sorted=True, rows_by_id=False)
    assert sorted(rows.subjects) == list(range(1, 300, 2))
    assert rows.tolist() == [expected[subject] for subject in rows.subjects]


def test_join(scene):
    other = Index(scene.points[:50], "tree")
    expected = np.argwhere(scene.near[:, :50] & scene.odd[:, None])
    assert_array_equal(scene.index.join(other, RADIUS, mask=2, sorted=True), expected)
    assert scene.index.count_join(other, RADIUS, mask=2) == len(expected)


def test_sweeps(scene):
    x, y, corners = scene.x, scene.y, np.outer([6, 2], scene.x)
    index = Index(Box(corners, corners + 1), dtype=scene.index.dtype)
    assert index.first_hit(Ray(y, x)) == (2, 1)
    assert index.first_hit(Sweep(Sphere(y / 2, 0.5), x)) == (1.5, 1)
    assert index.first_hit(Sweep(Box(0 * x, x), x)) == (1, 1)
    assert_array_equal(index.all_hits(Ray(y, x)), [[2, 6], [1, 0]])
    rays = Ray(y, x, [1, 3, 9])
    assert_array_equal(index.first_hit(rays), [[np.inf, 2, 2], [-1, 1, 1]])
    rows = index.all_hits_batch(rays)
    assert rows.tolist() == [[], [1], [1, 0]]
    assert_array_equal(rows.distances, [2, 2, 6])


def test_an_empty_index_and_an_empty_batch():
    index = Index(dimensions=2)
    assert index.query(Sphere([0, 0], 1)).shape == (0,)
    assert index.pairs(1).shape == (0, 2)
    assert index.nearest([[0, 0]]).ids.shape == (1, 0)
    assert len(index.neighbors(1)) == 0
    assert index.query_batch(Sphere([], 1)).tolist() == []


def test_airports(airports):
    points = airports[["lon", "lat"]]
    index = Index(points)
    assert len(index.pairs(0.1001)) == 7943
    nearest = index.nearest([2.35, 48.85], 5).ids
    assert list(airports.icao[nearest]) == ["LFPO", "LFPB", "LFPV", "LFFE", "LFPY"]
    assert index.count(Box([5, 45], [15, 55])) == 815
    assert Index(points, geographic=True).count_pairs(25_000) == 45_889
