"""Finds the coordinates among the columns of a dataframe, by their names."""

from collections.abc import Hashable, Sequence
from typing import Any

_NAMES = {
    "x": ("x",),
    "y": ("y",),
    "z": ("z",),
    "lon": ("lon", "lng", "long", "longitude"),
    "lat": ("lat", "latitude"),
}


def named_axes(labels: Sequence[Hashable], geographic: bool, advice: str) -> list[Hashable]:
    """The columns whose names say which axis they are, in order. Empty if there are none."""
    found = {
        axis: [label for label in labels if _plain(label) in names]
        for axis, names in _NAMES.items()
    }
    choices = [axes for axes in (["lon", "lat"], ["x", "y"]) if all(found[axis] for axis in axes)]
    if not choices:
        return []
    axes = choices[0] + (["z"] if found["z"] and not geographic else [])
    if (len(choices) > 1 and not geographic) or any(len(found[axis]) > 1 for axis in axes):
        raise unsure(labels, advice)
    return [found[axis][0] for axis in axes]


def unnamed(labels: Sequence[Hashable], axes: Sequence[Hashable]) -> list[Hashable]:
    """The other columns that could be coordinates."""
    return [label for label in labels if label not in axes and _plain(label) != "id"]


def have_names(labels: Sequence[Hashable]) -> bool:
    return any(isinstance(label, str) for label in labels)


def unsure(labels: Sequence[Hashable], advice: str) -> ValueError:
    return ValueError(f"cannot tell the coordinates, or their order, in {list(labels)}: {advice}")


def in_axis_order(values: Any, geographic: bool) -> Any:
    """Of a dataframe that is given to an `Index`, the coordinates. Anything else is left alone."""
    if not hasattr(values, "columns") or not have_names(labels := list(values.columns)):
        return values
    order = "longitude, latitude" if geographic else "x, y"
    advice = f"pass frame[[{order}]].to_numpy()"
    axes = named_axes(labels, geographic, advice)
    if geographic and not axes:
        raise unsure(labels, advice)
    others = unnamed(labels, axes)
    return values[axes if geographic or (axes and len(axes + others) > 3) else axes + others]


def _plain(label: Hashable) -> str:
    return label.strip().lower() if isinstance(label, str) else ""
