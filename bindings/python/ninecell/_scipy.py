"""SciPy's conventions for the arguments and results of `KDTree`."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Ids, real_array, threads

MATRIX_TYPES = ("dok_matrix", "coo_matrix", "dok_array", "coo_array", "dict", "ndarray")


def check_metric(p: float, eps: float = 0) -> None:
    if not p >= 1:
        raise ValueError(f"p must be from 1 to infinity, not {p}")
    if not eps >= 0:
        raise ValueError(f"eps must be 0 or more, not {eps}")


def workers(count: int | None) -> int:
    return 1 if count is None else threads(count)


def check_output_type(name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        raise ValueError(f"output_type must be one of {known}, not {name!r}")


def periodic_box(boxsize: ArrayLike, points: Floats) -> Floats:
    """The length of each axis; 0 or less for one that does not wrap."""
    box = np.broadcast_to(real_array(boxsize, np.float64), points.shape[1]).copy()
    outside = ((points < 0) | (points >= box)) & (box > 0)
    if outside.any():
        row = int(outside.any(axis=1).argmax())
        raise ValueError(f"row {row}: {points[row]} is outside the periodic box, [0, {box})")
    return box


def ranks(k: ArrayLike) -> tuple[Ids, bool]:
    """The ranks that `k` asks for, and whether its one answer needs no axis of its own."""
    if type(k) is int and k >= 1:
        return np.arange(1, k + 1), k == 1
    given = real_array(k, np.float64)
    whole = (given >= 1) & (given < 2**62) & (given == np.floor(given))
    if given.ndim > 1 or given.size == 0 or not whole.all():
        raise ValueError(f"k must be an integer of 1 or more, or a list of them, not {k!r}")
    return ranks(int(given)) if given.ndim == 0 else (given.astype(np.int64), False)


def radii(r: ArrayLike, ascending: bool) -> Floats:
    given = real_array(r, np.float64)
    if given.ndim > 1 or not (given >= 0).all():
        raise ValueError("r must be a number of 0 or more, or a one-dimensional array of them")
    flat = given.ravel()
    if ascending and (flat[1:] < flat[:-1]).any():
        raise ValueError("r must be non-decreasing unless the count is cumulative")
    return given


def weights(given: Any, n: int, other_n: int, same_tree: bool) -> tuple[Floats, Floats] | None:
    """The weights of the points of each tree, or None if neither has any."""
    if not isinstance(given, tuple):
        if given is not None and not same_tree:
            raise ValueError("for two different trees, weights must be a tuple of two")
        given = (given, given)
    first, second = given
    if first is None and second is None:
        return None
    return _weights(first, n), _weights(second, other_n)


def _weights(given: ArrayLike | None, n: int) -> Floats:
    array = np.ones(n) if given is None else real_array(given, np.float64)
    if array.shape != (n,):
        raise ValueError(f"expected {n} weights, not shape {array.shape}")
    return np.require(array, requirements=["C", "A"])


def matrix(pairs: Ids, distances: Floats, shape: tuple[int, int], output_type: str) -> Any:
    i, j = pairs.T
    if output_type == "dict":
        return dict(zip(zip(i.tolist(), j.tolist(), strict=True), distances.tolist(), strict=True))
    if output_type == "ndarray":
        fields = np.dtype([("i", np.intp), ("j", np.intp), ("v", np.float64)], align=True)
        records = np.empty(len(pairs), fields)
        records["i"], records["j"], records["v"] = i, j, distances
        return records
    sparse = importlib.import_module("scipy.sparse")
    make = sparse.coo_array if output_type.endswith("array") else sparse.coo_matrix
    entries = make((distances, (i, j)), shape=shape)
    return entries.todok() if output_type.startswith("dok") else entries
