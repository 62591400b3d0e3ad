"""Register the saver with XScreenSaver, and tell whether XScreenSaver will show it."""

import codecs
import shlex
import shutil
import sys
from pathlib import Path

from snakesaver.desktop.install import xscreensaver_file as file
from snakesaver.desktop.install.receipt import (
    XSCREENSAVER_TEXT,
    Receipt,
    read_receipt,
    write_receipt,
)
from snakesaver.desktop.install.state import Status
from snakesaver.desktop.system import desktops, login
from snakesaver.desktop.system.blanking import Blanking
from snakesaver.errors import UserError
from snakesaver.files import read_text, write_text

assert sys.platform != "win32"

LIMIT_KB = 1024
DEFAULT_TIMEOUT = 600
DIALOGS = ("xscreensaver-settings", "xscreensaver-demo")  # From version 6, and before it.


def config_path() -> Path:
    return Path.home() / ".xscreensaver"


def read_config() -> str | None:
    """Return the file's text with any byte order mark, so that it can be put back exactly."""
    path = config_path()
    if not path.exists():
        return None
    text = read_text(path, LIMIT_KB)
    return "\ufeff" + text if path.read_bytes().startswith(codecs.BOM_UTF8) else text


def check_config() -> None:
    """Raise a UserError if the file is one in which the saver cannot be listed."""
    if "\\\r\n" in (read_config() or ""):
        raise UserError(
            f"{config_path()}: XScreenSaver cannot read its Windows line endings;"
            " save it with Unix ones"
        )


def is_running() -> bool:
    return login.ask("xscreensaver-command", "-version") is not None


def is_only_ours() -> bool:
    """Return whether an install created the file, and nothing has changed it since."""
    receipt = read_receipt()
    ours = receipt.after.get(XSCREENSAVER_TEXT)
    return bool(ours) and receipt.before.get(XSCREENSAVER_TEXT) is None and read_config() == ours


def _command(program: Path) -> str:
    """Return the entry's command. XScreenSaver looks up its first word without removing quotes."""
    quoted = shlex.quote(str(program))
    return f"{quoted} --root" if quoted == str(program) else f"env {quoted} --root"


def add(program: Path) -> list[str]:
    """List the saver, and choose it unless it was listed already."""
    before = read_config()
    text = before or ""
    after = file.with_saver(text, _command(program))
    is_new = not file.is_listed(text)
    if is_new:
        replaced = {XSCREENSAVER_TEXT: before, **file.selection(text)}
        write_receipt(Receipt(replaced, {XSCREENSAVER_TEXT: after}))
    if after != before:
        write_text(config_path(), after)
    return [f"Chose it as the screensaver in {config_path()}"] if is_new else []


def remove(receipt: Receipt) -> list[str]:
    """Take the saver out. A file that is as the install left it goes back to what it was."""
    path = config_path()
    try:
        text = read_config()
    except UserError:
        if receipt.after:
            raise
        return []  # No install has touched it.
    if text is None or not file.is_listed(text):
        return []
    if text != receipt.after.get(XSCREENSAVER_TEXT):
        write_text(path, file.without_saver(text, receipt.before))
    elif (before := receipt.before.get(XSCREENSAVER_TEXT)) is not None:
        write_text(path, before)
    else:
        path.resolve().unlink()  # A link was there before the install; only its target is ours.
    return [f"Took it out of {path}"]


def timeout(text: str) -> int:
    return file.seconds(text, "timeout") or DEFAULT_TIMEOUT


def status(version: str | None, in_use: bool) -> Status:
    """Return whether XScreenSaver will show the saver. `in_use` is whether this desktop has it."""
    text = read_config() or ""
    if not version:
        return Status(None, "xscreensaver", timeout(text))
    obstacles, notes = [], []
    if not in_use:
        obstacles.append("This desktop does not use XScreenSaver. Install again to do without it.")
    elif not is_running():
        state = "running on this desktop" if shutil.which("xscreensaver") else "installed"
        obstacles.append(
            f"XScreenSaver is not {state}. To do without it, rename {config_path()} and install"
            " Snakesaver again."
        )
    mode = file.word(text, "mode") or "random"
    if mode.startswith("random") and file.is_switched_on(text):
        notes.append("It is one of the savers from which XScreenSaver picks at random.")
    elif not file.is_listed(text):
        obstacles.append(f"It is not listed in {config_path()}. Install it again.")
    elif mode != "one" or not file.is_selected(text):
        obstacles.append("It is not the chosen saver. Choose it in XScreenSaver's settings.")
    timers = desktops.blanking_timers()  # XScreenSaver sets the X server's timers itself.
    if file.word(text, "dpmsEnabled") == "true":
        stages = (file.seconds(text, f"dpms{stage}") for stage in ("Standby", "Suspend", "Off"))
        first = min(filter(None, stages), default=0)
        timers.append(Blanking("XScreenSaver turns the display off", first))
    found = Status(version, "xscreensaver", timeout(text), tuple(obstacles), tuple(notes))
    return found.with_blanking(timers)


def open_dialog() -> None:
    dialog = next(filter(shutil.which, DIALOGS), None)
    if dialog is None:
        raise UserError(f"{DIALOGS[0]} is not installed; the delay is `timeout` in {config_path()}")
    login.start_detached([dialog])
