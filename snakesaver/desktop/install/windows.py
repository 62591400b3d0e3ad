"""Install for one user: the program, a Start menu entry, and the registry."""

import ctypes
import os
import shutil
import sys
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakesaver import __version__
from snakesaver.desktop.install import home
from snakesaver.errors import UserError

assert sys.platform == "win32"

import winreg  # noqa: E402

DESKTOP_KEY = r"Control Panel\Desktop"
APPS_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Snakesaver"
SAVER, ACTIVE = "SCRNSAVE.EXE", "ScreenSaveActive"
SPI_SETSCREENSAVEACTIVE = 17


def _shortcut_path() -> Path:
    menu = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
    return menu / "Snakesaver Settings.lnk"


def _read_desktop(name: str) -> str | None:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, DESKTOP_KEY) as key:
        return str(winreg.QueryValueEx(key, name)[0])
    return None


def _write(key_name: str, values: dict[str, str | None]) -> None:
    """None deletes a value."""
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key_name) as key:
        for name, value in values.items():
            if value is not None:
                winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteValue(key, name)


def _choose(values: dict[str, str | None]) -> None:
    _write(DESKTOP_KEY, values)
    active = values.get(ACTIVE) != "0"
    ctypes.windll.user32.SystemParametersInfoW(SPI_SETSCREENSAVEACTIVE, active, None, 0)


def _is_chosen() -> bool:
    """Windows' own dialog rewrites the path in its short form."""
    with suppress(OSError):
        return (home.app_folder() / "Snakesaver.scr").samefile(_read_desktop(SAVER) or "")
    return False


def _call(interface: ctypes.c_void_p, slot: int, *arguments: Any) -> None:
    """Call a COM method by its place in the interface's table."""
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(arguments)))
    signature(table[slot])(interface, *arguments)


def _make_shortcut(path: Path, program: Path, arguments: str) -> None:
    shell_link, i_shell_link, i_persist_file = (
        uuid.UUID(f"{number:08x}-0000-0000-c000-000000000046").bytes_le
        for number in (0x21401, 0x214F9, 0x10B)
    )
    query_interface, release, save, set_arguments, set_path = 0, 2, 6, 11, 20
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ctypes.windll.ole32.CoInitialize(None)
    ctypes.oledll.ole32.CoCreateInstance(shell_link, None, 1, i_shell_link, ctypes.byref(link))
    _call(link, set_path, str(program))
    _call(link, set_arguments, arguments)
    _call(link, query_interface, i_persist_file, ctypes.byref(file))
    path.parent.mkdir(parents=True, exist_ok=True)
    _call(file, save, str(path), 1)
    _call(file, release)
    _call(link, release)


def install() -> list[str]:
    if not getattr(sys, "frozen", False):
        raise UserError("Windows needs Snakesaver.scr; build it with python packaging/build.py")
    saver, program = (home.app_folder() / f"Snakesaver.{kind}" for kind in ("scr", "exe"))
    if not _is_chosen():
        home.write_receipt({name: _read_desktop(name) for name in (SAVER, ACTIVE)})
    if Path(sys.executable).parent.resolve() != home.app_folder().resolve():
        with home.new_app_folder() as folder:
            # A shortcut cannot pass arguments to a .scr, so the same file is there as an .exe.
            for copy in (saver, program):
                shutil.copyfile(sys.executable, folder / copy.name)
    _make_shortcut(_shortcut_path(), program, "settings")
    listing = {"DisplayName": "Snakesaver", "DisplayVersion": __version__}
    _write(
        APPS_KEY,
        {**listing, "DisplayIcon": str(program), "UninstallString": f'"{program}" uninstall'},
    )
    _choose({SAVER: str(saver), ACTIVE: "1"})
    return [
        f"Installed {saver}",
        "Added Snakesaver Settings to the Start menu.",
        "Chose it as your screen saver. Its waiting time and lock are as you had them.",
    ]


def uninstall() -> list[str]:
    done = []
    if _is_chosen():
        _choose({SAVER: None} | home.read_receipt())
        done.append("Put back the screen saver that you had before.")
    with suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, APPS_KEY)
    _shortcut_path().unlink(missing_ok=True)
    if home.remove_app_folder():
        done.append(f"Removed {home.app_folder()} and the Start menu entry.")
    home.receipt_path().unlink(missing_ok=True)
    return done
