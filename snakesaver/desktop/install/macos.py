"""Install on macOS: the app, two ways into it from Finder, and a LaunchAgent for the timer.

This follows Apple's documentation and is tested against stand-ins. It is untried on a Mac.
"""

import os
import plistlib
import re
import shutil
import sys
from pathlib import Path

from snakesaver.desktop.idle import control
from snakesaver.desktop.install import program
from snakesaver.desktop.install.folder import app_folder
from snakesaver.desktop.install.state import Status
from snakesaver.desktop.system.blanking import Blanking
from snakesaver.desktop.system.login import ask
from snakesaver.errors import UserError
from snakesaver.files import write_text

assert sys.platform != "win32"

AGENT = "local.snakesaver.idle"
SETTINGS_APP = "local.snakesaver.settings"
BUNDLE = "Snakesaver.app"
PROGRAM = Path(BUNDLE, "Contents", "MacOS", "snakesaver")
ICON = Path("Contents", "Resources", "snakesaver.icns")


def _agent_path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{AGENT}.plist"


def _settings_app() -> Path:
    return Path.home() / "Applications" / "Snakesaver Settings.app"


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _write_plist(path: Path, values: dict[str, object]) -> None:
    write_text(path, plistlib.dumps(values).decode())


def _fill(folder: Path) -> None:
    """Copy the app, which macOS may be running from a temporary place of its own."""
    if hasattr(sys, "frozen"):
        _copy_plainly(Path(sys.executable).parents[2], folder / BUNDLE)
    else:
        program.write_script(folder / PROGRAM, program.source_command())


def _copy_plainly(source: Path, target: Path) -> None:
    """Copy only bytes, modes and links. launchd may not start what keeps the quarantine flag."""
    if source.is_symlink():
        target.symlink_to(source.readlink())
    elif source.is_dir():
        target.mkdir()
        for path in source.iterdir():
            _copy_plainly(path, target / path.name)
    else:
        target.write_bytes(source.read_bytes())
        shutil.copymode(source, target)


def _add_settings_app() -> None:
    """Write an app whose program is a script, since Finder passes no arguments to the real one."""
    contents = _settings_app() / "Contents"
    command = [str(app_folder() / PROGRAM), "settings"]
    program.write_script(contents / "MacOS" / "settings", command)
    details: dict[str, object] = {
        "CFBundleExecutable": "settings",
        "CFBundleIconFile": ICON.name,
        "CFBundleIdentifier": SETTINGS_APP,
        "CFBundlePackageType": "APPL",
        # Without this, Apple silicon asks for Rosetta to run a script.
        "LSArchitecturePriority": [os.uname().machine],
    }
    _write_plist(contents / "Info.plist", details)
    if (icon := app_folder() / BUNDLE / ICON).exists():
        (_settings_app() / ICON).parent.mkdir(exist_ok=True)
        _copy_plainly(icon, _settings_app() / ICON)


def _stop() -> bool:
    ask("launchctl", "bootout", f"{_domain()}/{AGENT}")
    return control.stop()


def install(idle_minutes: int) -> list[str]:
    program.place(_fill)
    agent: dict[str, object] = {
        "Label": AGENT,
        "ProgramArguments": [str(app_folder() / PROGRAM), "idle"],
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or launchd throttles the saver that it starts.
    }
    _write_plist(_agent_path(), agent)
    _stop()  # launchd refuses to load an agent twice, even one that has ended.
    if ask("launchctl", "bootstrap", _domain(), str(_agent_path())) is not None:
        control.wait_until_running()
    _add_settings_app()
    return [
        f"Installed {app_folder() / BUNDLE}",
        f"Added {_settings_app()}",
        f"Added its timer to your login items, in {_agent_path()}",
    ]


def uninstall() -> list[str]:
    done = ["Stopped its timer."] if control.running() else []
    _stop()
    if _agent_path().exists():
        _agent_path().unlink()
        done.append(f"Removed {_agent_path()}")
    if _settings_app().exists():
        shutil.rmtree(_settings_app())
        done.append(f"Removed {_settings_app()}")
    return done + program.remove()


def _system_timers() -> list[Blanking]:
    sleep = re.search(r"\bdisplaysleep\s+([0-9]+)", ask("pmset", "-g") or "")
    own = ask("defaults", "-currentHost", "read", "com.apple.screensaver", "idleTime") or ""
    return [
        Blanking("macOS turns the display off", 60 * int(sleep[1]) if sleep else 0),
        Blanking("macOS starts its own screen saver", int(own) if own.isdecimal() else 0),
    ]


def status(idle_minutes: int) -> Status:
    version = program.installed_version()
    delay = control.delay_override() or 60 * idle_minutes
    if not version:
        return Status(None, "idle", delay)
    obstacles = []
    if not _agent_path().exists():
        obstacles.append("Its login item is gone. Install it again.")
    elif not control.running():
        obstacles.append(
            "The timer is not running. Allow Snakesaver under Login Items in System Settings,"
            " and install it again."
        )
    return Status(version, "idle", delay, tuple(obstacles)).with_blanking(_system_timers())


def open_timing_dialog() -> None:
    raise UserError("on macOS the delay is Snakesaver's own setting, idle_minutes")
