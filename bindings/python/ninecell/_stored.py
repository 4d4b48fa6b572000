"""The pickled form of an index: a version, and only built-in types, so that it keeps opening."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1

State = dict[str, Any]
StoredArray = tuple[str, tuple[int, ...], bytes]


def versioned(**fields: Any) -> State:
    return {"version": VERSION, **fields}


def check_version(state: State) -> None:
    if state["version"] > VERSION:
        raise ValueError(
            f"this pickle has format {state['version']}, and this ninecell reads up to {VERSION}"
        )


def dump_array(array: NDArray[Any]) -> StoredArray:
    return array.dtype.str, array.shape, array.tobytes()


def load_array(stored: StoredArray) -> NDArray[Any]:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape)
