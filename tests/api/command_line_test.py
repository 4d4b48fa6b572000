"""Runs every command with every option, and checks how its output begins.

Usage: command_line_test.py NINECELL
"""

import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

READING = "--columns x,y --id name --skip-invalid --separator comma --decimal point"
INDEXING = "--index grid --cell-size 2 --threads 1"
QUERY = f"{READING} {INDEXING} --sort"
PICTURE = f"{READING} {INDEXING} --along z"

# A command with what it requires, the start of its output, and sets of further options.
COMMANDS = [
    ("pairs a.csv --radius 5", "a,b,distance\n", [QUERY, "--geo", "--period 9,9"]),
    ("pairs a.csv --radius 5 --with a.csv", "a,b,distance\n", ["--with-columns 3,4 --with-id 1"]),
    ("near a.csv --at 0,0 -k 1", "id,distance\n", [QUERY, "--geo --radius 1km", "--period 9,9"]),
    (
        "near a.csv --queries a.csv --radius 5",
        "query,id,distance\n",
        ["--queries-columns 3,4 --queries-id 1", "--geo -k 1"],
    ),
    ("within a.csv --box 0,0,3,4", "id\n", [QUERY, "--geo", "--period 9,9"]),
    ("within a.csv --polygons a.json", "id,polygon\n", [QUERY, "--geo", "--polygons-id name"]),
    (
        "cluster a.csv --radius 5",
        "id,cluster\n",
        [QUERY, "--min-points 2", "--geo", "--period 9,9"],
    ),
    ("draw a.csv --clusters 5", "<svg", ["--min-points 2"]),
    ("ray a.csv --from 0,0 --direction 3,4", "id,t\n", [QUERY, "--all --max-t 9 --radius 1"]),
    (
        "replay a.csv --radius 5",
        "frame,event,a,b\n",
        [QUERY, "--leave-radius 6 --frame frame", "--geo", "--period 9,9"],
    ),
    (
        "tune a.csv --radius 5",
        "index,build_ms,pairs_ms,total_ms,pairs,configuration\n",
        [f"{READING} --threads 1", "--geo", "--period 9,9"],
    ),
    ("stats a.csv", "items: 2\n", [f"{READING} {INDEXING} --radius 5", "--geo", "--period 9,9"]),
    (
        "simulate --count 50 --ticks 1",
        "objects: 50",
        [f"{INDEXING} --radius 5 --seed 2"]
        + [f"--scene {scene}" for scene in ("uniform", "clustered", "hotspot")],
    ),
    (
        "draw a.csv",
        "<svg",
        [
            f"{PICTURE} --at 0,0 --radius 5 --view 0,0,9,9 --width 400",
            *("--at 0,0 -k 1", "--box 0,0,3,4", "--from 0,0 --direction 3,4"),
            *(f"--columns x,y,frame --along {axis}" for axis in "xy"),
        ],
    ),
    (
        "explain a.csv",
        "<!doctype html>",
        [f"{PICTURE} --at 0,0 --radius 5 --leaf-capacity 1", "--at 0,0 -k 1", "--box 0,0,3,4"],
    ),
    ("explain", "<!doctype html>", []),
]


def one_pixel_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    bodies = [header, b"IDAT" + zlib.compress(b"\0\0"), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies))


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "a.csv").write_text("name,frame,x,y\nwell,1,0,0\nmill,1,3,4\n")
        (self.folder / "a.json").write_text(
            '{"type": "Feature", "properties": {"name": "field"},'
            ' "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9], [0, 0]]]}}'
        )
        (self.folder / "a.png").write_bytes(one_pixel_png())

    def output(self, words, stdin=""):
        command = [NINECELL, *words.split()]
        done = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"ninecell {words}\n{done.stderr}")
        return done.stdout

    def written(self, words, option):
        self.output(f"{words} {option} out")
        file = self.folder / "out"
        contents = file.read_bytes()
        file.unlink()
        return contents

    def test_commands_take_their_options(self):
        for command, start, option_sets in COMMANDS:
            with self.subTest(command):
                for options in ["", *option_sets]:
                    self.assertEqual(self.output(f"{command} {options}")[: len(start)], start)
                for option in ("-o", "--output"):
                    self.assertEqual(self.written(command, option).decode()[: len(start)], start)

    def test_queries_count_their_rows(self):
        for command, _, _ in COMMANDS:
            if command.startswith(("pairs", "near", "within", "ray", "replay")):
                rows = len(self.output(command).splitlines()) - 1
                self.assertEqual(self.output(f"{command} --count"), f"{rows}\n")

    def test_named_values(self):
        for name in ("auto", "grid", "hash", "tree", "hybrid"):
            self.assertEqual(self.output(f"pairs a.csv --radius 5 --count --index {name}"), "1\n")
        marks = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "blank": " "}
        for name, mark in marks.items():
            self.assertIn("items: 1\n", self.output(f"stats - --separator {name}", f"1{mark}2\n"))
        self.assertIn("bounds: 1.5,", self.output("stats - --decimal comma", "1,500|2\n"))

    def test_frames(self):
        (self.folder / "a.xyz").write_text("1\n\nC 0 0 0\n2\n\nC 0 0 0\nO 3 4 0\n")
        for command in (
            *("pairs --radius 5", "near --at 0,0,0 -k 1", "within --box 0,0,0,1,1,1", "stats"),
            *("ray --from 0,0,0 --direction 1,0,0", "tune --radius 5", "draw", "explain"),
        ):
            self.output(f"{command} a.xyz --frame 1")
        for command, other in (("pairs", "--with"), ("near", "--queries")):
            words = f"{command} a.xyz --frame 0 --radius 5 --count {other} a.xyz"
            self.assertEqual(self.output(f"{words} {other}-frame 0"), "1\n")
            self.assertEqual(self.output(f"{words} {other}-frame 1"), "2\n")

    def test_a_column_of_wkt(self):
        for columns, shape in (("g", "3D"), ("g,g", "2D")):
            report = self.output(f"stats - --columns {columns}", "g\nPOINT Z (1 2 3)\n")
            self.assertIn(f"shape: {shape} points\n", report)

    def test_region(self):
        command = "region a.png --tolerance 1"
        self.assertIn("\nleaves: 1\n", self.output(command))
        for option in ("-o", "--output"):
            self.assertEqual(self.written(f"{command} --outline", option)[1:4], b"PNG")

    def test_help_and_version(self):
        for words in ("-h", "--help", "pairs -h", "pairs --help"):
            self.assertIn("Usage: ninecell", self.output(words))
        self.assertRegex(self.output("--version"), r"^ninecell \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    NINECELL = Path(sys.argv[1]).resolve()
    unittest.main(argv=sys.argv[:1])
