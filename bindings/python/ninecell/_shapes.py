"""Shapes. Their fields broadcast against each other, so one object can be a whole batch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Format, real_array
from ._polygons import Polygon, pack_polygons


@dataclass(frozen=True, eq=False)
class Box:
    """Closed and axis-aligned. In a query, its sides may be infinite."""

    min: ArrayLike
    max: ArrayLike


@dataclass(frozen=True, eq=False)
class Sphere:
    """A closed disc or ball, as a query or as an item."""

    center: ArrayLike
    radius: ArrayLike


@dataclass(frozen=True, eq=False)
class Cone:
    """Exact for points; a box just outside the angle may be reported."""

    apex: ArrayLike
    direction: ArrayLike
    half_angle_degrees: ArrayLike
    range: ArrayLike = math.inf


@dataclass(frozen=True, eq=False)
class Frustum:
    """Where `normal @ p + offset >= 0` for each of up to six rows `(*normal, offset)`.

    Exact for points; a box just off a corner may be reported.
    """

    planes: ArrayLike


@dataclass(frozen=True, eq=False)
class Capsule:
    """What lies within `radius` of the segment from `a` to `b`."""

    a: ArrayLike
    b: ArrayLike
    radius: ArrayLike


@dataclass(frozen=True, eq=False)
class OrientedBox:
    """`rotation` is in 2D the degrees from x towards y, and in 3D a quaternion (x, y, z, w)."""

    center: ArrayLike
    half_extents: ArrayLike
    rotation: ArrayLike


@dataclass(frozen=True, eq=False)
class Ring:
    """What lies at a distance from `inner` to `outer` of the centre."""

    center: ArrayLike
    inner: ArrayLike
    outer: ArrayLike


@dataclass(frozen=True, eq=False)
class Ray:
    """The points `origin + t * direction` for t from 0 to `max_t`."""

    origin: ArrayLike
    direction: ArrayLike
    max_t: ArrayLike = math.inf


@dataclass(frozen=True, eq=False)
class Sweep:
    """A sphere or box that travels `t * direction` for t from 0 to `max_t`."""

    shape: Sphere | Box
    direction: ArrayLike
    max_t: ArrayLike = math.inf


Region = Box | Sphere | Cone | Frustum | Capsule | OrientedBox | Ring | Polygon
# Polygons do not broadcast, so a batch of them is a list.
Regions = Region | Sequence[Polygon]


class Packed(NamedTuple):
    """Shapes as the rows of a table, in the layout of the C++ structs."""

    kind: str
    table: Any
    """For polygons, what `pack_polygons` returns."""
    batch_shape: tuple[int, ...]


def pack_region(region: Regions, form: Format) -> Packed:
    match region:
        case Sphere(center, radius):
            return _pack("sphere", form.vectors(center), _scalars(radius, form))
        case Box(low, high):
            return _pack("box", form.vectors(low), form.vectors(high))
        case Cone(apex, direction, angle, length):
            vectors = form.vectors(apex), form.vectors(direction)
            return _pack("cone", *vectors, _scalars(angle, form), _scalars(length, form))
        case Frustum(planes):
            return _pack("frustum", _six_planes(planes, form))
        case Capsule(a, b, radius):
            return _pack("capsule", form.vectors(a), form.vectors(b), _scalars(radius, form))
        case OrientedBox(center, half_extents, rotation):
            vectors = form.vectors(center), form.vectors(half_extents)
            return _pack("oriented box", *vectors, _rotations(rotation, form))
        case Ring(center, inner, outer):
            return _pack("ring", form.vectors(center), _scalars(inner, form), _scalars(outer, form))
        case Polygon():
            return Packed("polygon", pack_polygons([region], form), ())
        case [Polygon(), *others]:
            return Packed("polygon", pack_polygons(region, form), (1 + len(others),))
    raise TypeError(f"expected a Sphere, Box or other region, not {type(region).__name__}")


def pack_sweep(sweep: Ray | Sweep, form: Format) -> Packed:
    radius: ArrayLike = 0
    match sweep:
        case Ray(origin):
            low = high = origin
        case Sweep(Sphere(center, radius)):
            low = high = center
        case Sweep(Box(low, high)):
            pass
        case _:
            raise TypeError("expected a Ray, or a Sweep of a Sphere or a Box")
    start = form.vectors(low), form.vectors(high), _scalars(radius, form)
    return _pack("ray", *start, form.vectors(sweep.direction), _scalars(sweep.max_t, form))


def _scalars(values: ArrayLike, form: Format) -> Floats:
    return real_array(values, form.dtype)[..., np.newaxis]


def _rotations(values: ArrayLike, form: Format) -> Floats:
    if form.dimensions == 2:
        return _scalars(values, form)
    quaternions = real_array(values, form.dtype)
    if quaternions.shape[-1:] != (4,):
        raise ValueError(f"a rotation in 3D is (x, y, z, w), not of shape {quaternions.shape}")
    return quaternions


def _six_planes(planes: ArrayLike, form: Format) -> Floats:
    given = real_array(planes, form.dtype)
    width = form.dimensions + 1
    if given.ndim < 2 or given.shape[-2] > 6 or given.shape[-1] != width:
        raise ValueError(f"expected up to 6 planes of {width} numbers, not shape {given.shape}")
    # A plane of zeros admits everything.
    padded = np.zeros((*given.shape[:-2], 6, width), form.dtype)
    padded[..., : given.shape[-2], :] = given
    return padded.reshape(*given.shape[:-2], 6 * width)


def _pack(kind: str, *fields: Floats) -> Packed:
    shape = np.broadcast_shapes(*(field.shape[:-1] for field in fields))
    table = np.empty((*shape, sum(field.shape[-1] for field in fields)), fields[0].dtype)
    start = 0
    for field in fields:
        table[..., start : start + field.shape[-1]] = field
        start += field.shape[-1]
    return Packed(kind, table.reshape(-1, start), shape)
