"""Cuts space into tiles that hold about equally many points."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ._arrays import Floats, Ids


@dataclass(frozen=True)
class _Cut:
    """A point on the cut belongs to `high`. A side is another cut, or a tile's number."""

    axis: int
    at: float
    low: "_Cut | int"
    high: "_Cut | int"


class Tiles:
    """Up to `wanted` boxes that cover all of space, balanced on a weighted sample."""

    def __init__(
        self, sample: Floats, weights: Floats, wanted: int, period: tuple[float, ...] = ()
    ) -> None:
        self._period = period
        self.count = 0
        self._root = self._divide(sample.astype(np.float64), weights, wanted)

    def owners(self, points: Floats) -> Ids:
        """The tile that each point is in."""
        owners = np.empty(len(points), np.int64)
        widths = np.zeros(len(points))
        for tile, rows in enumerate(_descend(self._root, points, np.arange(len(points)), widths)):
            owners[rows] = tile
        return owners

    def reached(self, points: Floats, halo_width: float | Floats) -> tuple[Ids, Ids]:
        """Each row with each tile that it is in, or nearer to than its width on every axis."""
        sources, widths = np.arange(len(points)), np.broadcast_to(halo_width, len(points))
        for axis in np.flatnonzero(self._period):
            # A point near a face also acts from its image beyond the opposite one.
            length, at = self._period[axis], points[:, axis]
            near = [np.flatnonzero(gap <= widths[sources]) for gap in (at, length - at)]
            step = length * np.eye(points.shape[1])[axis]
            points = np.concatenate([points, points[near[0]] + step, points[near[1]] - step])
            sources = np.concatenate([sources, sources[near[0]], sources[near[1]]])
        found = _descend(self._root, points, np.arange(len(points)), widths[sources])
        by_tile = [np.unique(sources[rows]) if self._period else rows for rows in found]
        tiles = np.repeat(np.arange(self.count), [len(rows) for rows in by_tile])
        return np.concatenate(by_tile), tiles

    def _divide(self, sample: Floats, weights: Floats, wanted: int) -> _Cut | int:
        found = _best_cut(sample, weights, (wanted // 2) / wanted) if wanted > 1 else None
        if found is None:
            self.count += 1
            return self.count - 1
        axis, at = found
        below = sample[:, axis] < at
        # Points that share a coordinate can keep a cut from the share that was asked for.
        low_tiles = min(max(round(wanted * weights[below].sum() / weights.sum()), 1), wanted - 1)
        low = self._divide(sample[below], weights[below], low_tiles)
        high = self._divide(sample[~below], weights[~below], wanted - low_tiles)
        return _Cut(axis, at, low, high)


def _best_cut(sample: Floats, weights: Floats, share: float) -> tuple[int, float] | None:
    """Across the widest axis, which keeps halos small. None if all the points coincide."""
    if len(sample) == 0:
        return None
    # Quantiles, so that an outlier does not choose the axis.
    low, high = np.quantile(sample, [0.1, 0.9], axis=0)
    for axis in np.argsort(low - high):
        values, places = np.unique(sample[:, axis], return_inverse=True)
        if len(values) > 1:
            below = np.cumsum(np.bincount(places, weights))[:-1]
            return int(axis), float(values[1:][np.abs(below - share * weights.sum()).argmin()])
    return None


def _descend(node: _Cut | int, points: Floats, rows: Ids, widths: Floats) -> Iterator[Ids]:
    if isinstance(node, int):
        yield rows
        return
    offsets = points[rows, node.axis] - node.at
    yield from _descend(node.low, points, rows[offsets < widths[rows]], widths)
    yield from _descend(node.high, points, rows[offsets >= -widths[rows]], widths)
