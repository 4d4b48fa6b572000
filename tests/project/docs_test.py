"""Runs the examples of README.md and docs/*.md, and checks that their links lead somewhere.

Usage: docs_test.py DOC_EXAMPLES NINECELL DATA_FOLDER
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from doc_blocks import FENCED, blocks_of, pages

CALLS_NINECELL = re.compile(r"(^|[|;&(]) *(\./)?(build/)?ninecell ", re.MULTILINE)
PROMPT = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
# A misspelt language would let an example go untested. The bindings' tests run their own.
LANGUAGES = {
    "cpp",
    "sh",
    "console",
    "c",
    "csharp",
    "python",
    "js",
    "text",
    "csv",
    "json",
    "cmake",
    "xml",
    "make",
}


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


class Docs(unittest.TestCase):
    def assert_prints(self, printed, shown):
        pattern = ".*".join(re.escape(part) for part in trimmed(shown).split("..."))
        if not re.fullmatch(pattern, trimmed(printed), re.DOTALL):
            self.fail(f"it printed:\n{printed[:3000]}\nbut the page shows:\n{shown}")

    def workplace_for(self, blocks):
        """A folder that looks like the repository's root, with copies of the data that is named."""
        top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        folder = top / "ninecell"
        (folder / "build").mkdir(parents=True)
        (folder / "build/ninecell").symlink_to(NINECELL)
        words = set(re.findall(r"[\w.-]+", " ".join(block.code for block in blocks)))
        for file in DATA.rglob("*.*"):
            if file.name in words:
                by_path = top / "shared/data" / file.relative_to(DATA)
                by_path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, by_path)
                shutil.copyfile(file, folder / file.name)
        return folder

    def shell(self, script, folder, stderr):
        return subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", "make() { :; }\n" + script],
            cwd=folder,
            env={**os.environ, "PATH": f"{folder / 'build'}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            timeout=120,
        )

    def skip_for_want_of_data(self, messages):
        if not DATA.is_dir() and "No such file" in messages and os.environ.get("CI") != "true":
            self.skipTest(f"there is no data in {DATA}")

    def run_script(self, block, folder):
        result = self.shell(block.code, folder, subprocess.PIPE)
        self.skip_for_want_of_data(result.stderr)
        self.assertEqual(result.returncode, 0, result.stderr)
        if block.output is not None:
            self.assert_prints(result.stdout, block.output)

    def run_session(self, block, folder):
        before, *turns = PROMPT.split(block.code)
        self.assertEqual(before, "", "a console block starts with a $ command")
        for command, shown in zip(turns[::2], turns[1::2], strict=True):
            result = self.shell(command, folder, subprocess.STDOUT)
            self.skip_for_want_of_data(result.stdout)
            self.assert_prints(result.stdout, shown)
            if not shown.replace("...", "").strip():
                self.assertEqual(result.returncode, 0, result.stdout)

    def test_shell_examples(self):
        for page in pages():
            blocks = blocks_of(page)
            folder = self.workplace_for(blocks)
            for block in blocks:
                with self.subTest(block.place):
                    self.assertIn(block.language, LANGUAGES)
                    if block.language == "console":
                        self.run_session(block, folder)
                    elif block.language == "sh" and CALLS_NINECELL.search(block.code):
                        self.run_script(block, folder)

    def test_cpp_examples(self):
        for page in pages():
            blocks = [block for block in blocks_of(page) if block.language == "cpp"]
            with self.subTest(page.name):
                folder = self.workplace_for(blocks)
                result = self.shell(f"'{DOC_EXAMPLES}' '{page.name}'", folder, subprocess.PIPE)
                self.assertEqual(result.returncode, 0, result.stderr)
                for block, printed in zip(blocks, result.stdout.split("\f")[1:], strict=True):
                    if block.output is not None:
                        with self.subTest(block.place):
                            self.assert_prints(printed, block.output)

    def test_links(self):
        for page in pages():
            prose = re.sub(r"`[^`]*`", "", FENCED.sub("", page.read_text(encoding="utf-8")))
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose):
                with self.subTest(page.name, link=target):
                    self.assertTrue((page.parent / target).exists())


if __name__ == "__main__":
    DOC_EXAMPLES, NINECELL, DATA = (Path(argument).resolve() for argument in sys.argv[1:4])
    unittest.main(argv=sys.argv[:1], verbosity=2)
