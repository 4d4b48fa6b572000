"""The public names and signatures as released. Add to them, but never change or drop one."""

import inspect
import operator
import pickle
import typing
from math import inf

import ninecell
import ninecell.dask
import pytest

ALL = 2**32 - 1
# The default of an argument that a TypedDict declares.
UNSAID = object()

# Each lambda has the parameters of what it is named for, less `self`.
# fmt: off
SIGNATURES = {
    "Box": lambda min, max: ...,
    "Sphere": lambda center, radius: ...,
    "Cone": lambda apex, direction, half_angle_degrees, range=inf: ...,
    "Frustum": lambda planes: ...,
    "Ray": lambda origin, direction, max_t=inf: ...,
    "Sweep": lambda shape, direction, max_t=inf: ...,

    "Index": lambda items=None, structure="auto", *, ids=None, masks=None, dimensions=None,
        dtype=None, workers=1, radius=None, cell_size=None, bounds=None, period=None,
        geographic=False, leaf_capacity=None, max_depth=None, looseness=None,
        crowd_threshold=None, id_limit=None: ...,
    "Index.assign": lambda items, *, ids=None, masks=None, workers=1: ...,
    "Index.insert": lambda ids, items, *, masks=1, workers=1: ...,
    "Index.move": lambda ids, to, *, workers=1: ...,
    "Index.set_masks": lambda ids, masks: ...,
    "Index.remove": lambda ids: ...,
    "Index.set_usual_radius": lambda radius: ...,
    "Index.clear": lambda: ...,
    "Index.items": lambda ids=None: ...,
    "Index.stats": lambda: ...,
    "Index.validate": lambda: ...,
    "Index.svg": lambda query=None, *, view=None, along="z", width=800, title="": ...,
    "Index.query": lambda region, *, mask=ALL, sorted=False: ...,
    "Index.query_batch": lambda regions, *, mask=ALL, sorted=False, workers=1: ...,
    "Index.count": lambda regions, *, mask=ALL, workers=1: ...,
    "Index.any": lambda regions, *, mask=ALL, workers=1: ...,
    "Index.nearest": lambda at, k=1, *, max_distance=inf, mask=ALL, workers=1: ...,
    "Index.first_hit": lambda sweeps, *, mask=ALL, workers=1: ...,
    "Index.all_hits": lambda sweep, *, mask=ALL: ...,
    "Index.all_hits_batch": lambda sweeps, *, mask=ALL, workers=1: ...,
    "Index.neighbors": lambda radius, *, mask=ALL, other_mask=ALL, sorted=False, rows_by_id=True,
        workers=1: ...,
    "Index.pairs": lambda radius=0, *, distances=False, mask=ALL, other_mask=ALL, sorted=False,
        workers=1: ...,
    "Index.join": lambda other, radius=0, *, distances=False, mask=ALL, other_mask=ALL,
        sorted=False, workers=1: ...,
    "Index.count_pairs": lambda radius=0, *, mask=ALL, other_mask=ALL, workers=1: ...,
    "Index.count_join": lambda other, radius=0, *, mask=ALL, other_mask=ALL, workers=1: ...,
    "Rows.tolist": lambda: ...,

    "Interest": lambda index: ...,
    "Interest.watch": lambda observer, radius, *, leave_radius=None, mask=ALL,
        max_visible=None: ...,
    "Interest.unwatch": lambda observer: ...,
    "Interest.update": lambda *, removed=(), workers=1: ...,
    "Interest.visible": lambda observer: ...,

    "KDTree": lambda data, leafsize=16, compact_nodes=True, copy_data=False, balanced_tree=True,
        boxsize=None: ...,
    "KDTree.query": lambda x, k=1, eps=0, p=2, distance_upper_bound=inf, workers=1: ...,
    "KDTree.query_ball_point": lambda x, r, p=2, eps=0, workers=1, return_sorted=None,
        return_length=False: ...,
    "KDTree.query_ball_tree": lambda other, r, p=2, eps=0: ...,
    "KDTree.query_pairs": lambda r, p=2, eps=0, output_type="set": ...,
    "KDTree.count_neighbors": lambda other, r, p=2, weights=None, cumulative=True: ...,
    "KDTree.sparse_distance_matrix": lambda other, max_distance, p=2,
        output_type="dok_matrix": ...,

    "dask.pairs": lambda points, radius, *, columns=None, id_column=None, tiles=None: ...,
    "dask.neighbor_counts": lambda points, radius, *, columns=None, id_column=None,
        tiles=None: ...,
    "dask.join": lambda left, right, radius, *, columns=None, id_column=None, right_columns=None,
        right_id_column=None, tiles=None: ...,
}
ANALYSES = {
    "Polygon": lambda outline, holes=(): ...,
    "Index.neighbors": lambda radius, *, distances=False: ...,
    "Index.query_batch": lambda regions, *, distances=False: ...,
    "Index.svg": lambda query=None, *, clusters=None: ...,
    "Index.nearest_neighbors": lambda k=1, *, max_distance=inf, mask=ALL, workers=1: ...,
    "Index.clusters": lambda radius, min_points=1, *, mask=ALL, workers=1: ...,
    "Index.histogram": lambda edges, other=None, *, mask=ALL, other_mask=ALL, workers=1: ...,
    "Index.points_in_polygons": lambda polygons, *, mask=ALL, sorted=False, workers=1: ...,
    "Rows.to_sparse": lambda *, include_self=True: ...,

    "neighbor_list": lambda quantities, positions, cutoff, cell=None, pbc=False, *, half=False,
        workers=1: ...,
    "NeighborList": lambda cutoff, skin=0, *, half=False: ...,
    "NeighborList.update": lambda positions, cell=None, pbc=False, *, quantities="ijdDS",
        workers=1: ...,

    "dask.pairs": lambda points, radius, *, period=None, geographic=False: ...,
    "dask.neighbor_counts": lambda points, radius, *, period=None, geographic=False: ...,
    "dask.join": lambda left, right, radius, *, period=None, geographic=False: ...,
    "dask.nearest": lambda left, right, k=1, *, columns=None, id_column=None, right_columns=None,
        right_id_column=None, tiles=None, period=None, geographic=False: ...,
    "dask.nearest_neighbors": lambda points, k=1, *, columns=None, id_column=None, tiles=None,
        period=None, geographic=False: ...,
}
# fmt: on


def parameters_of(function):
    found = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            for key in typing.get_args(parameter.annotation)[0].__annotations__:
                found[key] = inspect.Parameter(key, parameter.KEYWORD_ONLY, default=UNSAID)
        elif name != "self":
            found[name] = parameter
    return found


def accepts_the_calls_of(released, function):
    old, new = parameters_of(released), parameters_of(function)
    old_places, new_places = (
        [name for name, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD]
        for parameters in (old, new)
    )
    return (
        new_places[: len(old_places)] == old_places
        and all(name in new and new[name].default in (old[name].default, UNSAID) for name in old)
        and all(new[name].default is not inspect.Parameter.empty for name in new.keys() - old)
    )


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    assert accepts_the_calls_of(SIGNATURES[name], operator.attrgetter(name)(ninecell))


@pytest.mark.parametrize("name", ANALYSES)
def test_signature_of_an_analysis(name):
    assert accepts_the_calls_of(ANALYSES[name], operator.attrgetter(name)(ninecell))


@pytest.mark.parametrize(
    ("function", "is_compatible"),
    [
        (lambda a, b=1, new=0, *, c=2, newer=0: ..., True),
        (lambda a, b=1: ..., False),
        (lambda renamed, b=1, *, c=2: ..., False),
        (lambda a, new=0, b=1, *, c=2: ..., False),
        (lambda a, b=5, *, c=2: ..., False),
        (lambda a, b=1, *, c=2, required: ..., False),
    ],
)
def test_only_additions_pass(function, is_compatible):
    assert accepts_the_calls_of(lambda a, b=1, *, c=2: ..., function) == is_compatible


def test_exported_names():
    names = "Box Cone Events Frustum Index Interest Items KDTree Matches Ray Rows Sphere Stats"
    for name in [*names.split(), "Sweep", "UnsupportedError"]:
        assert name in ninecell.__all__
        # A pickle names the module, so that must be the public one.
        assert b"ninecell._" not in pickle.dumps(getattr(ninecell, name))
    assert "__version__" in ninecell.__all__
    assert {"join", "neighbor_counts", "pairs"} <= set(ninecell.dask.__all__)
    assert {NotImplementedError, ValueError} <= set(ninecell.UnsupportedError.__mro__)


def test_tuples_keep_their_length_and_order():
    assert ninecell.Matches._fields == ("distances", "ids")
    assert ninecell.Items._fields == ("ids", "min", "max", "masks")
    assert ninecell.Events._fields == ("leaves", "enters")


def test_attributes():
    index = ninecell.Index([[0, 0]])
    counts = "items occupied_cells fullest_cell bytes scratch_bytes depth"
    for value, names in [
        (index, "dimensions dtype __len__ __contains__ _repr_svg_"),
        (index.neighbors(1), "offsets ids distances subjects counts __len__ __getitem__ __iter__"),
        (index.stats(), f"structure instruction_set {counts} cell_size"),
        (ninecell.KDTree([[0, 0]]), "n m leafsize boxsize data mins maxes"),
    ]:
        assert set(names.split()) <= set(dir(value))
