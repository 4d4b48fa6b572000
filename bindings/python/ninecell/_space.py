"""The space of a Dask job: where its points lie for tiling, and how to index them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats
from ._index import Index

_EARTH_RADIUS = 6371008.8


@dataclass(frozen=True)
class Space:
    dtype: np.dtype[Any]
    period: tuple[float, ...] = ()
    """In the precision of `dtype`, and empty if no axis wraps."""
    geographic: bool = False

    @staticmethod
    def of(dimensions: int, in_floats: bool, period: ArrayLike | None, geographic: bool) -> "Space":
        """Refuses what an `Index` would."""
        dtype = np.dtype(np.float32 if in_floats and not geographic else np.float64)
        Index(dimensions=dimensions, dtype=dtype, period=period, geographic=geographic)
        lengths = np.broadcast_to(np.asarray(0 if period is None else period, dtype), dimensions)
        return Space(dtype, tuple(lengths.tolist()) if lengths.any() else (), bool(geographic))

    def index(self, points: Floats, radius: float = math.inf) -> Index:
        return Index(
            points,
            dtype=self.dtype,
            radius=radius if math.isfinite(radius) else None,
            period=self.period or None,
            geographic=self.geographic,
            id_limit=2**30,
        )

    def places(self, points: Floats) -> Floats:
        """Wrapped, or on the globe in metres, where no gap on an axis exceeds the distance."""
        exact = points.astype(np.float64)
        if self.geographic:
            lon, lat = np.radians(np.fmod(exact, 360)).T
            around = np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon)
            return _EARTH_RADIUS * np.column_stack([*around, np.sin(lat)])
        for axis in np.flatnonzero(self.period):
            exact[:, axis] %= self.period[axis]
        return exact

    def halo_width(self, radius: float | Floats) -> Floats:
        """More than two places in range can differ on one axis, given rounding and underflow."""
        limits = np.finfo(self.dtype)
        size = 4 * _EARTH_RADIUS if self.geographic else max(self.period, default=0)
        reach = np.asarray(radius, np.float64)
        return reach + 16 * float(limits.eps) * (reach + size) + 2 * math.sqrt(limits.tiny)
