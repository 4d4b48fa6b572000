"""Times the analyses beside the tools that their users have now, on one thread.

Usage: simulation_peers.py [WORKLOAD...]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import ninecell
import numpy as np
from scipy.spatial import cKDTree

# These have no types for mypy to read.
ase, freud, matscipy, shapely, cluster, neighbors = map(
    import_module,
    ["ase", "freud", "matscipy.neighbours", "shapely", "sklearn.cluster", "sklearn.neighbors"],
)

Call = Callable[[], Any]
random = np.random.default_rng(1)


def race(
    name: str, ours: Call, peers: dict[str, Call], agree: Callable[..., Any], rounds: int = 3
) -> None:
    """Takes turns, and compares each one's least time."""
    contenders = {"ninecell": ours, **peers}
    least = dict.fromkeys(contenders, np.inf)
    answers: dict[str, Any] = {}
    for _ in range(rounds):
        for label, call in contenders.items():
            answers[label] = None
            start = time.perf_counter()
            answers[label] = call()
            least[label] = min(least[label], 1000 * (time.perf_counter() - start))
    for label in peers:
        if not agree(answers["ninecell"], answers[label]):
            raise SystemExit(f"{name}: the answer differs from that of {label}")
        ratio = least[label] / least["ninecell"]
        print(
            f"{name:40} {least['ninecell']:7.1f} ms  {label:18} {least[label]:7.1f} ms"
            f"  {ratio:6.2f}x",
            flush=True,
        )


def cloud(count: int, dimensions: int, neighbors_each: float) -> tuple[Any, float]:
    """Even points in the unit square or cube, and the radius at which each has so many others."""
    ball = np.pi if dimensions == 2 else 4 / 3 * np.pi
    return random.random((count, dimensions)), (neighbors_each / count / ball) ** (1 / dimensions)


def distances() -> None:
    """The peer is the same call without them, so 0.71 means 1.4 times as long."""
    for count in 100_000, 1_000_000:
        for dimensions, each in (2, 3), (3, 3), (2, 30), (3, 30):
            points, radius = cloud(count, dimensions, each)
            index = ninecell.Index(points, radius=radius)
            scene = f"{count:,} {dimensions}D, {each} each"
            race(
                f"pairs {scene}",
                partial(index.pairs, radius, distances=True),
                {"no distances": partial(index.pairs, radius)},
                lambda ours, plain: np.array_equal(ours[0], plain),
                rounds=9,
            )
            for order in "id", "place":
                lists = partial(index.neighbors, radius, rows_by_id=order == "id")
                race(
                    f"lists by {order} {scene}",
                    partial(lists, distances=True),
                    {"no distances": lists},
                    lambda ours, plain: np.array_equal(ours.ids, plain.ids),
                )


def silicon(slant: float) -> tuple[Any, Any]:
    """32,768 atoms of warm diamond silicon, in a cell whose second vector leans by `slant`."""
    faces = np.array([[0, 0, 0], [0, 2, 2], [2, 0, 2], [2, 2, 0]]) / 4
    corners = np.indices((16, 16, 16)).reshape(3, -1).T
    fractions = (corners[:, None] + np.concatenate([faces, faces + 0.25])).reshape(-1, 3) / 16
    cell = 16 * 5.43 * np.array([[1, 0, 0], [slant, 1, 0], [0, 0, 1]])
    return (fractions + 0.01) @ cell + random.normal(0, 0.05, fractions.shape), cell


def same_entries(ours: Any, theirs: Any) -> bool:
    """freud works in float32, so a pair within its rounding of the cutoff may differ."""
    return bool(np.allclose([len(ours[2]), ours[2].sum()], [len(theirs[2]), theirs[2].sum()], 1e-4))


def race_lattice(name: str, positions: Any, cell: Any, cutoff: float) -> None:
    box = freud.Box.from_matrix(cell.T)

    def with_freud() -> Any:
        """It gives no shifts, so it does less."""
        wrapped = box.wrap(positions)
        query = freud.locality.AABBQuery(box, wrapped)
        found = query.query(wrapped, {"r_max": cutoff, "exclude_ii": True}).toNeighborList()
        return found.query_point_indices, found.point_indices, found.distances.astype(np.float64)

    atoms = ase.Atoms(positions=positions, cell=cell, pbc=True)
    race(
        f"{name}, cutoff {cutoff}",
        partial(ninecell.neighbor_list, "ijdDS", positions, cutoff, cell, True),
        {"matscipy": partial(matscipy.neighbour_list, "ijdDS", atoms, cutoff), "freud": with_freud},
        same_entries,
    )


def lattice() -> None:
    freud.parallel.set_num_threads(1)
    race_lattice("silicon", *silicon(0), 5.0)
    race_lattice("slanted silicon", *silicon(0.4), 6.0)
    race_lattice("liquid", random.random((32_768, 3)) * 70, 70 * np.eye(3), 5.0)


def skin() -> None:
    """No atom moves half the skin, so the first step's search serves all thirty."""
    start, cell = silicon(0)
    steps = start + random.normal(0, 0.005, (30, *start.shape)).cumsum(axis=0)

    def kept() -> Any:
        search = ninecell.NeighborList(5, skin=0.4)
        return [len(search.update(at, cell, True)[0]) for at in steps]

    def fresh() -> Any:
        return [len(ninecell.neighbor_list("ijdDS", at, 5, cell, True)[0]) for at in steps]

    race("30 steps with a skin", kept, {"30 fresh lists": fresh}, np.array_equal)


def race_clusters(points: Any, radius: float, least: int) -> None:
    def agree(ours: Any, theirs: Any) -> bool:
        """scikit-learn gives a border point to the first cluster that reaches it."""
        cores = theirs.core_sample_indices_
        same_noise = np.array_equal(ours < 0, theirs.labels_ < 0)
        return same_noise and np.array_equal(ours[cores], theirs.labels_[cores])

    race(
        f"clusters {len(points):,} {points.shape[1]}D, min {least}",
        lambda: ninecell.Index(points, radius=radius).clusters(radius, least),
        {"scikit-learn": lambda: cluster.DBSCAN(radius, min_samples=least).fit(points)},
        agree,
        rounds=2,
    )


def clusters() -> None:
    race_clusters(*cloud(200_000, 2, 4), 1)
    race_clusters(*cloud(200_000, 2, 10), 10)
    race_clusters(*cloud(200_000, 3, 2), 1)
    race_clusters(*cloud(200_000, 3, 30), 30)


def race_histogram(points: Any, radius: float, bins: int) -> None:
    radii = np.linspace(0, radius, bins + 1)[1:]

    def count(tree: Any) -> Any:
        return tree.count_neighbors(tree, radii, cumulative=False)

    race(
        f"histogram {len(points):,} {points.shape[1]}D, {bins} bins",
        lambda: count(ninecell.KDTree(points)),
        {"SciPy": lambda: count(cKDTree(points, balanced_tree=False))},
        np.array_equal,
        rounds=2,
    )


def histogram() -> None:
    race_histogram(*cloud(100_000, 3, 100), 300)
    race_histogram(*cloud(100_000, 2, 300), 20)
    race_histogram(cloud(10_000, 3, 1)[0], 1, 300)


def graph() -> None:
    points = cloud(200_000, 3, 1)[0]
    race(
        "nearest graph 200,000 3D, k=10",
        lambda: ninecell.Index(points).nearest_neighbors(10).to_sparse(),
        {
            "scikit-learn": lambda: neighbors.KNeighborsTransformer(n_neighbors=10).fit_transform(
                points
            )
        },
        lambda ours, theirs: np.array_equal(ours.indices, theirs.indices),
        rounds=2,
    )


def race_polygons(side: int, vertices: int) -> None:
    """A million points, and a square of islands whose coasts are rough at every scale."""
    points = random.random((1_000_000, 2)) * side
    angles = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    outlines = []
    for corner in np.ndindex(side, side):
        waves = np.arange(vertices // 2 + 1).clip(2) ** -1.25
        coast = np.fft.irfft(waves * np.exp(2j * np.pi * random.random(len(waves))), vertices)
        radii = 0.5 + 0.2 * coast / np.abs(coast).max()
        outlines.append(np.add(corner, 0.5) + (radii * [np.cos(angles), np.sin(angles)]).T)
    polygons = [shapely.Polygon(outline) for outline in outlines]
    as_objects = shapely.points(points)

    def with_tree() -> Any:
        return shapely.STRtree(as_objects).query(polygons, "intersects")[::-1].T

    def with_arrays() -> Any:
        """Sorted by x, so that each polygon looks only at the points in its box."""
        order = np.argsort(points[:, 0])
        x, y = points[order].T.copy()
        found = []
        for number, outline in enumerate(outlines):
            polygon = shapely.Polygon(outline)
            left, bottom, right, top = polygon.bounds
            first, last = np.searchsorted(x, [left, right])
            rows = first + np.flatnonzero((y[first:last] >= bottom) & (y[first:last] <= top))
            shapely.prepare(polygon)
            ids = order[rows[shapely.intersects_xy(polygon, x[rows], y[rows])]]
            found.append(np.column_stack([ids, np.full(len(ids), number)]))
        return np.concatenate(found)

    race(
        f"{side**2:,} polygons of {vertices:,} vertices",
        lambda: ninecell.Index(points).points_in_polygons(polygons),
        {"Shapely, STRtree": with_tree, "Shapely, xy": with_arrays},
        lambda *both: np.array_equal(*(np.sort(rows @ [side**2, 1]) for rows in both)),
        rounds=2,
    )


def polygons() -> None:
    race_polygons(14, 1000)
    race_polygons(50, 100)


def single_calls() -> None:
    points, radius = cloud(100_000, 3, 10)
    queries = list(random.random((1000, 3)))
    calls: dict[str, Callable[[Any, Any], Any]] = {
        "query": lambda tree, at: tree.query(at)[1],
        "query, k=10": lambda tree, at: tree.query(at, 10)[1].sum(),
        "query, p=1": lambda tree, at: tree.query(at, p=1)[1],
        "query_ball_point": lambda tree, at: sum(tree.query_ball_point(at, radius)),
        "return_length": lambda tree, at: tree.query_ball_point(at, radius, return_length=True),
    }

    def ask_each(call: Callable[[Any, Any], Any], tree: Any) -> Call:
        return lambda: [call(tree, at) for at in queries]

    ours, theirs = ninecell.KDTree(points), cKDTree(points)
    for name, call in calls.items():
        peers = {"SciPy": ask_each(call, theirs)}
        race(f"1,000 calls of {name}", ask_each(call, ours), peers, np.array_equal, rounds=7)


WORKLOADS = [distances, lattice, skin, clusters, histogram, graph, polygons, single_calls]

if __name__ == "__main__":
    by_name = {workload.__name__: workload for workload in WORKLOADS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        raise SystemExit(f"there is no workload {unknown.pop()}; there are {', '.join(by_name)}")
    for chosen in sys.argv[1:] or by_name:
        by_name[chosen]()
