"""Distances, clusters, histograms, graphs and polygons, against NumPy, scikit-learn and Shapely."""

import json

import numpy as np
import pandas as pd
import pytest
import shapely
from ninecell import Box, Index, Polygon, Sphere, UnsupportedError
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import DBSCAN
from sklearn.neighbors import KNeighborsTransformer, NearestNeighbors


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_distances_of_lists_and_batches(dtype, rng):
    points, centers = rng.random((2, 500, 3)).astype(dtype)
    index = Index(points)
    lists = index.neighbors(0.2, distances=True)
    batch = index.query_batch(Sphere(centers, 0.2), distances=True, workers=2)
    for rows, origins in (lists, points), (batch, centers):
        expected = cdist(origins, points)[np.arange(500).repeat(rows.counts), rows.ids]
        assert rows.distances.dtype == dtype
        assert len(expected) > 5000
        assert_allclose(rows.distances, expected, rtol=1e-6)
    assert_array_equal(lists.ids, index.neighbors(0.2).ids)
    assert index.neighbors(0.2).distances is None
    with pytest.raises(ValueError, match="only a Sphere"):
        index.query_batch(Box(points, points), distances=True)


def assert_same_clusters(ours, theirs):
    """scikit-learn gives a border point to the first cluster that reaches it, not the nearest."""
    cores = theirs.core_sample_indices_
    assert ours.max() > 5
    assert_array_equal(ours[cores], theirs.labels_[cores])
    assert_array_equal(ours < 0, theirs.labels_ < 0)


@pytest.mark.parametrize("least", [1, 6])
def test_clusters_on_the_globe_and_on_a_torus(airports, least, rng):
    places = airports[["lat", "lon"]][::4]
    ours = Index(places, geographic=True).clusters(100e3, least, workers=2)
    theirs = DBSCAN(100e3 / 6371008.8, min_samples=least, metric="haversine")
    assert_same_clusters(ours, theirs.fit(np.radians(places)))

    points = rng.random((800, 2))
    gaps = np.abs(points[:, None] - points)
    matrix = np.linalg.norm(np.minimum(gaps, 1 - gaps), axis=2)
    theirs = DBSCAN(0.04, min_samples=least, metric="precomputed").fit(matrix)
    assert_same_clusters(Index(points, period=1).clusters(0.04, least), theirs)


def test_clusters_go_by_ascending_id_and_colour_a_picture():
    index = Index([[0, 0], [9, 9], [1, 0], [5, 5]], ids=[70, 3, 20, 21], masks=[1, 1, 1, 2])
    labels = index.clusters(1, mask=1)
    assert labels.tolist() == [0, 1, -1, 1]
    assert ">2 clusters<" in index.svg(clusters=labels)
    with pytest.raises(ValueError, match="one cluster for each item"):
        index.svg(clusters=[0])
    with pytest.raises(ValueError, match="min_points"):
        index.clusters(1, 0)


@pytest.mark.parametrize("edges", [np.arange(7), np.linspace(1, 5, 301), [2, 2], [0, 3, np.inf]])
def test_a_histogram_is_numpys(edges, rng):
    points, others = rng.integers(0, 9, (2, 300, 3))
    index = Index(points)
    assert_array_equal(index.histogram(edges), np.histogram(pdist(points), edges)[0], strict=True)
    expected = np.histogram(cdist(points, others), edges)[0]
    assert_array_equal(index.histogram(edges, Index(others)), expected)


@pytest.mark.parametrize("edges", [10, [], [1], [2, 1], [-1, 1], [0, np.nan]])
def test_bad_edges(edges):
    with pytest.raises(ValueError, match=r"edge|negative"):
        Index([[0, 0]]).histogram(edges)


@pytest.mark.filterwarnings("error")
def test_scikit_learn_takes_the_graphs_as_precomputed(rng):
    points = rng.random((400, 2))
    index = Index(points)
    graph = index.nearest_neighbors(5)
    assert (
        graph.to_sparse() != KNeighborsTransformer(n_neighbors=5).fit_transform(points)
    ).nnz == 0
    assert graph.to_sparse(include_self=False).nnz == 5 * 400
    model = NearestNeighbors(n_neighbors=5, metric="precomputed").fit(graph.to_sparse())
    assert_array_equal(model.kneighbors()[1].ravel(), graph.ids)

    queries = rng.random((30, 2))
    batch = index.query_batch(Sphere(queries, 0.3), distances=True).to_sparse()
    assert_array_equal(model.kneighbors(batch)[1], index.nearest(queries, 5).ids)

    lists = index.neighbors(0.05, distances=True, rows_by_id=False).to_sparse()
    found = DBSCAN(0.05, min_samples=4, metric="precomputed").fit(lists)
    assert_same_clusters(index.clusters(0.05, 4), found)


def test_a_graph_leaves_out_an_item_by_id_and_keeps_zeros():
    index = Index([[1, 1]] * 3 + [[4, 5]], ids=[1, 2, 3, 6])
    graph = index.nearest_neighbors(1)
    assert (graph.tolist(), graph.subjects.tolist()) == ([[2], [1], [1], [1]], [1, 2, 3, 6])
    matrix = graph.to_sparse()
    assert (matrix.shape, matrix.nnz, matrix[6, 1]) == ((7, 7), 8, 5)
    assert index.nearest_neighbors(10**30, max_distance=1).counts.tolist() == [2, 2, 2, 0]
    assert Index(dimensions=2).nearest_neighbors(3).to_sparse().shape == (0, 0)
    with pytest.raises(ValueError, match="distances=True"):
        index.neighbors(1).to_sparse()


def test_airports_and_borders_in_countries(data, airports):
    collection = json.loads((data / "boxes/countries.geojson").read_text(encoding="utf-8"))
    shapes = [shapely.geometry.shape(feature["geometry"]) for feature in collection["features"]]
    corners = shapely.get_coordinates(shapes)
    # Points on a border, and within a rounding of it on either side.
    points = np.concatenate([airports[["lon", "lat"]], corners, (corners[1:] + corners[:-1]) / 2])
    expected = shapely.STRtree(shapely.points(points)).query(shapes, "intersects")[::-1].T
    expected = expected[np.lexsort(expected.T[::-1])]
    assert len(expected) > 45_000
    index = Index(points)
    for polygons in collection, collection["features"], shapes:
        assert_array_equal(index.points_in_polygons(polygons, sorted=True, workers=2), expected)
    on_globe = Index(airports, geographic=True).points_in_polygons(shapes, sorted=True)
    assert_array_equal(on_globe, expected[expected[:, 0] < len(airports)])


def test_polygons_with_holes_and_refusals():
    index = Index(np.float32([[1, 1], [3, 3], [4, 4], [7, 1]]))
    framed = Polygon([[0, 0], [6, 0], [6, 6], [0, 6]], holes=[[[2, 2], [4, 2], [4, 4], [2, 4]]])
    assert index.points_in_polygons(framed, sorted=True).tolist() == [[0, 0], [2, 0]]
    assert index.points_in_polygons([]).shape == (0, 2)
    for bad, error, message in [
        (Polygon([[0, 0], [1, 1]]), ValueError, "row 1: .* fewer than three"),
        (Polygon([[0, 0], [1, 1], [np.nan, 0]]), ValueError, "row 1: .*NaN"),
        (Polygon([0, 1, 2]), ValueError, "row 1: .*shape"),
        (shapely.Point(0, 0), TypeError, "row 1: .*not a Point"),
        ({"type": "Feature", "geometry": None}, TypeError, "row 1: .*NoneType"),
    ]:
        with pytest.raises(error, match=message):
            index.points_in_polygons([framed, bad])
    with pytest.raises(UnsupportedError, match="2D"):
        Index([[0, 0, 0]]).points_in_polygons(framed)


def test_a_dataframe_goes_by_its_names():
    places = pd.DataFrame({"name": ["a", "b"], "Lat": [60, 60], "Lon": [10, 11]})
    index = Index(places, geographic=True)
    assert index.items().min.tolist() == [[10, 60], [11, 60]]
    assert index.nearest(places).distances.tolist() == [[0], [0]]
    with pytest.raises(ValueError, match=r"pass frame\[\[longitude, latitude\]\]"):
        Index(pd.DataFrame({"north": [60], "east": [10]}), geographic=True)

    def read(**columns):
        return Index(pd.DataFrame(columns, index=[0])).items().min[0].tolist()

    assert read(y=2, x=1) == read(id=7, x=1, y=2) == read(v=1, u=2) == [1, 2]
    assert read(z=3, y=2, x=1) == read(x=1, y=2, height=3) == [1, 2, 3]
