"""Have a Linux desktop start `snakesaver idle` at each login."""

import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from snakesaver.desktop.install import entries
from snakesaver.desktop.system import desktops
from snakesaver.desktop.system.desktops import StartupFile
from snakesaver.errors import UserError
from snakesaver.files import read_text, write_text

assert sys.platform != "win32"

LIMIT_KB = 1024


def entry_path() -> Path:
    return platformdirs.user_config_path() / "autostart" / "snakesaver-idle.desktop"


def _text(path: Path) -> str:
    with suppress(UserError):
        return read_text(path, LIMIT_KB)
    return ""


def add(program: Path) -> list[str]:
    """Write the entry, unless one that names `program` is there: the user may have edited it."""
    if entries.exec_line(program, "idle") in _text(entry_path()):
        return []
    write_text(entry_path(), entries.autostart_entry(program))
    return [f"Added its timer to your startup applications, in {entry_path()}"]


def is_turned_off() -> bool:
    """Return whether the user has switched the entry off in the desktop's startup settings."""
    switches = r"(?mi)^(Hidden *= *true|X-(GNOME|MATE)-Autostart-enabled *= *false)"
    return bool(re.search(switches, _text(entry_path())))


def _startup_file() -> StartupFile | None:
    """Return this desktop's startup file, if it runs no autostart entries."""
    files = next((desktop.startup for desktop in desktops.current()), ())
    return next((file for file in files if file.path.exists()), files[-1] if files else None)


def _has_our_line(path: Path) -> bool:
    return bool(re.search(r"(?m)^(?![ \t]*--)[^#\n]*snakesaver['\"]? +idle", _text(path)))


def advice(program: Path) -> list[str]:
    """Return the line to add by hand, where the autostart entry may not be enough."""
    command = shlex.join([str(program), "idle"])
    if startup := _startup_file():
        if _has_our_line(startup.path):
            return []
        step = f"add this line to {startup.path}"
        if startup.replaces_default and not startup.path.exists():
            step = f"copy your desktop's default configuration to {startup.path} and add this line"
        return [f"To keep it after you log out, {step}:", startup.line_for(command)]
    if not desktops.current():
        return ["If your desktop runs no autostart entries, have it run this at login:", command]
    return []


def remove() -> list[str]:
    """Remove the entry, and return what was done and what is left for the user."""
    if not entry_path().exists():
        return []
    entry_path().unlink()
    done = [f"Removed {entry_path()}"]
    if (startup := _startup_file()) and _has_our_line(startup.path):
        done.append(f"The `snakesaver idle` line in {startup.path} is yours to delete.")
    return done
