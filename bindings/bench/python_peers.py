"""Times Python beside SciPy and pykdtree: one thread, a million points, the build included."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import ninecell
import numpy as np
from numpy.typing import NDArray
from pykdtree.kdtree import KDTree as PyKDTree
from scipy.spatial import cKDTree

COUNT = 1_000_000
ROUNDS = 5

Points = NDArray[np.floating[Any]]
Contenders = dict[str, Callable[[], Any]]


def race(name: str, ours: Callable[[], Any], peers: Contenders, agree: Callable[..., bool]) -> None:
    """Interleaves them and compares medians, against the peer's fastest setting."""
    contenders = {"ninecell": ours, **peers}
    times: dict[str, list[float]] = {label: [] for label in contenders}
    answers = {}
    for _ in range(ROUNDS):
        for label, call in contenders.items():
            start = time.perf_counter()
            answer = call()
            times[label].append(1000 * (time.perf_counter() - start))
            answers[label] = answer
    for label in peers:
        if not agree(answers["ninecell"], answers[label]):
            raise SystemExit(f"{name}: the answer differs from that of {label}")
    medians = {label: statistics.median(samples) for label, samples in times.items()}
    best = min(peers, key=medians.__getitem__)
    mine, theirs = medians["ninecell"], medians[best]
    first = times[best][0] / times["ninecell"][0]
    print(
        f"{name:28} {mine:5.0f} ms  {best:18} {theirs:5.0f} ms  {theirs / mine:4.1f}x"
        f"  (first call {first:.1f}x)",
        flush=True,
    )


def same_pairs(ours: NDArray[np.intp], theirs: NDArray[np.intp]) -> bool:
    first, second = (np.sort(pairs[:, 0] * COUNT + pairs[:, 1]) for pairs in (ours, theirs))
    return np.array_equal(first, second)


def same_neighbors(ours: Any, theirs: Any) -> bool:
    """Ties may go either way, so a few indices may differ."""
    same_ids = np.mean(ours[1].ravel() == theirs[1].ravel())
    return bool(np.allclose(ours[0].ravel(), theirs[0].ravel(), rtol=1e-5) and same_ids > 0.9999)


def race_pairs(points: Points, radius: float) -> None:
    def with_scipy(leafsize: int) -> Any:
        # Unbalanced and not compacted, it builds twice as fast and is no slower to ask.
        tree = cKDTree(points, leafsize, compact_nodes=False, balanced_tree=False)
        return tree.query_pairs(radius, output_type="ndarray")

    race(
        f"query_pairs {points.shape[1]}D r={radius}",
        lambda: ninecell.KDTree(points).query_pairs(radius, output_type="ndarray"),
        {f"SciPy, leaf {size}": partial(with_scipy, size) for size in (8, 16)},
        same_pairs,
    )


def in_spatial_order(queries: Points) -> Points:
    """Along a Z curve, which is pykdtree's best case. Both get it, and it is not timed."""
    dimensions = queries.shape[1]
    cells = (queries / queries.max() * 1023).astype(np.int64)
    keys = np.zeros(len(queries), np.int64)
    for bit in range(10):
        for axis in range(dimensions):
            keys |= (cells[:, axis] >> bit & 1) << (bit * dimensions + axis)
    return queries[np.argsort(keys)]


def race_nearest(points: Points, queries: Points, k: int) -> None:
    def with_pykdtree(leafsize: int) -> Any:
        return PyKDTree(points, leafsize).query(queries, k)

    def with_ninecell() -> Any:
        if points.dtype == np.float32:
            return ninecell.Index(points).nearest(queries, k)
        return ninecell.KDTree(points).query(queries, k)

    race(
        f"nearest {points.shape[1]}D k={k} {points.dtype}",
        with_ninecell,
        {f"pykdtree, leaf {size}": partial(with_pykdtree, size) for size in (16, 32)},
        same_neighbors,
    )


def main() -> None:
    print(*(f"{name} {version(name)}" for name in ("numpy", "scipy", "pykdtree")), sep=", ")
    random = np.random.default_rng(1)
    # About 3 neighbours within 10 in both.
    flat, flat_queries = random.random((2, COUNT, 2)) * 10_000
    solid, solid_queries = random.random((2, COUNT, 3)) * 1100
    flat_queries, solid_queries = in_spatial_order(flat_queries), in_spatial_order(solid_queries)
    race_pairs(flat, 10)
    race_pairs(solid, 10)
    race_nearest(flat, flat_queries, 1)
    race_nearest(flat.astype(np.float32), flat_queries.astype(np.float32), 10)
    race_nearest(solid, solid_queries, 1)


if __name__ == "__main__":
    main()
