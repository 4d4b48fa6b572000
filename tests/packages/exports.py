"""Checks that shared libraries export only what the public headers declare.

Usage: exports.py LIBRARY...
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Two public classes that mark one member each.
OTHER_OWNERS = {"Status", "Deleter"}


def marked(folder, pattern):
    text = "".join(header.read_text() for header in (ROOT / folder).rglob("*.h"))
    return set(re.findall(pattern, text))


def exported(library):
    command = ["nm", "--dynamic", "--defined-only", "--just-symbols", library]
    return set(subprocess.check_output(command, text=True).split())


def owner_of(symbol):
    """The class or function in one of our namespaces that a mangled name belongs to."""
    match = re.match(r"_Z(?:T[VIS])?NK?8ninecell(?:6detail|6region)*(\d+)", symbol)
    return match and symbol[match.end() :][: int(match[1])]


def faults_of(library):
    symbols = exported(library)
    if Path(library).stem == "libninecell_c":
        return symbols ^ marked("bindings/c/include", r"NINECELL_C_API [^;(#]*?(ninecell_\w+)\(")
    public = marked("include", r"(?:class|struct) NINECELL_API (\w+)")
    public |= marked("include", r"(?<!class )(?<!define )NINECELL_API [^;{(]*?(\w+)\(")
    return {symbol for symbol in symbols if owner_of(symbol) not in public | OTHER_OWNERS}


def main(libraries):
    for library in libraries:
        if faults := faults_of(library):
            names = subprocess.check_output(["c++filt", *sorted(faults)], text=True)
            sys.exit(f"{library} and the public headers disagree on:\n{names}")
        print(f"ok: {library} exports {len(exported(library))} symbols, none stray")


if __name__ == "__main__":
    main(sys.argv[1:])
