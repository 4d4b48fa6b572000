from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.floating[Any]]
_Ids = NDArray[np.int64]
_Keys = NDArray[np.uint32]
_Rows = tuple[_Ids, _Ids, Any, Any]
_Items = tuple[_Floats, _Floats | None, _Floats | None]
_Norm = tuple[float, _Floats, _Floats]

VERSION: str

class UnsupportedError(NotImplementedError, ValueError): ...

class Filters:
    def __init__(
        self,
        mask: int,
        all: int,
        none: int,
        other_mask: int,
        other_all: int,
        other_none: int,
        ignore: int,
        skips_starting_overlaps: bool,
        filter: Any,
        /,
    ) -> None: ...

class Index:
    def __init__(
        self, dimensions: int, in_floats: bool, structure: str, settings: dict[str, Any], /
    ) -> None: ...
    def assign(
        self, items: _Items, ids: _Keys | None, masks: _Keys | None, workers: int, /
    ) -> None: ...
    def move(
        self, items: _Items, ids: _Keys | None, masks: _Keys | None, workers: int, /
    ) -> None: ...
    def insert(self, items: _Items, ids: _Keys, masks: _Keys, workers: int, /) -> None: ...
    def clone(self) -> Index: ...
    def copy_from(self, other: Index, /) -> None: ...
    def checksum(self) -> int: ...
    def describe(self) -> tuple[int, bool, bool, str]: ...
    def to_bytes(self) -> bytes: ...
    def to_file(self, path: str, /) -> None: ...
    @staticmethod
    def from_bytes(saved: bytes, /) -> Index: ...
    @staticmethod
    def from_file(path: str, /) -> Index: ...
    def remove(self, ids: _Keys, /) -> None: ...
    def set_masks(self, ids: _Keys, masks: _Keys, /) -> None: ...
    def set_usual_radius(self, radius: float, /) -> None: ...
    def clear(self) -> None: ...
    def size(self) -> int: ...
    def contains(self, id: int, /) -> bool: ...
    def validate(self) -> None: ...
    def items(self, ids: _Keys | None, /) -> tuple[_Ids, _Floats, _Floats, _Keys, _Floats]: ...
    def stats(self) -> dict[str, Any]: ...
    def svg(
        self,
        kind: str,
        query: _Floats | None,
        view: _Floats | None,
        along: int,
        width: int,
        title: str,
        clusters: NDArray[np.int32] | None,
        /,
    ) -> str: ...
    def query(
        self,
        kind: str,
        regions: _Floats,
        filters: Filters,
        sorted: bool,
        with_distances: bool,
        workers: int,
        /,
    ) -> _Rows: ...
    def count(self, kind: str, regions: _Floats, filters: Filters, workers: int, /) -> _Ids: ...
    def any(
        self, kind: str, regions: _Floats, filters: Filters, workers: int, /
    ) -> NDArray[np.bool_]: ...
    def nearest(
        self,
        at: _Floats,
        k: int,
        max_distance: float,
        filters: Filters,
        missing_id: int,
        workers: int,
        /,
    ) -> tuple[_Floats, _Ids]: ...
    def first_hit(
        self, sweeps: _Floats, filters: Filters, workers: int, /
    ) -> tuple[_Floats, _Ids]: ...
    def all_hits(self, sweeps: _Floats, filters: Filters, workers: int, /) -> _Rows: ...
    def neighbors(
        self,
        radius: float,
        filters: Filters,
        sorted: bool,
        by_id: bool,
        with_distances: bool,
        workers: int,
        /,
    ) -> _Rows: ...
    def pairs(
        self,
        other: Index | None,
        radius: float,
        filters: Filters,
        sorted: bool,
        with_distances: bool,
        workers: int,
        /,
    ) -> tuple[_Ids, Any]: ...
    def count_pairs(
        self, other: Index | None, radius: float, filters: Filters, workers: int, /
    ) -> int: ...
    def normals(self, sweeps: _Floats, ids: _Ids, /) -> _Floats: ...
    def nearest_neighbors(
        self, k: int, max_distance: float, mask: int, workers: int, /
    ) -> _Rows: ...
    def clusters(self, radius: float, min_points: int, mask: int, workers: int, /) -> _Ids: ...
    def histogram(
        self, other: Index | None, edges: _Floats, mask: int, other_mask: int, workers: int, /
    ) -> _Ids: ...
    def points_in_polygons(
        self,
        vertices: _Floats,
        outline_ends: _Keys,
        polygon_ends: _Keys,
        mask: int,
        workers: int,
        /,
    ) -> _Ids: ...

class NeighborList:
    def update(
        self,
        letters: str,
        positions: _Floats,
        cell: _Floats,
        periodic: list[bool],
        cutoff: float,
        radii: _Floats | None,
        skin: float,
        half: bool,
        workers: int,
        /,
    ) -> tuple[Any, ...]: ...
    def searches(self) -> int: ...

class Interest:
    def __init__(self, index: Index, /) -> None: ...
    def watch(
        self,
        observer: int,
        radius: float,
        leave_radius: float,
        mask: int,
        max_visible: int,
        all: int,
        none: int,
        swap_margin: float,
        /,
    ) -> None: ...
    def unwatch(self, observer: int, /) -> None: ...
    def update(self, removed: _Keys, filter: Any, workers: int, /) -> tuple[_Ids, _Ids]: ...
    def visible(self, observer: int, /) -> _Ids: ...
    def observers_of(self, item: int, /) -> _Ids: ...
    def set_range(self, item: int, range: float | None, /) -> None: ...
    def remove(self, item: int, /) -> None: ...
    def copy_from(self, other: Interest, /) -> None: ...

class Contacts:
    def __init__(self, index: Index, radius: float, /) -> None: ...
    def set_meeting(self, a: int, b: int, meet: bool, /) -> None: ...
    def update(self, workers: int, /) -> tuple[_Ids, _Ids]: ...
    def pairs(self) -> _Ids: ...
    def size(self) -> int: ...
    def copy_from(self, other: Contacts, /) -> None: ...

def ranked_nearest(
    tree: Index, at: _Floats, ranks: _Ids, bound: float, norm: _Norm | None, workers: int, /
) -> tuple[_Floats, _Ids]: ...
def in_balls(
    tree: Index,
    at: _Floats,
    radii: _Floats,
    sorted: bool,
    only_lengths: bool,
    norm: _Norm | None,
    workers: int,
    /,
) -> Any: ...
def pairs_in_norm(
    tree: Index, other: Index | None, points: _Floats, radius: float, norm: _Norm, /
) -> tuple[_Ids, _Floats]: ...
def weigh_pairs(
    tree: Index,
    other: Index | None,
    points: _Floats,
    radii: _Floats,
    norm: _Norm,
    weights: tuple[_Floats, _Floats] | None,
    /,
) -> _Floats: ...
