"""Install for one user: the program, two menu entries, and a line in ~/.xscreensaver."""

import shlex
import shutil
import sys
from pathlib import Path

import platformdirs

from snakesaver.desktop.install import entries, home, xscreensaver_file
from snakesaver.files import ASSETS, read_text, write_text

XSCREENSAVER_LIMIT_KB = 1024
# The one-file build carries the one-folder build's launcher, and all else is common to both.
FOLDER_LAUNCHER = "launcher/snakesaver"
MENU = {
    "snakesaver.desktop": ("Snakesaver", "", "Game;Amusement"),
    "snakesaver-settings.desktop": ("Snakesaver Settings", "settings", "Settings"),
}


def _menu_folder() -> Path:
    return platformdirs.user_data_path() / "applications"


def _xscreensaver() -> tuple[Path, str | None]:
    path = Path.home() / ".xscreensaver"
    return path, read_text(path, XSCREENSAVER_LIMIT_KB) if path.exists() else None


def _place_program(folder: Path) -> None:
    program = folder / "snakesaver"
    if bundle := getattr(sys, "_MEIPASS", None):
        shutil.copytree(bundle, folder / "_internal", symlinks=True)
        carried = folder / "_internal" / FOLDER_LAUNCHER
        shutil.copyfile(carried if carried.exists() else sys.executable, program)
        shutil.rmtree(carried.parent, ignore_errors=True)
        for unpacked in folder.rglob("*"):  # They come private, and root may copy them for all.
            unpacked.chmod(0o755)
    else:  # `exec` leaves one process, for the host's signals to reach.
        python = shlex.quote(sys.executable)
        write_text(program, f'#!/bin/sh\nexec {python} -P -m snakesaver "$@"\n')
    program.chmod(0o755)
    shutil.copyfile(ASSETS / "icon.png", folder / "icon.png")
    write_text(folder / "snakesaver.xml", entries.options_xml())
    write_text(folder / "snakesaver.desktop", entries.screensaver_entry())


def _command(program: Path) -> str:
    """XScreenSaver looks for a program by its first word, with no regard for quotes."""
    quoted = shlex.quote(str(program))
    return f"{quoted} --root" if quoted == str(program) else f"env {quoted} --root"


def install() -> list[str]:
    receipt, program = home.read_receipt(), home.app_folder() / "snakesaver"
    path, before = _xscreensaver()
    with home.new_app_folder() as folder:
        _place_program(folder)
    for name, (title, arguments, category) in MENU.items():
        write_text(_menu_folder() / name, entries.menu_entry(title, program, arguments, category))
    text = before or ""
    after = xscreensaver_file.with_saver(text, _command(program))
    if after != before:
        earlier = receipt.get("choice", {}) if xscreensaver_file.is_chosen(text) else None
        choice = xscreensaver_file.choice(text) if earlier is None else earlier
        untouched = xscreensaver_file.without_saver(text, choice) if before is not None else None
        home.write_receipt({"choice": choice, "before": untouched, "after": after})
        write_text(path, after)
    done = [
        f"Installed {program}",
        "Added Snakesaver and Snakesaver Settings to the menu.",
        f"Chose it as the screensaver in {path}",
    ]
    if not shutil.which("xscreensaver"):
        done.append("XScreenSaver itself is not installed, so nothing starts it when you are idle.")
    return done


def uninstall() -> list[str]:
    receipt, done = home.read_receipt(), []
    path, text = _xscreensaver()
    if text is not None:
        restored = xscreensaver_file.without_saver(text, receipt.get("choice", {}))
        if text == receipt.get("after"):
            restored = receipt["before"]
        if restored is None:
            path.unlink()
        elif restored != text:
            write_text(path, restored)
        if restored != text:
            done.append(f"Took it out of {path}")
    for entry in (_menu_folder() / name for name in MENU):
        if entry.exists():
            entry.unlink()
            done.append(f"Removed {entry}")
    if home.remove_app_folder():
        done.append(f"Removed {home.app_folder()}")
    home.receipt_path().unlink(missing_ok=True)
    return done
