"""Have a Linux desktop start `snakesaver idle` at each login."""

import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from snakesaver.desktop.install import entries, session
from snakesaver.errors import UserError
from snakesaver.files import read_text, write_text

assert sys.platform != "win32"

LIMIT_KB = 1024
# Desktops that run autostart entries. Their names are as `session.desktop_names` gives them.
FULL_DESKTOPS = {
    *("budgie", "cinnamon", "cosmic", "deepin", "gnome", "kde", "lxde", "lxqt", "mate"),
    *("pantheon", "unity", "xfce"),
}


class StartupFile(NamedTuple):
    """Where a compositor or window manager that runs no autostart entries takes commands."""

    name: str  # Under ~/.config.
    line: str
    replaces_default: bool = False  # Whether the system's own file is ignored once this exists.

    @property
    def path(self) -> Path:
        return platformdirs.user_config_path() / self.name


STARTUP_FILES = {
    "sway": StartupFile("sway/config", "exec {}", replaces_default=True),
    "hyprland": StartupFile("hypr/hyprland.conf", "exec-once = {}"),
    "i3": StartupFile("i3/config", "exec --no-startup-id {}", replaces_default=True),
    "river": StartupFile("river/init", "{} &", replaces_default=True),
    "labwc": StartupFile("labwc/autostart", "{} &"),
    "openbox": StartupFile("openbox/autostart", "{} &"),
}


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
    """Return this compositor's startup file, if it runs no autostart entries."""
    for name in session.desktop_names():
        if name in FULL_DESKTOPS:
            break
        if known := STARTUP_FILES.get(name):
            return known
    return None


def _has_our_line(path: Path) -> bool:
    return bool(re.search(r"(?m)^[^#\n]*snakesaver['\"]? +idle", _text(path)))


def advice(program: Path) -> list[str]:
    """Return the line to add by hand, where the autostart entry may not be enough."""
    command = shlex.join([str(program), "idle"])
    if startup := _startup_file():
        if _has_our_line(startup.path):
            return []
        step = f"add this line to {startup.path}"
        if startup.replaces_default and not startup.path.exists():
            step = f"copy your desktop's default configuration to {startup.path} and add this line"
        return [f"To keep it after you log out, {step}:", startup.line.format(command)]
    if FULL_DESKTOPS.isdisjoint(session.desktop_names()):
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
