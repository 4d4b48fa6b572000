"""Writes the C++ blocks of all pages as one program, which runs the page that it is given.

Each block's output starts with a form feed, so that it can be told from the next one's.
"""

import re
import sys
from pathlib import Path

from doc_blocks import blocks_of, pages

INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
ALWAYS_INCLUDED = ["ninecell/ninecell.h", "array", "cassert", "cstdio", "iostream", "vector"]


def program():
    includes = [f"#include <{header}>" for header in ALWAYS_INCLUDED]
    definitions, calls = [], []
    for number, page in enumerate(pages()):
        body, open_scopes = "", 0
        for block in blocks_of(page):
            if block.language != "cpp":
                continue
            includes += INCLUDE.findall(block.code)
            code = f'\n#line {block.line} "{page}"\n{INCLUDE.sub("", block.code)}'
            body += 'std::cout << "\\f";\n'
            if block.is_program:
                name = f"program_{number}_{block.line}"
                # Only the real main may end without a return.
                code = code.replace("int main()", "int run()").rstrip().removesuffix("}")
                definitions.append(f"namespace {name} {{{code} return 0; }} }}")
                body += f"assert({name}::run() == 0);\n"
            else:
                body += "{" + code
                open_scopes += 1
        definitions.append(f"void page_{number}() {{\n{body}{'}' * open_scopes}}}")
        calls.append(f'if (page == "{page.name}") page_{number}();')
    main = ["int main(int, char** arguments) {", "const std::string page = arguments[1];"]
    return "\n".join([*dict.fromkeys(includes), *definitions, *main, *calls, "}\n"])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(program(), encoding="utf-8")
