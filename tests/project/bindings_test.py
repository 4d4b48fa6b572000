"""Checks that every function of the C library is in each binding, or is left out on purpose."""

import ast
import json
import re
import unittest
from pathlib import Path

BINDINGS = Path(__file__).resolve().parents[2] / "bindings"

# What only C needs: defaults for its structs, memory, and visitors, which are slow to call back.
ONLY_IN_C = {"options_init", "view_init", "results_flatten", "cast", "visit_pairs", "visit_join"}
ONLY_IN_C |= {"neighbor_list_options_init", "visit_neighbors"}
NOT_IN_CSHARP = {"version", "count_batch", "any_batch"}
# Their `_round` forms serve every item.
NOT_IN_CSHARP |= {"assign", "move_batch", "apply", "find"}
# Simulation and data work, which a game has no use for.
NOT_IN_CSHARP |= {"clusters", "histogram", "nearest_neighbors", "points_in_polygons"}
NOT_IN_CSHARP |= {f"measure_{search}" for search in ("pairs", "join", "neighbors", "around")}
NOT_IN_CSHARP |= {
    f"analysis_{name}" for name in ("create", "destroy", "distances", "distances_f", "clusters")
}
NOT_IN_CSHARP |= {f"neighbor_list_{name}" for name in ("create", "destroy", "update", "searches")}
NOT_IN_PYTHON = {"reserve", "apply", "cells", "candidates", "frustum_from_matrix", "apply_round"}
# It has one thread, no files and no use for lattices. The `_round` forms serve every item.
NOT_IN_JAVASCRIPT = {"pool_create", "pool_destroy", "save_file", "load_file", "version"}
NOT_IN_JAVASCRIPT |= {"assign", "move_batch", "apply", "find", "results_flatten", "visit_neighbors"}
NOT_IN_JAVASCRIPT |= {
    f"neighbor_list_{name}" for name in ("create", "destroy", "update", "searches")
}
NOT_IN_JAVASCRIPT |= {"neighbor_list_options_init"}
# Python frees by itself, returns arrays, and takes a number of threads.
PYTHON_MANAGES = re.compile(r"config_init|(.*_)?destroy|pool_.*|results_.*|analysis_.*")

# Where Python's name is not `Index.` and the C name. One call often serves one item or many.
PYTHON_NAMES = {
    "version": "__version__",
    "create": "Index.__init__",
    "insert_box": "Index.insert",
    "move_box": "Index.move",
    "move_batch": "Index.move",
    "set_mask": "Index.set_masks",
    "size": "Index.__len__",
    "find": "Index.items",
    "get_stats": "Index.stats",
    "query_around": "Index.query_batch",
    "count_batch": "Index.count",
    "any_batch": "Index.any",
    "nearest_batch": "Index.nearest",
    "first_hit_batch": "Index.first_hit",
    "measure_pairs": "Index.pairs",
    "measure_join": "Index.join",
    "measure_neighbors": "Index.neighbors",
    "measure_around": "Index.query_batch",
    "neighbor_list_create": "NeighborList.__init__",
    "neighbor_list_update": "NeighborList.update",
    "neighbor_list_searches": "NeighborList.searches",
    "assign_round": "Index.assign",
    "insert_sphere": "Index.insert",
    "move_sphere": "Index.move",
    "move_batch_round": "Index.move",
    "find_round": "Index.radii",
    "nearest_to_box": "Index.nearest",
    "nearest_to_box_batch": "Index.nearest",
    "get_format": "Index.dtype",
    "clone": "Index.__copy__",
    "save": "Index.to_bytes",
    "save_file": "Index.save",
    "load": "Index.from_bytes",
    "load_file": "Index.load",
    "contacts_create": "Contacts.__init__",
    "contacts_begins": "Contacts.update",
    "contacts_ends": "Contacts.update",
    "contacts_size": "Contacts.__len__",
    "interest_clear_range": "Interest.set_range",
    "interest_create": "Interest.__init__",
    "interest_leaves": "Interest.update",
    "interest_enters": "Interest.update",
}


def text_of(pattern):
    return "\n".join(file.read_text(encoding="utf-8") for file in BINDINGS.glob(pattern))


def c_functions():
    return set(re.findall(r"NINECELL_C_API[^;(#]*\bninecell_(\w+)\(", text_of("c/include/**/*.h")))


def python_names():
    """What the package exports, and the methods of its classes, inherited ones too."""
    module = ast.parse(text_of("python/ninecell/*.py"))
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}

    def methods(name):
        bases = [base.id for base in classes[name].bases if isinstance(base, ast.Name)]
        own = {node.name for node in classes[name].body if isinstance(node, ast.FunctionDef)}
        return own.union(*map(methods, bases))

    exported = re.findall(r'"(\w+)",', text_of("python/ninecell/__init__.py"))
    return {
        *exported,
        *(
            f"{c}.{name}"
            for c in ("Index", "Interest", "Contacts", "NeighborList")
            for name in methods(c)
        ),
    }


def python_name_of(function):
    owner, _, method = function.partition("_")
    if owner in ("interest", "contacts"):
        return PYTHON_NAMES.get(function, f"{owner.title()}.{method}")
    return PYTHON_NAMES.get(function, f"Index.{function}")


class Bindings(unittest.TestCase):
    def test_csharp_calls_every_function(self):
        called = set(re.findall(r"Native\.ninecell_(\w+)", text_of("csharp/package/**/*.cs")))
        self.assertEqual(c_functions() - called, ONLY_IN_C | NOT_IN_CSHARP)

    def test_javascript_calls_every_function(self):
        called = set(re.findall(r"c\.ninecell_(\w+)", text_of("javascript/src/*.js")))
        self.assertEqual(c_functions() - called, NOT_IN_JAVASCRIPT)

    def test_npm_package_has_the_version_of_the_project(self):
        version = json.loads(text_of("javascript/package.json"))["version"]
        self.assertIn(
            f"project(ninecell VERSION {version} ", (BINDINGS.parent / "CMakeLists.txt").read_text()
        )

    def test_python_has_every_function(self):
        names = python_names()
        wanted = {name for name in c_functions() - ONLY_IN_C if not PYTHON_MANAGES.fullmatch(name)}
        missing = {name for name in wanted if python_name_of(name) not in names}
        self.assertEqual(missing, NOT_IN_PYTHON)


if __name__ == "__main__":
    unittest.main()
