"""Runs the docs' examples in one language, and compares what they print with what is shown.

Usage: doc_examples.py python | doc_examples.py (c | csharp | js) LIBRARY_FOLDER

A C or C# block is a whole program. A page's other blocks run in order, as one script.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "project"))
from doc_blocks import ROOT, blocks_of, pages


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_c(blocks):
    for block in blocks:
        Path("example.c").write_text(block.code)
        flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        headers, library = ROOT / "bindings/c/include", os.environ["LD_LIBRARY_PATH"]
        run("cc", *flags, "-I", headers, "example.c", "-L", library, "-lninecell_c")
        yield run("./a.out")


def run_csharp(blocks):
    runtime = list((ROOT / "bindings/csharp/package/Runtime").rglob("*.cs"))
    for block in blocks:
        Path("example.cs").write_text(block.code)
        run("mcs", "-unsafe", "-warnaserror", "example.cs", *runtime)
        yield run("mono", "example.exe")


def run_python(blocks):
    Path("example.py").write_text("".join(f"print(end='\\f')\n{block.code}" for block in blocks))
    return run(sys.executable, "example.py").split("\f")[1:]


def run_js(blocks):
    if not Path("node_modules").exists():
        Path("node_modules").symlink_to(os.environ["LD_LIBRARY_PATH"])
    script = "".join(f"process.stdout.write('\\f');\n{block.code}" for block in blocks)
    Path("example.mjs").write_text(script)
    return run("node", "example.mjs").split("\f")[1:]


def main(language, library=None):
    if library:
        os.environ["LD_LIBRARY_PATH"] = library
    runner = {"c": run_c, "csharp": run_csharp, "python": run_python, "js": run_js}[language]
    passed = failed = 0
    for page in pages():
        blocks = [block for block in blocks_of(page) if block.language == language]
        for block, printed in zip(blocks, runner(blocks), strict=True):
            if block.output in (None, printed):
                passed += 1
            else:
                failed += 1
                print(f"{block.place} printed:\n{printed}but the page shows:\n{block.output}")
    print(f"docs: {passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        sys.exit(main(*sys.argv[1:]))
