#!/usr/bin/env python3
"""Runs clang-tidy on the named source files or folders, or on all C++ in the repository.

A file that is compiled as part of a unity file is checked through that file, once for all its
parts. Headers are checked through the sources that include them.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Unit(NamedTuple):
    """A translation unit, and the build folder that knows its flags."""

    file: Path
    build: Path


def sources(paths: list[Path]) -> list[Path]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "--full-name"]
    names = subprocess.check_output([*listing, "--", *(paths or [ROOT])], text=True).splitlines()
    return [ROOT / name for name in names if name.endswith(".cpp") and (ROOT / name).exists()]


def units_by_source(builds: list[Path]) -> dict[Path, Unit]:
    units: dict[Path, Unit] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            file = Path(entry["file"]).resolve()
            is_unity = file.parent.name == "Unity"
            parts = re.findall(r'#include "(.+)"', file.read_text()) if is_unity else [file]
            for part in parts:
                units.setdefault(Path(part).resolve(), Unit(file, build))
    return units


def check(unit: Unit) -> bool:
    start = time.monotonic()
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    result = subprocess.run(
        [*command, "-p", unit.build, unit.file], capture_output=True, text=True, check=False
    )
    passed = result.returncode == 0
    heading = f"{time.monotonic() - start:5.1f} s  {os.path.relpath(unit.file, ROOT)}"
    print(heading if passed else f"{heading} FAILED\n{result.stdout}{result.stderr}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--build", action="append", type=Path, help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    builds = [build for build in arguments.build or [ROOT / "build"] if build.exists()]
    wanted = sources(arguments.paths)
    if not builds or not wanted:
        parser.error("no .cpp file there" if builds else "run `make test-configure` first")
    known = units_by_source(builds)
    # For a file that no build compiles, clang-tidy borrows the flags of the most similar one.
    units = {known.get(source, Unit(source, builds[0])) for source in wanted}
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failures = list(pool.map(check, sorted(units))).count(False)
    print(f"clang-tidy: {len(wanted)} files in {len(units)} units, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
