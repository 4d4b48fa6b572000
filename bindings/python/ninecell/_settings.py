"""The arguments that set up an index."""

from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arrays import Format, real, real_array, unsigned
from ._core import UnsupportedError
from ._shapes import Box, Sphere

Structure = Literal["auto", "grid", "hash", "tree", "hybrid"]


class Settings(TypedDict, total=False):
    """None stands for the default. `Index` explains each."""

    radius: float | None
    cell_size: float | None
    bounds: Box | None
    period: ArrayLike | None
    geographic: bool
    leaf_capacity: int | None
    max_depth: int | None
    looseness: float | None
    crowd_threshold: int | None
    id_limit: int | None


def choose_format(
    items: ArrayLike | Box | Sphere | None,
    dimensions: int | None,
    dtype: DTypeLike | None,
    geographic: bool,
) -> Format:
    """What is not given follows the items."""
    items = items.center if isinstance(items, Sphere) else items
    corners = [items.min, items.max] if isinstance(items, Box) else [items]
    arrays = [np.asarray([] if corner is None else corner) for corner in corners]
    shape = arrays[0].shape
    if dimensions is None:
        if shape in ((), (0,)):
            raise ValueError("give points of shape (n, 2) or (n, 3), or else `dimensions`")
        dimensions = shape[-1]
    if dimensions not in (2, 3):
        raise UnsupportedError(f"ninecell works in 2 or 3 dimensions, not {dimensions}")
    if dtype is None:
        in_floats = not geographic and all(array.dtype.type is np.float32 for array in arrays)
        dtype = np.float32 if in_floats else np.float64
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
    return Format(int(dimensions), np.dtype(dtype), geographic)


def plain_settings(settings: Settings, form: Format) -> dict[str, Any]:
    """The settings in built-in types, as the native module and a pickle take them."""
    given: dict[str, Any] = dict(settings)
    for name in given.keys() - Settings.__annotations__:
        raise TypeError(f"Index has no setting {name!r}")
    return {name: _plain(name, value, form) for name, value in given.items() if value is not None}


def _plain(name: str, value: Any, form: Format) -> Any:
    match name:
        case "bounds":
            corners = (value.min, value.max) if isinstance(value, Box) else value
            if len(corners) != 2:
                raise ValueError("bounds must be a Box of two corners: Box(min, max)")
            return [_per_axis(name, corner, form) for corner in corners]
        case "period":
            return _per_axis(name, value, form)
        case "geographic":
            return bool(value)
        case "radius" | "cell_size" | "looseness":
            return real(value, name)
        case _:
            # Past every limit, and still within what the native fields hold.
            return min(unsigned(value, name), 2**31 - 1)


def _per_axis(name: str, value: ArrayLike, form: Format) -> list[float]:
    array = real_array(value, np.float64)
    if array.shape not in ((), (form.dimensions,)):
        raise ValueError(f"{name} needs one number or {form.dimensions}, not shape {array.shape}")
    return [float(number) for number in np.broadcast_to(array, form.dimensions)]
