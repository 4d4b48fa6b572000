"""Turns what users pass into what the native module reads, or says why it cannot."""

import operator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._columns import in_axis_order

Floats = NDArray[np.floating[Any]]
Ids = NDArray[np.int64]
Keys = NDArray[np.uint32]

ALL_MASKS = 2**32 - 1


def real_array(values: ArrayLike, dtype: DTypeLike) -> Floats:
    array = np.asarray(values)
    if array.dtype == dtype:
        return array
    if array.dtype.kind not in "biufO":
        raise TypeError(f"expected real numbers, not {array.dtype}")
    # What overflows becomes infinite, and the index then names its row.
    with np.errstate(over="ignore"):
        return array.astype(dtype)


@dataclass(frozen=True)
class Format:
    """The dimensions and the precision of an index."""

    dimensions: int
    dtype: np.dtype[Any]
    geographic: bool = False

    def vectors(self, values: ArrayLike) -> Floats:
        """An array of shape (..., dimensions)."""
        array = real_array(in_axis_order(values, self.geographic), self.dtype)
        if array.shape == (0,):
            return array.reshape(0, self.dimensions)
        if array.shape[-1:] != (self.dimensions,):
            raise ValueError(
                f"expected {self.dimensions} coordinates on the last axis, not shape {array.shape}"
            )
        return array

    def table(self, vectors: Floats) -> Floats:
        """One vector a row. It is copied only if a row's coordinates are not side by side."""
        table = vectors.reshape(-1, self.dimensions)
        between_rows, within_row = table.strides
        if within_row == table.itemsize and between_rows % within_row == 0 and table.flags.aligned:
            return table
        return table.copy(order="C")


def real(value: float, name: str) -> float:
    if np.ndim(value) != 0 or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be one number, not {type(value).__name__}")
    return float(value)


def unsigned(value: int, name: str) -> int:
    number = operator.index(value)
    if not 0 <= number <= ALL_MASKS:
        raise ValueError(f"{name} must be from 0 to 2**32 - 1, not {number}")
    return number


def keys(values: ArrayLike, name: str) -> Keys:
    """Ids or masks, as a flat array."""
    array = np.asarray(values)
    if array.size > 0 and array.dtype != np.uint32:
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must be integers of up to 32 bits, not {array.dtype}")
        unsigned(array.min(), name)
        unsigned(array.max(), name)
    return np.require(array.ravel(), np.uint32, ["C", "A"])


def ids_for(count: int, values: ArrayLike) -> Keys:
    ids = keys(values, "ids")
    if len(ids) != count:
        raise ValueError(f"there are {len(ids)} ids for {count} items")
    return ids


def masks_for(count: int, values: ArrayLike) -> Keys:
    """One mask may stand for all."""
    masks = keys(values, "masks")
    if np.ndim(values) == 0:
        return masks.repeat(count)
    if len(masks) != count:
        raise ValueError(f"there are {len(masks)} masks for {count} items")
    return masks


def threads(workers: int) -> int:
    """The native module takes 0 for all cores."""
    count = operator.index(workers)
    if count == -1:
        return 0
    if count < 1:
        raise ValueError(f"workers must be positive, or -1 for all cores, not {count}")
    return min(count, ALL_MASKS)
