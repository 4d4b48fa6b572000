"""Checks that each public header compiles alone, and pulls in nothing heavy.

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


def compile_alone(header):
    flags = ["-std=c++20", "-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-H", *STRICT]
    return subprocess.run(
        [COMPILER, *flags, f"-I{INCLUDE}", "-x", "c++", "-"],
        input=f"#include <{header}>\n",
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

    def test_a_heavy_header_would_be_noticed(self):
        self.assertTrue(HEAVY.search(compile_alone("thread").stderr))


if __name__ == "__main__":
    COMPILER = sys.argv[1]
    unittest.main(argv=sys.argv[:1])
