"""The calls into Windows that installing needs: the registry, shortcuts and power settings."""

import ctypes
import sys
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

assert sys.platform == "win32"

import winreg  # noqa: E402

SPI_SETSCREENSAVETIMEOUT, SPI_SETSCREENSAVEACTIVE = 15, 17
VIDEO_SUBGROUP = uuid.UUID("7516b95f-f776-4464-8c53-06167f40cc99")
VIDEO_POWERDOWN_TIMEOUT = uuid.UUID("3c0bc021-c8a8-4e07-a973-6b14cbcb2b7e")


def read_value(key_name: str, name: str) -> str | None:
    """Return a value under HKEY_CURRENT_USER, or None if there is none."""
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key_name) as key:
        return str(winreg.QueryValueEx(key, name)[0])
    return None


def write_values(key_name: str, values: Mapping[str, str | None]) -> None:
    """Set values under HKEY_CURRENT_USER. None deletes one."""
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key_name) as key:
        for name, value in values.items():
            if value is not None:
                winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteValue(key, name)


def delete_key(key_name: str) -> None:
    with suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key_name)


def set_for_this_login(parameter: int, value: int) -> None:
    """Put a setting in force now. Windows reads it from the registry only at login."""
    ctypes.windll.user32.SystemParametersInfoW(parameter, value, None, 0)


def display_off_seconds() -> int:
    """Return when the display sleeps on mains power, or 0 if it does not or Windows won't say."""
    power, scheme, seconds = ctypes.windll.powrprof, ctypes.c_void_p(), ctypes.c_ulong()
    if power.PowerGetActiveScheme(None, ctypes.byref(scheme)) == 0:
        setting = VIDEO_SUBGROUP.bytes_le, VIDEO_POWERDOWN_TIMEOUT.bytes_le
        power.PowerReadACValueIndex(None, scheme, *setting, ctypes.byref(seconds))
        ctypes.windll.kernel32.LocalFree(scheme)
    return seconds.value


def _call(interface: ctypes.c_void_p, slot: int, *arguments: Any) -> None:
    """Call a COM method by its place in the interface's table."""
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(arguments)))
    signature(table[slot])(interface, *arguments)


def make_shortcut(path: Path, program: Path, arguments: str) -> None:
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
