"""Checks that each public header compiles alone and among macros, and pulls in nothing heavy.

Usage: headers_test.py COMPILER
"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEAVY = re.compile(r"^\.+ .*/(?:hwy/\S+|tbb/\S+|ranges|thread)$", re.MULTILINE)
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]


# Those of Windows, Unreal and Xlib.
MACROS = """
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define check(expression) static_assert(expression)
#define Status int
"""
USE_AMONG_MACROS = """
check(min(1, 2) == 1 && max(1, 2) == 2 && sizeof(Status far near*) == sizeof(int*));
void use(ninecell::Index2f& index) { index.insert(7, ninecell::Box2f{{0, 0}, {1, 2}}).or_abort(); }
"""


def compile_alone(header):
    return compile_text(f"#include <{header}>\n")


def compile_text(text):
    flags = ["-std=c++20", "-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-H", *STRICT]
    return subprocess.run(
        [COMPILER, *flags, f"-I{INCLUDE}", "-x", "c++", "-"],
        input=text,
        capture_output=True,
        text=True,
    )


class Headers(unittest.TestCase):
    def test_each_stands_alone_and_is_light(self):
        headers = sorted(path.relative_to(INCLUDE) for path in INCLUDE.rglob("*.h"))
        self.assertIn(Path("ninecell/ninecell.h"), headers)
        for header in headers:
            with self.subTest(str(header)):
                result = compile_alone(header)
                errors = [line for line in result.stderr.splitlines() if "error" in line]
                self.assertEqual(result.returncode, 0, "\n".join(errors))
                self.assertEqual(HEAVY.findall(result.stderr), [])

    def test_all_survive_macros_and_leave_them_as_they_were(self):
        paths = sorted((INCLUDE / "ninecell").glob("*.h"))
        text = "".join(path.read_text(encoding="utf-8") for path in INCLUDE.rglob("*.h"))
        # A standard library looks after itself, but GCC's does so by undefining `min` and `max`.
        standard = "".join(sorted(set(re.findall(r"#include <\w+>\n", text))))
        ours = "".join(f"#include <ninecell/{path.name}>\n" for path in paths)
        result = compile_text(standard + MACROS + ours + USE_AMONG_MACROS)
        errors = [line for line in result.stderr.splitlines() if "error" in line]
        self.assertEqual(result.returncode, 0, "\n".join(errors))

    def test_a_heavy_header_would_be_noticed(self):
        self.assertTrue(HEAVY.search(compile_alone("thread").stderr))


if __name__ == "__main__":
    COMPILER = sys.argv[1]
    unittest.main(argv=sys.argv[:1])
