#!/usr/bin/env python3
"""Draws the benchmark's CSV file as an SVG chart of speed-ups over the fastest peer."""

import argparse
import csv
import math
from collections import Counter, defaultdict
from html import escape
from pathlib import Path
from statistics import geometric_mean

STRUCTURES = ["grid", "hash", "tree", "hybrid", "auto"]
WORKLOADS = {
    "frame": "Move and query singly",
    "tick": "Move all, list neighbours",
    "tick_pairs": "Move all, find pairs",
    "radius": "Radius query",
    "nearest": "Nearest k",
    "build": "Build",
    "move": "Move one",
    "box_pairs": "Overlapping boxes",
    "ray": "First ray hit",
    "frustum": "Frustum",
    "interest": "Interest, all moving",
    "interest_few": "Interest, few moving",
    "hotspot": "Hotspot",
    "files": "Real files",
    "cliffs": "Awkward scenes",
}
MIXED_SIZES = {"frame", "tick_pairs", "files", "cliffs"}
KEY = (
    "Dot and number: geometric mean of the 2D and 3D cases. Line: worst to best case. "
    "Arrow: off the scale. Below 1, a peer wins."
)

WIDTH, LEFT, RIGHT, TOP = 760, 200, 716, 84
LANE, GAP = 11, 16
LOWEST = 0.05  # One very bad case would otherwise squeeze all the rest.

# The chart paints its own background, so it is readable even if the page's theme differs.
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 16px; font-weight: 600 } .small { font-size: 11px; fill: #59636e }
.paper { fill: #fff } .band { fill: #f4f6f8 } .rule { stroke: #d8dee4 } .par { stroke: #59636e }
.mark { fill: currentColor; stroke: currentColor; stroke-width: 2; stroke-linecap: round }
.mark line { opacity: .45 } .mark text { fill: currentColor; stroke: none; font-size: 10px }
.grid { color: #0072b2 } .hash { color: #c25400 } .tree { color: #00845f }
.hybrid { color: #a8508a } .auto { color: #424a53 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .small { fill: #9198a1 }
  .paper { fill: #0d1117 } .band { fill: #161b22 }
  .rule { stroke: #30363d } .par { stroke: #9198a1 }
  .grid { color: #56b4e9 } .hash { color: #f0a030 } .tree { color: #3fc79a }
  .hybrid { color: #e19ac4 } .auto { color: #c9d1d9 }
}
"""

Ratios = dict[str, list[float]]


def topic_of(row: dict[str, str]) -> str:
    if row["workload"] == "interest" and "-moving" in row["scene"]:
        return "interest_few"
    if row["workload"] not in ("tick", "tree_tick"):
        return row["workload"]
    return "tick_pairs" if row["scene"].endswith("-pairs") else "tick"


def read_groups(path: Path) -> list[tuple[str, str, Ratios]]:
    """Each workload's title, size and ratios by structure, at the largest size with all cases."""
    rows = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["ratio"] and row["ours"] in STRUCTURES:
                rows[topic_of(row)].append(row)
    groups = []
    for workload, title in WORKLOADS.items():
        if workload not in rows:
            continue
        cases = Counter(int(row["n"]) for row in rows[workload])
        largest = max(cases, key=lambda n: (workload in MIXED_SIZES or cases[n], n))
        ratios: Ratios = defaultdict(list)
        for row in rows[workload]:
            if workload in MIXED_SIZES or int(row["n"]) == largest:
                ratios[row["ours"]].append(float(row["ratio"]))
        size = f"{'up to ' if workload in MIXED_SIZES else ''}{largest:,} items"
        groups.append((title, size, ratios))
    return groups


class Axis:
    """A logarithmic axis that covers 1 and the ratios, down to LOWEST."""

    def __init__(self, ratios: list[float]) -> None:
        ticks = [step * 10.0**power for power in range(-6, 6) for step in (1, 2, 5)]
        self.low = max([LOWEST, *(tick for tick in ticks if tick <= min(0.5, *ratios))])
        self.high = min(tick for tick in ticks if tick >= max(2, *ratios))
        self.ticks = [tick for tick in ticks if self.low <= tick <= self.high]

    def x(self, ratio: float) -> str:
        share = math.log(max(ratio / self.low, 1)) / math.log(self.high / self.low)
        return f"{LEFT + share * (RIGHT - LEFT):.1f}"


def text(x: object, y: object, words: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(words)}</text>'


def mark(axis: Axis, structure: str, ratios: list[float], y: int) -> str:
    mean = geometric_mean(ratios)
    least, most = axis.x(min(ratios)), axis.x(max(ratios))
    label = text(RIGHT, y + 3, f"{mean:.2g}" if mean < 10 else f"{mean:.0f}", 'dx="8"')
    arrow = f'<path d="M{LEFT - 4} {y - 2}v4l-3 -2z"/>' if min(ratios) < axis.low else ""
    return (
        f'<g class="mark {structure}"><line x1="{least}" x2="{most}" y1="{y}" y2="{y}"/>'
        f'<circle cx="{axis.x(mean)}" cy="{y}" r="3"/>{arrow}{label}</g>'
    )


def heading(structures: list[str]) -> list[str]:
    parts = [
        text(16, 26, "Times faster than the fastest peer", 'class="title"'),
        text(16, 44, KEY, 'class="small"'),
    ]
    for place, structure in enumerate(structures):
        x = WIDTH - 72 * (len(structures) - place)
        parts.append(f'<circle class="mark {structure}" cx="{x}" cy="22" r="3"/>')
        parts.append(text(x + 9, 26, structure))
    return parts


def draw(groups: list[tuple[str, str, Ratios]]) -> str:
    axis = Axis([ratio for *_, ratios in groups for each in ratios.values() for ratio in each])
    bands, marks = [], []
    top = TOP
    for place, (title, size, ratios) in enumerate(groups):
        present = [structure for structure in STRUCTURES if structure in ratios]
        height = LANE * max(len(present), 2) + GAP
        if place % 2 == 0:
            bands.append(f'<rect class="band" y="{top}" width="{WIDTH}" height="{height}"/>')
        middle = top + height // 2
        marks += [text(16, middle - 2, title), text(16, middle + 13, size, 'class="small"')]
        for lane, structure in enumerate(present):
            y = middle + LANE * (2 * lane + 1 - len(present)) // 2
            marks.append(mark(axis, structure, ratios[structure], y))
        top += height

    for tick in axis.ticks:
        x, kind = axis.x(tick), "par" if tick == 1 else "rule"
        bands.append(f'<line class="{kind}" x1="{x}" x2="{x}" y1="{TOP}" y2="{top}"/>')
        bands.append(
            text(
                x, TOP - 8, f"{tick:g}\N{MULTIPLICATION SIGN}", 'class="small" text-anchor="middle"'
            )
        )
    shown = [name for name in STRUCTURES if any(name in ratios for *_, ratios in groups)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}"',
        f'  viewBox="0 0 {WIDTH} {top + 12}">',
        "<title>Ninecell's speed-up over the fastest peer, by workload and structure</title>",
        f"<style>{STYLE}</style>",
        '<rect class="paper" width="100%" height="100%" rx="6"/>',
    ]
    return "\n".join([*parts, *heading(shown), *bands, *marks, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("svg", type=Path)
    arguments = parser.parse_args()
    if not arguments.csv.exists():
        parser.error(f"there is no {arguments.csv}; run `make bench` first")
    groups = read_groups(arguments.csv)
    if not groups:
        parser.error(f"{arguments.csv} has no ratios to draw")
    arguments.svg.write_text(draw(groups), encoding="utf-8")


if __name__ == "__main__":
    main()
