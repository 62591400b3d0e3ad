"""Which desktop this is, and how to ask its programs a question."""

import os
import subprocess
import sys

from snakesaver.desktop.idle import control

assert sys.platform != "win32"

ANSWER_SECONDS = 10
# These announce themselves by a variable of their own, and often by nothing else.
SOCKET_VARIABLES = {"SWAYSOCK": "sway", "HYPRLAND_INSTANCE_SIGNATURE": "hyprland", "I3SOCK": "i3"}


def desktop_names() -> list[str]:
    """Return the desktop's names in lower case, such as ["ubuntu", "gnome"]."""
    listed = os.environ.get("XDG_CURRENT_DESKTOP") or os.environ.get("DESKTOP_SESSION", "")
    names = [name.removeprefix("x-") for name in listed.lower().split(":") if name]
    return names + [name for variable, name in SOCKET_VARIABLES.items() if os.environ.get(variable)]


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def is_graphical() -> bool:
    """Return whether this runs on a desktop, and not on a console or over SSH."""
    return is_wayland() or bool(os.environ.get("DISPLAY"))


def ask(*command: str) -> str | None:
    """Return what a program prints, or None if it is missing, fails or hangs."""
    try:
        return subprocess.run(
            command,
            env=control.child_environment() | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=ANSWER_SECONDS,
            check=True,
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None
