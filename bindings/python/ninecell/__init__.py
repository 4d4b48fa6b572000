"""Fast, exact spatial queries over points and boxes in 2D and 3D, with NumPy in and out."""

from ._core import VERSION as __version__
from ._core import UnsupportedError
from ._index import Index
from ._interest import Interest
from ._kdtree import KDTree
from ._lattice import NeighborList, neighbor_list
from ._polygons import Polygon
from ._results import Events, Items, Matches, Rows, Stats
from ._shapes import Box, Cone, Frustum, Ray, Sphere, Sweep

__all__ = [
    "Box",
    "Cone",
    "Events",
    "Frustum",
    "Index",
    "Interest",
    "Items",
    "KDTree",
    "Matches",
    "NeighborList",
    "Polygon",
    "Ray",
    "Rows",
    "Sphere",
    "Stats",
    "Sweep",
    "UnsupportedError",
    "__version__",
    "neighbor_list",
]

# Pickles and reprs hold a class's module, and the private modules may change.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
