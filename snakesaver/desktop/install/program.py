"""Copy the running program into the app folder, and remove it again."""

import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from snakesaver import __version__
from snakesaver.desktop.install.folder import app_folder, is_installed
from snakesaver.files import data_folder, read_text, write_text

# A one-file build carries the launcher of a one-folder build here. All else is common to both.
CARRIED_LAUNCHER = "launcher/snakesaver"
DRAFT_PREFIX = "app-draft-"
VERSION_FILE = "version.txt"


def installed_version() -> str | None:
    """Return the installed program's version. The first release did not write it down."""
    if not is_installed():
        return None
    path = app_folder() / VERSION_FILE
    return read_text(path, 1).strip() if path.exists() else "1.0.0"


def is_this_process() -> bool:
    """Return whether the installed executable is the one that is running."""
    return Path(sys.executable).resolve().is_relative_to(app_folder().resolve())


def place(fill: Callable[[Path], None]) -> None:
    """Have `fill` fill a new folder, which then takes the place of any earlier version.

    Nothing is done if this is the installed program.
    """
    if is_this_process():
        return
    data_folder().mkdir(parents=True, exist_ok=True)
    _remove_drafts()
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=data_folder()) as scratch:
        draft = Path(scratch, "app")
        draft.mkdir()
        fill(draft)
        write_text(draft / VERSION_FILE, f"{__version__}\n")
        _remove_app_folder()
        draft.rename(app_folder())


def unpack(*launchers: Path) -> None:
    """Copy this executable as a one-folder build, which starts at once and as one process."""
    internal = launchers[0].with_name("_internal")
    shutil.copytree(vars(sys)["_MEIPASS"], internal, symlinks=True)
    carried = internal / CARRIED_LAUNCHER
    for launcher in launchers:
        shutil.copyfile(carried if carried.exists() else sys.executable, launcher)
    shutil.rmtree(carried.parent, ignore_errors=True)
    for path in internal.parent.rglob("*"):  # They come private, and root may copy them for all.
        path.chmod(0o755)


def write_script(path: Path, command: list[str]) -> None:
    """Write a script that becomes `command`, so that a host's signals reach it."""
    write_text(path, f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    path.chmod(0o755)


def source_command() -> list[str]:
    """Return the command that runs this Python environment's Snakesaver from any folder."""
    return [sys.executable, "-P", "-m", "snakesaver"]


def remove() -> list[str]:
    """Remove the installed program, and return a sentence if there was one."""
    _remove_drafts()
    return [f"Removed {app_folder()}"] if _remove_app_folder() else []


def discarded_folder() -> Path:
    """Return where files wait that Windows could not delete because they were running."""
    return data_folder() / "app-discarded"


def _remove_drafts() -> None:
    """Delete what an install that was killed has left."""
    for draft in data_folder().glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)


def _remove_app_folder() -> bool:
    """Return whether there was one."""
    folder = app_folder()
    shutil.rmtree(discarded_folder(), ignore_errors=True)
    if folder.is_symlink():  # What it points to is the user's.
        folder.unlink()
        return True
    if not folder.exists():
        return False
    shutil.rmtree(folder, ignore_errors=sys.platform == "win32")
    if folder.exists():  # Windows cannot delete a running program, but can move it.
        discarded_folder().mkdir(exist_ok=True)
        aside = Path(tempfile.mkdtemp(dir=discarded_folder()))
        for number, running in enumerate([path for path in folder.rglob("*") if path.is_file()]):
            running.rename(aside / str(number))
        shutil.rmtree(folder)
    return True
