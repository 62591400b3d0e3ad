"""Gather the licence notices of everything that an executable bundles.

A Python package's notices come from its installed files. pygame's wheels and Python's own builds
ship none for the C libraries in them, so licences/ holds those, each as its authors published it.
"""

import re
import sys
from importlib import metadata
from pathlib import Path

LICENCES = Path(__file__).with_name("licences")
LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|LGPL")
LIBRARY_FILE = re.compile(r"\.(dll|dylib|so(\.[0-9.]+)?)$", re.IGNORECASE)
# The C libraries that the notices cover. Python's notice includes those of expat and libffi.
KNOWN_LIBRARY = re.compile(
    r"(lib)?(SDL2(_image|_ttf)?|brotli\w+|expat|ffi|freetype|harfbuzz|jpeg|png16|python3\d*"
    r"|sharpyuv|tiff|vcruntime140(_1)?|webp(demux)?|z|zlib1?)[-.]",
    re.IGNORECASE,
)
PREFACE = """\
Snakesaver includes the software and fonts below, unchanged, each under its own licence.

pygame-ce and python-xlib (on Linux) are under the GNU Lesser General Public License. Their source
is published under those names, at the versions given here. To use a changed copy of either, install
it beside Snakesaver's source and run packaging/build.py.

This software is based in part on the work of the FreeType Team and of the Independent JPEG Group.
On Windows it includes Microsoft's Visual C++ runtime, which is Microsoft Distributable Code.
"""


def _check_libraries(file_names: list[str]) -> None:
    for name in (Path(name).name for name in file_names):
        is_library = LIBRARY_FILE.search(name) and ".cpython-" not in name
        if is_library and not KNOWN_LIBRARY.match(name):
            sys.exit(f"{name} has no licence notice: add one to {LICENCES}, or leave it out")


def _package_notice(name: str) -> tuple[str, str]:
    """Return a package's heading and the text of all its licence files."""
    package = metadata.distribution(name)
    files = [file for file in package.files or () if LICENCE_FILE.search(file.name)]
    if not files:
        sys.exit(f"{name} ships no licence file")
    texts = (f"[{file.name}]\n\n{file.read_text('utf-8')}" for file in files)
    return f"{package.name} {package.version}", "\n".join(texts)


def notices(module_names: list[str], file_names: list[str]) -> str:
    """Return the notices for a bundle of these modules and files. Exit if one has none."""
    _check_libraries(file_names)
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in module_names + file_names}
    packages = {name for top in tops - {"snakesaver"} for name in owners.get(top, ())}
    sections = dict(map(_package_notice, packages | {"pyinstaller", "pyinstaller-hooks-contrib"}))
    sections |= {path.stem: path.read_text("utf-8") for path in LICENCES.glob("*.txt")}
    rule = "=" * 80
    in_order = sorted(sections, key=str.lower)
    return PREFACE + "".join(f"\n{rule}\n{name}\n{rule}\n\n{sections[name]}" for name in in_order)
