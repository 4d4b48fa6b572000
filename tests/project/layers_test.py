"""Checks that each folder of src/ includes only the folders below it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The folders that each one builds on. It may also include whatever those may.
BUILDS_ON = {
    "base": [],
    "geometry": ["base"],
    "storage": ["geometry"],
    "simd": ["storage"],
    "shapes": ["simd"],
    "kernels": ["shapes"],
    "query": ["kernels"],
    "neighbors": ["query"],
    "partition": ["query"],
    "tree": ["partition"],
    "hybrid": ["tree"],
    "grid": ["tree"],
    "index": ["grid", "hybrid", "neighbors"],
    "world/composite": ["index"],
    "world/periodic": ["world/composite"],
    "world/geographic": ["world/composite"],
    "world/layers": ["world/composite"],
    "world/interest": ["world/composite"],
    "world/contacts": ["world/composite"],
    "world/concurrency": ["index"],
    "world/keys": ["base"],
    "factory": ["world/periodic", "world/geographic"],
    "analysis": ["factory"],
    "saving": ["index"],
    "raster": ["base"],
    "tbb": [],
    "io": [],
    "draw": [],
}
# Dependencies that only some folders may see. The libraries start no threads; io is the
# command line's.
SEEN_BY = {"hwy": {"simd", "kernels"}, "oneapi": {"tbb"}, "tbb": {"tbb"}, "thread": {"io"}}


def allowed_in(folder):
    return {folder}.union(*map(allowed_in, BUILDS_ON[folder]))


def includes_below(top):
    """Yields each file with the first folder, or else the name, of each path that it includes."""
    for file in sorted(top.rglob("*")):
        if file.suffix in (".h", ".cpp"):
            text = file.read_text(encoding="utf-8")
            for first in re.findall(
                r'^\s*#\s*include\s*["<]((?:world/)?[^/">]+)', text, re.MULTILINE
            ):
                yield str(file.relative_to(ROOT)), first


class Layers(unittest.TestCase):
    def test_every_folder_has_a_place(self):
        src = ROOT / "src"
        places = [path for path in src.iterdir() if path.is_dir() and path.name != "world"]
        folders = {str(path.relative_to(src)) for path in [*places, *(src / "world").iterdir()]}
        self.assertEqual(folders, set(BUILDS_ON))

    def test_includes_point_down(self):
        for folder in BUILDS_ON:
            forbidden = {"..", *BUILDS_ON} - allowed_in(folder)
            forbidden |= {library for library, users in SEEN_BY.items() if folder not in users}
            found = [use for use in includes_below(ROOT / "src" / folder) if use[1] in forbidden]
            self.assertEqual(found, [])

    def test_public_headers_and_examples_include_nothing_private(self):
        for top in ("include", "examples"):
            found = [use for use in includes_below(ROOT / top) if use[1] in {"..", *BUILDS_ON}]
            self.assertEqual(found, [])


if __name__ == "__main__":
    unittest.main()
