"""Fast, exact spatial queries over points, boxes and spheres in 2D and 3D, with NumPy."""

from ._contacts import Contacts
from ._core import VERSION as __version__
from ._core import UnsupportedError
from ._index import Index
from ._interest import Interest
from ._kdtree import KDTree
from ._lattice import NeighborList, neighbor_list
from ._polygons import Polygon
from ._results import ContactEvents, Events, Items, Matches, Rows, Stats
from ._shapes import Box, Capsule, Cone, Frustum, OrientedBox, Ray, Ring, Sphere, Sweep

__all__ = [
    "Box",
    "Capsule",
    "Cone",
    "ContactEvents",
    "Contacts",
    "Events",
    "Frustum",
    "Index",
    "Interest",
    "Items",
    "KDTree",
    "Matches",
    "NeighborList",
    "OrientedBox",
    "Polygon",
    "Ray",
    "Ring",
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
