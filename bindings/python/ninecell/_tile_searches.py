"""What a Dask job does with the points of one tile."""

import numpy as np
import pandas as pd

from ._arrays import Floats, Ids
from ._shapes import Sphere
from ._space import Space
from ._tiles import Tiles


def pairs(tile: pd.DataFrame, radius: float, space: Space) -> pd.DataFrame:
    """A pair across two tiles is found by the one with the lower number, which alone has both."""
    # In the order of the ids, the lesser row of a pair has the lesser id.
    tile = tile.sort_values("id", kind="stable")
    owned = tile["owned"].to_numpy()
    own_rows, halo_rows = np.flatnonzero(owned), np.flatnonzero(~owned)
    own, halo = (space.index(_coordinates(tile)[rows], radius) for rows in (own_rows, halo_rows))
    inside, inside_distances = own.pairs(radius, distances=True)
    across, across_distances = own.join(halo, radius, distances=True)
    across = np.sort(np.column_stack([own_rows[across[:, 0]], halo_rows[across[:, 1]]]))
    rows = np.concatenate([own_rows[inside], across])
    return _named(tile, tile, rows, np.concatenate([inside_distances, across_distances]))


def counts(tile: pd.DataFrame, radius: float, space: Space) -> pd.DataFrame:
    own = tile[tile["owned"].to_numpy()]
    with_itself = space.index(_coordinates(tile), radius).count(Sphere(_coordinates(own), radius))
    return pd.DataFrame({"id": own["id"].array, "neighbors": with_itself - 1})


def join(left: pd.DataFrame, right: pd.DataFrame, radius: float, space: Space) -> pd.DataFrame:
    first, second = (space.index(_coordinates(side), radius) for side in (left, right))
    return _named(left, right, *first.join(second, radius, distances=True))


# The nearest take three steps, with a shuffle between each and the next.


def send_queries(
    left: pd.DataFrame, right: pd.DataFrame, sample: Floats, k: int, tiles: Tiles, space: Space
) -> pd.DataFrame:
    """Copies each point of `left` to the tiles that could hold one of its `k` nearest.

    Any k points of the right bound their distance: those in the tile or, failing that, a sample.
    """
    points = _coordinates(left)
    known = _coordinates(right) if len(right) >= k else sample
    bounds = np.full(len(points), np.inf)
    if len(known) >= k:
        bounds[:] = space.index(known).nearest(points, k).distances[:, -1]
    rows, targets = tiles.reached(space.places(points), space.halo_width(bounds))
    copies = left.iloc[rows].drop(columns="owned").reset_index(drop=True)
    return copies.assign(bound=bounds[rows], home=left.index.to_numpy(np.int64)[rows], tile=targets)


def answer_queries(
    queries: pd.DataFrame, right: pd.DataFrame, k: int, space: Space
) -> pd.DataFrame:
    right = right.sort_values("id", kind="stable")  # so that ties go by id
    distances, ids = space.index(_coordinates(right)).nearest(_coordinates(queries), k)
    rows, ranks = np.nonzero(distances <= queries["bound"].to_numpy()[:, np.newaxis])
    found = _named(
        queries, right, np.column_stack([rows, ids[rows, ranks]]), distances[rows, ranks]
    )
    return found.assign(home=queries["home"].to_numpy()[rows])


def keep_nearest(answers: pd.DataFrame, k: int, without_itself: bool) -> pd.DataFrame:
    others = answers[(answers["a"] != answers["b"]).to_numpy()] if without_itself else answers
    in_order = others.reset_index(drop=True).sort_values(["a", "distance", "b"])
    return in_order.groupby("a", sort=False, observed=True).head(k).reset_index(drop=True)


def _coordinates(tile: pd.DataFrame) -> Floats:
    coordinates: Floats = tile[[axis for axis in "xyz" if axis in tile]].to_numpy()
    return coordinates


def _named(first: pd.DataFrame, second: pd.DataFrame, rows: Ids, distances: Floats) -> pd.DataFrame:
    a, b = first["id"].array[rows[:, 0]], second["id"].array[rows[:, 1]]
    return pd.DataFrame({"a": a, "b": b, "distance": distances})
