"""Polygons, from wherever they come, as the flat arrays that the native module reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Format, Keys, keys, real_array


@dataclass(frozen=True, eq=False)
class Polygon:
    """In 2D, and perhaps concave. Its boundary is inside, and so is what an odd number of its
    outlines surround. The last vertex of each joins the first."""

    outline: ArrayLike
    holes: Sequence[ArrayLike] = ()


def pack_polygons(polygons: Any, form: Format) -> tuple[Floats, Keys, Keys]:
    """The vertices, where each outline ends among them, and where each polygon's outlines end."""
    outlines: list[Floats] = []
    polygon_ends = []
    for row, polygon in enumerate(_each(polygons)):
        try:
            outlines += [_vertices(outline, form) for outline in _outlines(polygon)]
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"row {row}: {error}") from None
        polygon_ends.append(len(outlines))
    vertices = np.concatenate([np.empty((0, 2), form.dtype), *outlines])
    outline_ends = np.cumsum([len(outline) for outline in outlines])
    return np.ascontiguousarray(vertices), keys(outline_ends, "ends"), keys(polygon_ends, "ends")


def _each(polygons: Any) -> Iterable[Any]:
    if isinstance(polygons, Mapping):
        return list(polygons.get("features", [polygons]))
    return list(polygons) if isinstance(polygons, Iterable) else [polygons]


def _outlines(shape: Any) -> Sequence[ArrayLike]:
    match shape:
        case Polygon(outline, holes):
            return [outline, *holes]
        case {"geometry": geometry}:
            return _outlines(geometry)
        case {"type": "Polygon", "coordinates": outlines}:
            return list(outlines)
        case {"type": "MultiPolygon", "coordinates": parts}:
            return [outline for part in parts for outline in part]
        # Shapely's own arrays are far quicker to read than its GeoJSON.
        case object(geom_type="Polygon", exterior=exterior, interiors=interiors):
            return [ring.coords for ring in (exterior, *interiors)]
        case object(geom_type="MultiPolygon", geoms=parts):
            return [outline for part in parts for outline in _outlines(part)]
        case {"type": kind} | object(geom_type=kind):
            raise TypeError(f"expected a Polygon or a MultiPolygon, not a {kind}")
    raise TypeError(f"expected a Polygon, GeoJSON or a Shapely polygon, not {type(shape).__name__}")


def _vertices(outline: ArrayLike, form: Format) -> Floats:
    """An altitude is ignored, as in GeoJSON."""
    array = real_array(outline, form.dtype)
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise ValueError(f"expected an outline of shape (n, 2), not {array.shape}")
    return array[:, :2]
