"""`snakesaver install`, `uninstall` and `status`, for one user and with no administrator.

Each system has a module with the functions of `Installer`. It is imported only when it is needed,
because the saver imports this package to ask `is_installed()` before its first frame.
"""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from snakesaver.desktop.install.folder import is_installed
from snakesaver.desktop.install.state import Status
from snakesaver.desktop.system import battery
from snakesaver.errors import UserError, announce
from snakesaver.failures import log_path
from snakesaver.files import config_folder
from snakesaver.settings.reading import default_path, load

__all__ = [
    "Status",
    "can_install",
    "install",
    "is_installed",
    "open_timing_dialog",
    "status",
    "uninstall",
]

LOW_BATTERY = f"It does not start while the battery is under {battery.LOW_PERCENT}%, as it is now."


class Installer(Protocol):
    """`install` and `uninstall` return what they did, a sentence a line."""

    def install(self, idle_minutes: int) -> list[str]: ...

    def uninstall(self) -> list[str]: ...

    def status(self, idle_minutes: int) -> Status: ...

    def open_timing_dialog(self) -> None: ...


def _installer() -> Installer:
    if sys.platform == "win32":
        from snakesaver.desktop.install import windows as system
    elif sys.platform == "darwin":
        from snakesaver.desktop.install import macos as system
    else:
        from snakesaver.desktop.install import linux as system
    return system


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"could not finish: {error}") from error


def _saved_idle_minutes() -> int:
    return load(default_path()).settings.idle_minutes


def _is_under_sudo() -> bool:
    if sys.platform == "win32":
        return False
    return os.geteuid() == 0 and os.environ.get("SUDO_UID", "0") != "0"


def can_install() -> bool:
    """Return whether this copy can install itself. Windows runs only a packaged saver."""
    return sys.platform != "win32" or hasattr(sys, "frozen")


def install(idle_minutes: int | None = None) -> list[str]:
    """Install or upgrade. Return what was done, and then what `status` says."""
    if not can_install():
        raise UserError("Windows needs Snakesaver.scr; build it with python packaging/build.py")
    if _is_under_sudo():  # It would install for root, and nothing would start it at the next login.
        raise UserError("install is for one user and needs no administrator; run it without sudo")
    idle_minutes = idle_minutes or _saved_idle_minutes()
    with _reporting_failure():
        done = _installer().install(idle_minutes)
    return [*done, *status(idle_minutes).sentences]


def uninstall() -> list[str]:
    """Undo `install`, except where the user has chosen otherwise since. Return what was done."""
    with _reporting_failure():
        done = _installer().uninstall()
    kept = f"Kept your settings in {config_folder()}, and any saved games and genomes."
    return [*done, kept] if done else ["Snakesaver is not installed."]


def status(idle_minutes: int) -> Status:
    """Return what is installed and what will start it. This runs a few other programs."""
    with _reporting_failure():
        found = _installer().status(idle_minutes)
        if found.installed and found.owns_timing and battery.is_low():
            found = replace(found, notes=(LOW_BATTERY, *found.notes))
        return replace(found, log=str(log_path())) if log_path().exists() else found


def open_timing_dialog() -> None:
    """Open the dialog of Windows or XScreenSaver, for when `Status.owns_timing` is false."""
    with _reporting_failure():
        _installer().open_timing_dialog()


def install_command(args: Namespace) -> int:
    announce("\n".join(install()), sys.stdout)
    return 0


def uninstall_command(args: Namespace) -> int:
    announce("\n".join(uninstall()), sys.stdout)
    return 0


def status_command(args: Namespace) -> int:
    found = status(_saved_idle_minutes())
    text = json.dumps(found.as_json(), indent=2) if args.json else "\n".join(found.sentences)
    announce(text, sys.stdout)
    return 0
