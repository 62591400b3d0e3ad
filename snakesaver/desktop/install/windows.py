"""Install on Windows: the program, a Start menu entry, and the screen saver's registry values."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from snakesaver import __version__
from snakesaver.desktop.install import program
from snakesaver.desktop.install.folder import app_folder, is_installed
from snakesaver.desktop.install.receipt import (
    Receipt,
    Values,
    read_receipt,
    remove_receipt,
    write_receipt,
)
from snakesaver.desktop.install.state import Status, in_words
from snakesaver.desktop.system.blanking import Blanking

assert sys.platform == "win32"

from snakesaver.desktop.install import windows_api as api  # noqa: E402

DESKTOP_KEY = r"Control Panel\Desktop"
POLICY_KEY = r"Software\Policies\Microsoft\Windows\Control Panel\Desktop"
APPS_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Snakesaver"
RUN_ONCE_KEY = r"Software\Microsoft\Windows\CurrentVersion\RunOnce"
SAVER, ACTIVE, TIMEOUT = "SCRNSAVE.EXE", "ScreenSaveActive", "ScreenSaveTimeOut"
# A shortcut cannot pass arguments to a .scr, so the same launcher is there as an .exe too.
SAVER_FILE, PROGRAM_FILE = "Snakesaver.scr", "Snakesaver.exe"


def _shortcut_path() -> Path:
    menu = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
    return menu / "Snakesaver Settings.lnk"


def _read(name: str) -> str | None:
    return api.read_value(DESKTOP_KEY, name)


def _write(values: Values) -> None:
    if ACTIVE in values:
        api.set_for_this_login(api.SPI_SETSCREENSAVEACTIVE, values[ACTIVE] != "0")
    if TIMEOUT in values:
        api.set_for_this_login(api.SPI_SETSCREENSAVETIMEOUT, _seconds(values[TIMEOUT]))
    api.write_values(DESKTOP_KEY, values)


def _seconds(value: str | None) -> int:
    return int(value) if value and value.strip().isdecimal() else 0


def _is_ours(saver: str | None) -> bool:
    """Return whether a path names our saver. Windows' dialog rewrites it in its short form."""
    ours = app_folder() / SAVER_FILE
    with suppress(OSError):
        return Path(saver or "") == ours or ours.samefile(saver or "")
    return False


def _delete_discarded_at_login() -> None:
    """Have Windows delete the files that were running when they were removed."""
    if (folder := program.discarded_folder()).exists():
        remove = rf'cmd.exe /c rmdir /s /q "%LOCALAPPDATA%\snakesaver\{folder.name}"'
        api.write_values(RUN_ONCE_KEY, {"Snakesaver": remove})


def install(idle_minutes: int) -> list[str]:
    saver, launcher = app_folder() / SAVER_FILE, app_folder() / PROGRAM_FILE
    receipt = read_receipt()
    was_chosen_before = is_installed() and SAVER in receipt.before
    program.place(lambda folder: program.unpack(folder / SAVER_FILE, folder / PROGRAM_FILE))
    _delete_discarded_at_login()
    api.make_shortcut(_shortcut_path(), launcher, "settings")
    listing = {
        "DisplayName": "Snakesaver",
        "DisplayVersion": __version__,
        "DisplayIcon": str(launcher),
        "UninstallString": f'"{launcher}" uninstall',
    }
    api.write_values(APPS_KEY, listing)
    done = [f"Installed {saver}", "Added Snakesaver Settings to the Start menu."]

    changes: Values = {}
    if not was_chosen_before and not _is_ours(_read(SAVER)):
        changes |= {SAVER: str(saver), ACTIVE: "1"}
        done.append("Chose it as your screen saver.")
    if (changes or _is_ours(_read(SAVER))) and not _seconds(_read(TIMEOUT)):
        changes[TIMEOUT] = str(60 * idle_minutes)
        done.append(f"Windows had no waiting time, so set one of {in_words(60 * idle_minutes)}.")
    before = {name: _read(name) for name in changes}
    write_receipt(Receipt(receipt.before | before, receipt.after | changes))
    _write(changes)
    return done


def uninstall() -> list[str]:
    receipt, done = read_receipt(), []
    saver = _read(SAVER)
    # A saver that was chosen since keeps the switch and the waiting time that it now relies on.
    if _is_ours(saver) or not saver:
        untouched = [name for name in (ACTIVE, TIMEOUT) if _read(name) == receipt.after.get(name)]
        _write({name: receipt.before[name] for name in untouched if name in receipt.before})
    if _is_ours(saver):
        _write({SAVER: receipt.before.get(SAVER)})
        done.append("Put back the screen saver and the waiting time that you had before.")
    remove_receipt()
    api.delete_key(APPS_KEY)
    if _shortcut_path().exists():
        _shortcut_path().unlink()
        done.append("Removed Snakesaver Settings from the Start menu.")
    done += program.remove()
    _delete_discarded_at_login()
    return done


def status(idle_minutes: int) -> Status:
    policy = {name: api.read_value(POLICY_KEY, name) for name in (SAVER, ACTIVE, TIMEOUT)}
    in_force = {name: _read(name) if value is None else value for name, value in policy.items()}
    delay = _seconds(in_force[TIMEOUT])
    version = program.installed_version()
    if not version:
        return Status(None, "windows", delay or None)
    obstacles, notes = [], []

    def add_obstacle(name: str, policy_does: str, otherwise: str) -> None:
        by_policy = f"A policy set by your administrator {policy_does}."
        obstacles.append(otherwise if policy[name] is None else by_policy)

    if not _is_ours(in_force[SAVER]):
        # Windows' dialog lists only the current saver and those in its own folders.
        ours = app_folder() / SAVER_FILE
        choose = f"It is not the chosen screen saver. Right-click {ours} and choose Install."
        add_obstacle(SAVER, "chooses another screen saver", choose)
    if in_force[ACTIVE] == "0":
        turn_on = "Screen savers are turned off. Apply it again in Screen Saver Settings."
        add_obstacle(ACTIVE, "turns screen savers off", turn_on)
    if not delay:
        set_one = "Windows has no waiting time. Install again."
        add_obstacle(TIMEOUT, "never starts a screen saver", set_one)
    elif policy[TIMEOUT] is not None:
        notes.append("A policy set by your administrator fixes that time.")
    sleep = Blanking("Windows turns the display off", api.display_off_seconds())
    found = Status(version, "windows", delay or None, tuple(obstacles), tuple(notes))
    return found.with_blanking([sleep])


def open_timing_dialog() -> None:
    subprocess.Popen(["control.exe", "desk.cpl,,@screensaver"])
