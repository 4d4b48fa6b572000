"""Checks the .meta files of a Unity package.

Usage: unity_meta.py PACKAGE
"""

import re
import sys
from pathlib import Path

# Users' assemblies refer to ours by this, so it may never change.
ASSEMBLY_GUID = "edae6a5d05bc5e6a8a98156ccd90012d"
PLUGINS = {"ninecell_c.dll": ("Windows", "Win64"), "libninecell_c.so": ("Linux", "Linux64")}


def main(package):
    metas = {str(meta.with_suffix("")): meta.read_text() for meta in package.rglob("*.meta")}
    assets = {str(path) for path in package.rglob("*") if not path.name.endswith((".meta", "~"))}
    assert assets == set(metas), assets ^ set(metas)

    guids = {}
    for asset, text in metas.items():
        guids[asset] = re.match(r"fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n", text)[1]
        assert ("folderAsset: yes" in text) == Path(asset).is_dir(), asset
    assert len(set(guids.values())) == len(guids)
    assert guids[f"{package}/Runtime/Ninecell.asmdef"] == ASSEMBLY_GUID

    for name, platforms in PLUGINS.items():
        text = metas[f"{package}/Runtime/Plugins/x86_64/{name}"]
        assert tuple(re.findall(r"(?:OS|Standalone): (\w+)", text)) == platforms, name
    print(f"ok: {len(assets)} assets, each with a GUID of its own")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
