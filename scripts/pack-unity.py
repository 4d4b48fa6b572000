#!/usr/bin/env python3
"""Lays out the Unity package, with its plugins and a .meta file for each asset.

Unity ignores an asset that has no .meta in a read-only package, and projects refer to assets by the
GUID in it. That is derived from the asset's path, so it is the same in every release.
"""

import argparse
import shutil
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}
# The system of the editor, and the player, that load a plugin.
PLUGIN_PLATFORMS = {".dll": ("Windows", "Win64"), ".so": ("Linux", "Linux64")}
PLUGIN_SETTINGS = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {}
  - first:
      Standalone: {}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def settings_of(asset: Path) -> str:
    if asset.is_dir():
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    if asset.suffix in PLUGIN_PLATFORMS:
        return PLUGIN_SETTINGS.format(*PLUGIN_PLATFORMS[asset.suffix])
    return f"{IMPORTERS[asset.suffix]}:\n  externalObjects: {{}}\n"


def write_meta(asset: Path, package: Path) -> None:
    name = f"org.ninecell.spatial/{asset.relative_to(package).as_posix()}"
    guid = uuid.uuid5(uuid.NAMESPACE_URL, name).hex
    Path(f"{asset}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{settings_of(asset)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the folder to make or replace")
    parser.add_argument("plugins", type=Path, nargs="+", help="native libraries for x86-64")
    arguments = parser.parse_args()
    package = arguments.package

    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "bindings/csharp/package", package)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    plugins = package / "Runtime/Plugins/x86_64"
    plugins.mkdir(parents=True)
    for plugin in arguments.plugins:
        shutil.copy(plugin, plugins)
    for asset in list(package.rglob("*")):
        # Unity does not see a folder that ends in ~, but copies samples out of it with their GUIDs.
        if not asset.name.endswith("~"):
            write_meta(asset, package)


if __name__ == "__main__":
    main()
