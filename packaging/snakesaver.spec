# The one PyInstaller spec for every system. Build with: python packaging/build.py
import re
import struct
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.building.utils import process_collected_binary
from PyInstaller.config import CONF

ROOT = Path(CONF["specpath"]).parent
sys.path.insert(0, str(ROOT))

from snakesaver import __version__  # noqa: E402
from snakesaver.cli import COMMANDS  # noqa: E402

ASSETS = ROOT / "assets"
UNUSED_MODULES = [
    *("matplotlib", "numpy", "PIL", "starlette", "uvicorn", "IPython", "ipywidgets", "yaml"),
    *("pygments", "markdown_it", "setuptools", "pkg_resources", "tkinter", "unittest", "pydoc"),
    *("asyncio", "sqlite3", "ssl", "_ssl", "_hashlib", "bz2", "lzma", "readline", "curses"),
    *("pygame.mixer", "pygame.mixer_music", "pygame.midi", "pygame.pypm", "pygame.camera"),
]
UNUSED_FILES = re.compile(
    r"NotoSans(?!-(Regular|Bold)\.)|translations.*\.(?!en\.)\w+\.json"
    r"|SDL2_mixer|portmidi|libxmp|libopus|libogg|wavpack"
    # SDL must load the system's own X11 libraries, and they the system's own helpers.
    r"|^lib(X|xcb|bsd|md\.|stdc\+\+|gcc_s)"
)


def windows_icon():
    """An .ico file may hold a PNG as it is."""
    picture = (ASSETS / "icon.png").read_bytes()
    path = Path(CONF["workpath"], "snakesaver.ico")
    path.write_bytes(
        struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture
    )
    return str(path)


def mac_icon():
    """So may an .icns file."""
    picture = (ASSETS / "icon.png").read_bytes()
    path = Path(CONF["workpath"], "snakesaver.icns")
    sizes = b"icns", len(picture) + 16, b"ic08", len(picture) + 8
    path.write_bytes(struct.pack(">4sI4sI", *sizes) + picture)
    return str(path)


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    details = {
        "FileDescription": "Snakesaver",
        "FileVersion": __version__,
        "OriginalFilename": "Snakesaver.scr",
        "ProductName": "Snakesaver",
        "ProductVersion": __version__,
    }
    strings = [info.StringStruct(*detail) for detail in details.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([info.StringTable("040904B0", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])]),
        ],
    )


targets = [target for target, _, _ in COMMANDS.values()] + ["desktop.saver", "settings.command"]
found = Analysis(
    [str(ROOT / "snakesaver" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ASSETS), "snakesaver/assets")],
    hiddenimports=[f"snakesaver.{target.partition(':')[0]}" for target in targets],
    excludes=UNUSED_MODULES,
    optimize=2,
)
code = [PYZ(found.pure), found.scripts]
files = [entry for entry in found.binaries + found.datas if not UNUSED_FILES.search(entry[0])]

if sys.platform == "win32":
    EXE(
        *code,
        files,
        name="Snakesaver",
        console=False,
        icon=windows_icon(),
        version=windows_version(),
    )
elif sys.platform == "darwin":
    program = EXE(*code, exclude_binaries=True, name="snakesaver", console=False)
    BUNDLE(
        COLLECT(program, files, name="snakesaver"),
        name="Snakesaver.app",
        icon=mac_icon(),
        version=__version__,
        info_plist={"NSHighResolutionCapable": True},
    )
else:
    # `snakesaver install` sets this launcher beside the unpacked files: a one-folder build.
    launcher = EXE(*code, exclude_binaries=True, name="launcher")
    # Python's own libraries often come with their debugging symbols. Wheels' do not survive strip.
    files = [
        (name, process_collected_binary(source, name, use_strip=True), kind)
        if "libpython" in name or "lib-dynload" in name
        else (name, source, kind)
        for name, source, kind in files
    ]
    EXE(*code, files, [("launcher/snakesaver", launcher.name, "DATA")], name="snakesaver")
