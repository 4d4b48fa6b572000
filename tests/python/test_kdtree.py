"""`KDTree` against SciPy's, in values, types and shapes."""

import inspect
import pickle
import subprocess
import sys

import numpy as np
import pytest
import scipy.spatial
from ninecell import KDTree, UnsupportedError
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import cKDTree


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(theirs, tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(theirs, list | set) or np.asarray(theirs).dtype.kind == "O":
        assert getattr(ours, "shape", ()) == getattr(theirs, "shape", ())
        assert np.all(ours == theirs)
    else:
        # Sums of weights, and distances across a periodic edge, round in another order.
        assert_allclose(ours, theirs, rtol=1e-12, atol=1e-14, strict=True)


@pytest.fixture(params=[(1, None), (2, None), (3, None), (1, 1), (2, 1), (3, [1, 0, 1.5])], ids=str)
def trees(request, rng):
    """Two of ours, and the same two of SciPy's."""
    dimensions, boxsize = request.param
    clouds = [rng.random((size, dimensions)) for size in (300, 70)]
    return [[kind(cloud, boxsize=boxsize) for cloud in clouds] for kind in (KDTree, cKDTree)]


def compare(trees, call):
    assert_same(*(call(*pair) for pair in trees))


def test_attributes(trees):
    compare(
        trees, lambda tree, _: (tree.n, tree.m, tree.leafsize, tree.data, tree.mins, tree.maxes)
    )
    assert_array_equal(trees[0][0].boxsize, trees[1][0].boxsize, strict=True)


@pytest.mark.parametrize("shape", [(), (0,), (20,), (4, 5)])
def test_query(trees, shape, rng):
    x = rng.uniform(-0.5, 1.5, (*shape, trees[0][0].m))
    for k in 1, 2, 80, [1], [5, 2], [1, 70, 71, 500], np.int32(3), 2.0:
        for bound in np.inf, 0.2, 0:
            found = [tree.query(x, k, distance_upper_bound=bound, workers=2) for _, tree in trees]
            assert_same(*found)


@pytest.mark.parametrize("shape", [(), (0,), (1,), (20,), (4, 5)])
def test_query_ball_point(trees, shape, rng):
    x = rng.uniform(-0.5, 1.5, (*shape, trees[0][0].m))
    for r in 0, 0.3, np.inf, rng.random(shape):
        for options in {"return_sorted": True}, {"return_length": True}:
            assert_same(*(tree.query_ball_point(x, r, **options) for tree, _ in trees))
    if shape:
        compare(trees, lambda tree, _: tree.query_ball_point(x, 0.3))


@pytest.mark.parametrize("r", [0, 0.1, 0.8])
def test_pairs(trees, r):
    compare(trees, lambda tree, other: tree.query_ball_tree(other, r))
    compare(trees, lambda tree, _: tree.query_pairs(r))
    compare(trees, lambda tree, _: np.unique(tree.query_pairs(r, output_type="ndarray"), axis=0))


@pytest.mark.parametrize("r", [0.1, [0.1], [], [0, 0.1, 0.1, 0.4, np.inf]], ids=str)
@pytest.mark.parametrize("cumulative", [True, False])
def test_count_neighbors(trees, r, cumulative, rng):
    first, second = rng.random(300), rng.random(70)
    for weights in None, (first, second), (None, second):
        assert_same(*(a.count_neighbors(b, r, 2, weights, cumulative) for a, b in trees))
    for weights in None, first:
        assert_same(*(a.count_neighbors(a, r, 2, weights, cumulative) for a, _ in trees))
    compare(trees, lambda tree, other: tree.count_neighbors(other, [0.3, 0.1, 0.3]))


@pytest.mark.parametrize("output_type", ["dok_matrix", "coo_matrix", "dok_array", "coo_array"])
def test_sparse_matrices(trees, output_type):
    for side in 0, 1:
        ours, theirs = (t[0].sparse_distance_matrix(t[side], 0.1, 2, output_type) for t in trees)
        assert type(ours) is type(theirs)
        assert ours.nnz == theirs.nnz
        assert_same(ours.toarray(), theirs.toarray())


def test_distances_as_records_and_as_a_dict(trees):
    ours, theirs = (np.sort(a.sparse_distance_matrix(b, 0.2, 2, "ndarray")) for a, b in trees)
    assert ours.dtype == theirs.dtype
    assert_same(*(tuple(records[field] for field in "ijv") for records in (ours, theirs)))
    ours, theirs = (a.sparse_distance_matrix(b, 0.2, output_type="dict") for a, b in trees)
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize(
    "call",
    [
        lambda kind: kind([[0, 0], [3, 4]]).query([0, 0], 2, distance_upper_bound=5),
        lambda kind: kind([[0, 0], [3, 4]]).query([0, 0], distance_upper_bound=0),
        lambda kind: kind([[0, 0], [3, 4]]).query_pairs(5),
        lambda kind: kind(np.zeros((0, 2))).query([0, 0], 2),
        lambda kind: kind(np.zeros((0, 2))).maxes,
        lambda kind: kind([[1.9, 1]], boxsize=2).query_ball_tree(kind([[0.1, 1]]), 0.5),
        lambda kind: kind(np.float32([[0.1, 0.2]])).query(np.float32([1, 1])),
    ],
)
def test_edges(call):
    assert_same(call(KDTree), call(cKDTree))


def test_methods_take_the_same_arguments():
    methods = [name for name in vars(scipy.spatial.KDTree) if name.startswith(("q", "c", "sp"))]
    assert len(methods) == 6
    for name in "__init__", *methods:
        ours, theirs = (getattr(kind, name) for kind in (KDTree, scipy.spatial.KDTree))
        assert list(inspect.signature(ours).parameters) == list(
            inspect.signature(theirs).parameters
        )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda tree: KDTree(np.zeros((3, 4))), UnsupportedError, "1, 2 or 3 dimensions, not 4"),
        (lambda tree: KDTree([1, 2]), ValueError, "shape"),
        (lambda tree: KDTree([[0, np.inf]]), ValueError, "row 0"),
        (lambda tree: KDTree([[0, 0], [2, 0]], boxsize=2), ValueError, "row 1: .* periodic box"),
        (lambda tree: tree.query([0, 0], p=0.5), ValueError, "p must be from 1"),
        (lambda tree: tree.query([0, 0], k=[0, 1]), ValueError, "k must"),
        (lambda tree: tree.query([0, np.nan]), ValueError, "NaN"),
        (lambda tree: tree.query_pairs(-1), ValueError, "radius"),
        (lambda tree: tree.query_pairs(1, output_type="list"), ValueError, "output_type"),
        (lambda tree: tree.query_ball_tree(cKDTree([[0, 0]]), 1), TypeError, "ninecell.KDTree"),
        (lambda tree: tree.count_neighbors(tree, [2, 1], cumulative=False), ValueError, "decreas"),
        (lambda tree: tree.count_neighbors(tree, 1, weights=[1]), ValueError, "2 weights"),
        (lambda tree: tree.tree, AttributeError, "no k-d nodes"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call(KDTree([[0, 0], [1, 1]]))


@pytest.mark.parametrize(
    ("name", "options", "boxsize", "r", "count"),
    [
        ("autzen.xyz", {}, None, 3.006, 304_056),
        ("villin.csv", {"delimiter": ",", "skiprows": 1}, [4.9163, 4.5981, 3.8869], 0.3507, 76_522),
    ],
)
def test_real_data(data, name, options, boxsize, r, count):
    points = np.loadtxt(data / "points" / name, **options)
    if boxsize:
        points %= boxsize
    ours, theirs = KDTree(points, boxsize=boxsize), cKDTree(points, boxsize=boxsize)
    pairs = ours.query_pairs(r)
    assert len(pairs) == count
    assert pairs == theirs.query_pairs(r)
    assert_same(*(tree.query(points[::9] + r / 3, 4)[0] for tree in (ours, theirs)))


@pytest.mark.parametrize("p", [1, 1.5, 3, np.inf])
def test_other_norms(trees, p, rng):
    x = rng.uniform(-0.5, 1.5, (100, trees[0][0].m))
    weights = rng.random(300), rng.random(70)
    for k, bound in (1, np.inf), (5, 0.2), ([3, 90], np.inf), (2, 0):
        assert_same(*(b.query(x, k, 0, p, bound, workers=2) for _, b in trees))
    for length in True, False:
        assert_same(*(a.query_ball_point(x, 0.3, p, return_length=length) for a, _ in trees))
    compare(trees, lambda tree, other: tree.query_ball_tree(other, 0.2, p))
    compare(trees, lambda tree, _: tree.query_pairs(0.1, p))
    compare(trees, lambda tree, other: tree.sparse_distance_matrix(other, 0.2, p).toarray())
    compare(trees, lambda tree, _: tree.count_neighbors(tree, [0, 0.1, 0.3], p))
    compare(trees, lambda tree, other: tree.count_neighbors(other, [0.1, 0.3], p))
    compare(trees, lambda tree, other: tree.count_neighbors(other, [0.1, 0.3], p, weights))


@pytest.mark.parametrize("p", [1, 2, np.inf])
def test_radii_that_pairs_lie_exactly_on(p, rng):
    points = rng.integers(0, 12, (200, 2))
    trees = [[kind(points), kind(points[:50])] for kind in (KDTree, cKDTree)]
    compare(trees, lambda tree, _: tree.count_neighbors(tree, np.arange(300) / 16, p))
    compare(trees, lambda tree, other: tree.query_ball_tree(other, 5, p))
    compare(trees, lambda tree, _: tree.query(points, 9, p=p, distance_upper_bound=2)[0])


def test_no_workers_means_one(trees):
    x = trees[1][1].data
    compare(trees, lambda tree, _: tree.query(x, workers=None))
    compare(trees, lambda tree, _: tree.query_ball_point(x, 0.1, workers=None))


def test_a_negative_boxsize_is_an_open_axis(rng):
    """SciPy takes one too, but then measures wrongly, so it is given 0."""
    points = rng.random((200, 2)) * [5, 1] - [2, 0]
    trees = [[KDTree(points, boxsize=[-1, 1])] * 2, [cKDTree(points, boxsize=[0, 1])] * 2]
    compare(trees, lambda tree, _: tree.query(points + 0.3, 3))
    compare(trees, lambda tree, _: tree.query_pairs(0.3, p=1))


def test_a_line_is_pickled_as_a_line():
    tree = pickle.loads(pickle.dumps(KDTree([[0], [9]], boxsize=10)))
    assert (tree.m, tree.query([9.75])) == (1, (0.25, 0))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
def test_one_high_rank_holds_little_memory():
    script = """
import numpy, ninecell
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
points = numpy.random.default_rng(1).random((30_000, 2))
tree = ninecell.KDTree(points)
before = peak()
tree.query(points, [200])
print(peak() - before)
"""
    # In kilobytes. All 200 ranks would take 96,000.
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 10_000
