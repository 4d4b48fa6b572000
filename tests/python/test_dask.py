"""`ninecell.dask` against one index of all the points, on two worker processes."""

import os
import signal

import dask
import dask.array as da
import dask.dataframe as dd
import ninecell.dask as nd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, get_worker
from ninecell import Index
from ninecell._tiles import Tiles
from numpy.testing import assert_array_equal


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def skewed(rng):
    crowd = rng.normal(50, 0.5, (3000, 2))
    return np.concatenate([crowd, np.full((200, 2), 50), rng.random((800, 2)) * 1e4])


SCENES = {
    "uniform": (lambda rng: rng.random((4000, 3), np.float32), 0.06),
    "skewed": (skewed, 0.05),
    "points on the cuts": (lambda rng: rng.integers(0, 30, (2000, 2)) / 10, 0.1),
    "tiles within the radius": (lambda rng: rng.random((200, 2)), 0.7),
    "one place": (lambda rng: np.ones((50, 2)), 0),
}


def assert_pairs(found, expected):
    found = found.sort_values(["a", "b"])
    assert_array_equal(found[["a", "b"]], expected[0])
    assert_array_equal(found["distance"].to_numpy(), expected[1], strict=True)


@pytest.mark.parametrize("scene", SCENES)
def test_answers_equal_a_single_index(client, scene, rng):
    make, radius = SCENES[scene]
    points = make(rng)
    others = points[::3] + points.dtype.type(radius / 2)
    index, array = Index(points), da.from_array(points, (len(points) // 3 + 1, 1))
    pairs, counts, joined = dask.compute(
        nd.pairs(array, radius, tiles=7),
        nd.neighbor_counts(array, radius, tiles=5),
        nd.join(array, da.from_array(others), radius),
    )
    assert_pairs(pairs, index.pairs(radius, distances=True, sorted=True))
    assert_array_equal(counts.sort_values("id")["id"], np.arange(len(points)))
    assert_array_equal(counts.sort_values("id")["neighbors"], index.neighbors(radius).counts)
    assert_pairs(joined, index.join(Index(others), radius, distances=True, sorted=True))


def test_skewed_data_is_spread_evenly_and_stays_partitioned(client, rng):
    # The partitions differ in size, and each covers only a part of space.
    array = da.from_array(skewed(rng), ((3000, 0, 200, 800), 2))
    sizes = nd.neighbor_counts(array, 0.05, tiles=8).map_partitions(len).compute()
    assert len(sizes) == 8
    assert sizes.max() < 1.5 * 4000 / 8


def test_a_dataframe_with_names(client, airports):
    frame = dd.from_pandas(airports, npartitions=4)
    named = nd.pairs(frame, 0.1001, columns=["lon", "lat"], id_column="icao").compute()
    rows = Index(airports[["lon", "lat"]]).pairs(0.1001)
    expected = {tuple(sorted(pair)) for pair in airports.icao.to_numpy()[rows]}
    assert len(named) == 7943
    assert set(zip(named.a, named.b, strict=True)) == expected


def test_rows_are_numbered_across_files_and_filters(client, rng, tmp_path):
    table = pd.DataFrame(rng.random((900, 3)), columns=["u", "v", "keep"])
    for part in range(3):
        table[300 * part : 300 * (part + 1)].to_csv(tmp_path / f"{part}.csv", index=False)
    frame = dd.read_csv(tmp_path / "*.csv", float_precision="round_trip")
    found = nd.pairs(frame[frame.keep > 0.5], 0.05, columns=["u", "v"])
    index = Index(table[table.keep > 0.5][["u", "v"]])
    assert_pairs(found.compute(), index.pairs(0.05, distances=True, sorted=True))


@pytest.mark.parametrize(("size", "tiles"), [(0, None), (1, 4), (100, 1), (100, None)])
def test_one_partition_without_a_cluster(size, tiles, rng):
    points = rng.random((size, 2))
    with dask.config.set(scheduler="sync"):
        found = nd.pairs(da.from_array(points, -1), 0.2, tiles=tiles).compute()
    assert_pairs(found, Index(points).pairs(0.2, distances=True, sorted=True))


def test_refusals(client):
    array = da.from_array(np.array([[0, 0], [1, 1], [2, np.nan]]), (2, 2))
    with pytest.raises(ValueError, match=r"partition 1, row 0: .*NaN"):
        nd.pairs(array, 1)
    with pytest.raises(ValueError, match="radius"):
        nd.pairs(array, -1)
    with pytest.raises(ValueError, match="2 or 3"):
        nd.pairs(da.zeros((5, 4)), 1)
    with pytest.raises(ValueError, match="2 and 3 dimensions"):
        nd.join(array, da.zeros((5, 3)), 1)
    with pytest.raises(TypeError, match="Dask array"):
        nd.pairs(np.zeros((5, 2)), 1)


def test_a_halo_is_only_as_thick_as_its_reach(rng):
    points = rng.random((20_000, 2))
    tiles = Tiles(points, np.ones(len(points)), 4)
    # Two cuts of length 1, each with a strip of width 0.01 on either side.
    assert len(tiles.reached(points, 0.01)[0]) / len(points) == pytest.approx(1.04, abs=0.005)


def test_a_worker_is_killed_midway(client, rng, tmp_path):
    def die_at_the_third_tile(part):
        worker = get_worker()
        worker.tiles_done = getattr(worker, "tiles_done", 0) + 1
        if worker.tiles_done == 3:
            try:
                (tmp_path / "killed").touch(exist_ok=False)
            except FileExistsError:
                return part
            os.kill(os.getpid(), signal.SIGKILL)
        return part

    points = skewed(rng)
    before = set(client.run(os.getpid).values())
    pairs = nd.pairs(da.from_array(points, (500, 2)), 0.05, tiles=12)
    found = pairs.map_partitions(die_at_the_third_tile, meta=pairs).compute()
    assert_pairs(found, Index(points).pairs(0.05, distances=True, sorted=True))
    assert (tmp_path / "killed").exists()
    client.wait_for_workers(2, timeout=120)
    assert len(before - set(client.run(os.getpid).values())) == 1


def without_a_cluster():
    return dask.config.set({"scheduler": "sync", "dataframe.shuffle.method": "tasks"})


def on_the_globe(rng):
    """Around a pole and across the antimeridian."""
    polar = rng.uniform([-180, 89], [180, 90], (600, 2))
    return np.concatenate([polar, rng.uniform([179, -1], [181, 1], (600, 2)), [[0, 90], [77, 90]]])


SPACES = {
    "periodic": (lambda rng: rng.uniform(-1, 2, (1500, 3)), 0.1, {"period": [1, 0, 0.7]}),
    "periodic floats": (
        lambda rng: np.float32(rng.integers(-9, 9, (300, 2)) / 10),
        0.1,
        {"period": 0.7},
    ),
    "beyond half the period": (lambda rng: rng.random((100, 2)), 0.6, {"period": 1}),
    "geographic": (on_the_globe, 15e3, {"geographic": True}),
    "plain": (lambda rng: skewed(rng)[::3], 0.05, {}),
}


def assert_nearest(found, ids, distances):
    found = found.sort_values(["a", "distance", "b"])
    assert_array_equal(found["a"], np.arange(len(ids)).repeat(ids.shape[1]))
    assert_array_equal(found["b"], ids.ravel())
    assert_array_equal(found["distance"].to_numpy(), distances.ravel(), strict=True)


@pytest.mark.parametrize("space", SPACES)
def test_spaces_and_the_nearest_equal_a_single_index(client, space, rng):
    make, radius, settings = SPACES[space]
    points, others = make(rng), make(rng)[::7]
    index, other = Index(points, **settings), Index(others, **settings)
    array, second = da.from_array(points, (len(points) // 2, -1)), da.from_array(others)
    pairs, counts, joined, nearest, graph = dask.compute(
        nd.pairs(array, radius, tiles=5, **settings),
        nd.neighbor_counts(array, radius, tiles=4, **settings),
        nd.join(array, second, radius, **settings),
        nd.nearest(array, second, 3, tiles=4, **settings),
        nd.nearest_neighbors(array, 4, tiles=5, **settings),
    )
    assert_pairs(pairs, index.pairs(radius, distances=True, sorted=True))
    assert_array_equal(counts.sort_values("id")["neighbors"], index.neighbors(radius).counts)
    assert_pairs(joined, index.join(other, radius, distances=True, sorted=True))
    assert_nearest(nearest, *other.nearest(points, 3)[::-1])
    rows = index.nearest_neighbors(4)
    assert_nearest(graph, rows.ids.reshape(-1, 4), rows.distances)


@pytest.mark.parametrize(("size", "k"), [(0, 1), (2, 5), (300, 2)])
def test_the_nearest_lie_in_other_tiles_or_are_too_few(size, k, rng):
    points, others = rng.random((200, 2)), rng.random((size, 2)) + 5
    with without_a_cluster():
        found = nd.nearest(da.from_array(points), da.from_array(others), k, tiles=4).compute()
    assert_nearest(found, *Index(others).nearest(points, k)[::-1])


def frame_of(**columns):
    return dd.from_pandas(pd.DataFrame(columns), npartitions=1)


def test_columns_go_by_name():
    with without_a_cluster():
        for first, second in "xy", "uv":
            left = frame_of(**{first: [0, 1], second: [5, 9]})
            assert len(nd.join(left, left[[second, first]], 0.1).compute()) == 2
        with_ids = frame_of(id=[10, 11], x=[0, 0.1], y=[0, 0])
        assert nd.pairs(with_ids, 0.5).compute().to_numpy().tolist() == [[0, 1, 0.1]]
        assert nd.pairs(with_ids, 0.5, id_column="id").compute()["b"].tolist() == [11]
        places = frame_of(lat=[60, 60], lon=[10, 11], name=["p", "q"])
        found = nd.nearest_neighbors(places, geographic=True, id_column="name").compute()
        assert sorted(zip(found.a, found.b, strict=True)) == [("p", "q"), ("q", "p")]
        assert found.distance.tolist() == pytest.approx([55_597, 55_597], abs=1)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: nd.pairs(frame_of(key=[1], u=[1], v=[1]), 1), r"columns=\[x, y\]"),
        (lambda: nd.pairs(frame_of(x=[1], y=[1], height=[1]), 1), r"columns=\[x, y\]"),
        (lambda: nd.pairs(frame_of(x=[1], y=[1], lon=[1], lat=[1]), 1), r"columns=\[x, y\]"),
        (lambda: nd.pairs(frame_of(u=[1], v=[1]), 1, period=[1, 2]), r"columns=\[x, y\]"),
        (lambda: nd.pairs(frame_of(u=[1], v=[1]), 1, geographic=True), r"columns=\[longitude, "),
        (lambda: nd.join(frame_of(x=[1], y=[1]), frame_of(u=[1], v=[1]), 1), "right_columns="),
    ],
)
def test_unsure_columns_are_refused(call, advice):
    with pytest.raises(ValueError, match=f"cannot tell .* pass {advice}"):
        call()
