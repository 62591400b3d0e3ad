"""Install on Linux: the program, two menu entries, and one thing that starts it.

That thing is XScreenSaver where it is in use, and `snakesaver idle` everywhere else.
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import platformdirs

from snakesaver.desktop.idle import control
from snakesaver.desktop.idle.sources import has_source
from snakesaver.desktop.install import autostart, entries, program, xscreensaver
from snakesaver.desktop.install.folder import app_folder
from snakesaver.desktop.install.options_xml import options_xml
from snakesaver.desktop.install.receipt import read_receipt, remove_receipt
from snakesaver.desktop.install.state import Status
from snakesaver.desktop.system import blanking, desktops, login
from snakesaver.desktop.system.blanking import Blanking
from snakesaver.files import ASSETS, write_text

assert sys.platform != "win32"

# File name: the title, the arguments and the category.
MENU = {
    "snakesaver.desktop": ("Snakesaver", "", "Game;Amusement"),
    "snakesaver-settings.desktop": ("Snakesaver Settings", "settings", "Settings"),
}


def _program_path() -> Path:
    return app_folder() / "snakesaver"


def _menu_folder() -> Path:
    return platformdirs.user_data_path() / "applications"


def _fill(folder: Path) -> None:
    if hasattr(sys, "frozen"):
        program.unpack(folder / "snakesaver")
    else:
        program.write_script(folder / "snakesaver", program.source_command())
    shutil.copyfile(ASSETS / "icon.png", folder / "icon.png")
    write_text(folder / "snakesaver.xml", options_xml())
    write_text(folder / "snakesaver.desktop", entries.screensaver_entry())


def _xscreensaver_in_use() -> bool:
    """Return whether its daemon runs, or its file exists and nothing shows another desktop."""
    if xscreensaver.is_running():
        return True
    path = xscreensaver.config_path()
    if not (path.exists() or path.is_symlink()):
        return False
    if login.is_wayland() or any(desktop.has_own_locker for desktop in desktops.current()):
        return False  # The file is a leftover.
    if not login.is_graphical():  # Nothing shows from here, so an earlier decision stands.
        return not autostart.entry_path().exists()
    return not xscreensaver.is_only_ours()  # Version 1.0 created the file on every desktop.


def install(idle_minutes: int) -> list[str]:
    receipt, path, with_xscreensaver = read_receipt(), _program_path(), _xscreensaver_in_use()
    if with_xscreensaver:
        xscreensaver.check_config()
    program.place(_fill)
    try:
        for name, (title, arguments, category) in MENU.items():
            write_text(_menu_folder() / name, entries.menu_entry(title, path, arguments, category))
        done = [f"Installed {path}", "Added Snakesaver and Snakesaver Settings to the menu."]
        if with_xscreensaver:
            done += [*xscreensaver.add(path), *autostart.remove()]
            control.stop_in_this_login()
            return done
        done += autostart.add(path)
        done += xscreensaver.remove(receipt)
        remove_receipt()
    finally:
        control.restart([str(path)])  # Whatever else fails, their program has been replaced.
    if login.is_graphical() and not autostart.is_turned_off() and not control.running():
        control.start([str(path)])
    return done


def uninstall() -> list[str]:
    done = xscreensaver.remove(read_receipt())
    remove_receipt()
    if control.stop():
        done.append("Stopped its timer.")
    done += autostart.remove()
    for entry in (_menu_folder() / name for name in MENU):
        if entry.exists():
            entry.unlink()
            done.append(f"Removed {entry}")
    return done + program.remove()


def status(idle_minutes: int) -> Status:
    found = _starter_status(program.installed_version(), idle_minutes)
    if found.installed and not _program_runs():
        return replace(found, obstacles=(f"{_program_path()} does not run. Install it again.",))
    return found


def _program_runs() -> bool:
    """Return whether the installed program starts. Its Python environment may have gone."""
    return program.is_this_process() or login.ask(str(_program_path()), "--version") is not None


def _starter_status(version: str | None, idle_minutes: int) -> Status:
    """Return the status of whichever of the timer and XScreenSaver is to start the saver."""
    if not (version and autostart.entry_path().exists()):
        in_use = _xscreensaver_in_use()
        if in_use or (version and read_receipt().after):
            return xscreensaver.status(version, in_use)
    delay = control.delay_override() or 60 * idle_minutes
    if not version:
        return Status(None, "idle", delay)
    notes = autostart.advice(_program_path()) if login.is_graphical() else []
    found = Status(version, "idle", delay, tuple(_timer_obstacles()), tuple(notes))
    return found.with_blanking(_other_timers())


def _timer_obstacles() -> list[str]:
    if not autostart.entry_path().exists():
        return ["Its autostart entry is gone. Install it again."]
    if autostart.is_turned_off():
        return ["It is turned off among your desktop's startup applications."]
    if control.running():
        return []
    if not login.is_graphical():
        return ["The timer is not running. It starts when you next log in to a desktop."]
    if not has_source():
        return ["This desktop does not tell other programs when you are away."]
    return ["The timer is not running. Install again to start it, or log in again."]


def _other_timers() -> list[Blanking]:
    timers = desktops.blanking_timers() + blanking.x_server()
    if xscreensaver.is_running():
        timeout = xscreensaver.timeout(xscreensaver.read_config() or "")
        timers.append(Blanking("XScreenSaver covers the screen", timeout))
    return timers


def open_timing_dialog() -> None:
    xscreensaver.open_dialog()
