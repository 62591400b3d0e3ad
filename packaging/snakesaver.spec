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
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(CONF["specpath"]).parent
sys.path[:0] = [str(ROOT), str(ROOT / "packaging")]

from notices import notices  # noqa: E402

from snakesaver import __version__  # noqa: E402
from snakesaver.desktop.install.program import CARRIED_LAUNCHER  # noqa: E402

ASSETS = ROOT / "assets"
UNUSED_MODULES = [
    *("matplotlib", "numpy", "PIL", "starlette", "uvicorn", "IPython", "ipywidgets", "yaml"),
    *("pygments", "markdown_it", "setuptools", "pkg_resources", "tkinter", "unittest", "pydoc"),
    *("sqlite3", "ssl", "_ssl", "_hashlib", "bz2", "lzma", "readline", "curses"),
    *("pygame.mixer", "pygame.mixer_music", "pygame.midi", "pygame.pypm", "pygame.camera"),
    *("_uuid", "pygame._sdl2.mixer"),
    *(() if sys.platform == "linux" else ("jeepney", "Xlib")),
]
UNUSED_FILES = re.compile(
    r"freesansbold|SDL2_mixer|portmidi|libxmp|libopus|libogg|wavpack"
    # The system's own X11 and Wayland libraries must be loaded, and they the system's own helpers.
    r"|^lib(X|xcb|wayland|bsd|md\.|stdc\+\+|gcc_s)"
    # Windows 10 has the C runtime. pygame's libraries are at the top of the bundle as well.
    r"|^api-ms-win-|^ucrtbase|^pygame\\.*\.dll$"
)


def windows_icon():
    """Return the path of an .ico file, which may hold a PNG as it is."""
    picture = (ASSETS / "icon.png").read_bytes()
    path = Path(CONF["workpath"], "snakesaver.ico")
    path.write_bytes(
        struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture
    )
    return str(path)


def mac_icon():
    """Return the path of an .icns file, which may also hold a PNG as it is."""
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


def imported_by_name():
    """Return the modules that no import statement shows: commands, scenes, styles and the like."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("snakesaver/**/*.py"))
    modules = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    if sys.platform == "linux":
        for package in ("Xlib.ext", "Xlib.support", "Xlib.keysymdef"):
            modules += collect_submodules(package)
    return modules


def font_files():
    """Return the two fonts of pygame_gui's that are used, and the file by which they are found."""
    names = ["__init__.py", "data/NotoSans-Regular.ttf", "data/NotoSans-Bold.ttf"]
    return collect_data_files("pygame_gui", include_py_files=True, includes=names)


def write_notices(modules, files):
    """Write the licence notices beside the executable, and return their entry for inside it."""
    path = Path(CONF["distpath"], "NOTICES.txt")
    names = [name for name, _, _ in modules], [name for name, _, _ in files]
    path.write_text(notices(*names), encoding="utf-8")
    return path.name, str(path), "DATA"


def carried_launcher(code, **options):
    """Return the entry of the launcher that `install` sets beside the unpacked files."""
    launcher = EXE(*code, exclude_binaries=True, name="launcher", **options)
    return CARRIED_LAUNCHER, launcher.name, "DATA"


def stripped(name, source, kind):
    """Return an entry without Python's debugging symbols. Wheels' libraries do not survive this."""
    if kind != "SYMLINK" and "pygame" not in name and ".so" in name:
        source = process_collected_binary(source, name, use_strip=True)
    return name, source, kind


found = Analysis(
    [str(ROOT / "snakesaver" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ASSETS), "snakesaver/assets"), *font_files()],
    hiddenimports=imported_by_name(),
    excludes=UNUSED_MODULES,
    optimize=2,
)
code = [PYZ(found.pure), found.scripts]
files = [entry for entry in found.binaries + found.datas if not UNUSED_FILES.search(entry[0])]
files.append(write_notices(found.pure, files))

if sys.platform == "win32":
    options = {"console": False, "icon": windows_icon(), "version": windows_version()}
    EXE(*code, [*files, carried_launcher(code, **options)], name="Snakesaver", **options)
elif sys.platform == "darwin":
    program = EXE(*code, exclude_binaries=True, name="snakesaver", console=False)
    BUNDLE(
        COLLECT(program, files, name="unbundled"),
        name="Snakesaver.app",
        icon=mac_icon(),
        bundle_identifier="local.snakesaver",
        version=__version__,
        # LSUIElement keeps the timer out of the Dock. SDL still makes the saver an ordinary app.
        info_plist={"NSHighResolutionCapable": True, "LSUIElement": True},
    )
else:
    files = [stripped(*entry) for entry in files]
    EXE(*code, [*files, carried_launcher(code)], name="snakesaver")
