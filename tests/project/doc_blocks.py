"""Finds the fenced blocks of the documentation. docs/developing.md says how each kind is run."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    code: str
    output: str | None = None

    @property
    def place(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"

    @property
    def is_program(self):
        return "int main()" in self.code


def pages():
    return [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    blocks = []
    for match in FENCED.finditer(text):
        language, code = match[2].strip(), textwrap.dedent(match[3])
        if language == "text output":
            blocks[-1].output = code
        else:
            blocks.append(Block(page, text.count("\n", 0, match.start(3)) + 1, language, code))
    return blocks
