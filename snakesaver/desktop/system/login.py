"""What kind of login this is, and how to run its other programs."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ANSWER_SECONDS = 10


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def display_name() -> str:
    """Return what tells this login from the user's others, or "" on a console or a Mac."""
    x11_server = re.sub(r"\.\d+$", "", os.environ.get("DISPLAY", ""))
    name = os.environ.get("WAYLAND_DISPLAY") or x11_server
    return "" if sys.platform == "darwin" else Path(name).name


def is_graphical() -> bool:
    """Return whether this runs on a Linux desktop, and not on a console or over SSH."""
    return bool(display_name())


def environment_of(pid: int | str) -> dict[str, str]:
    """Return the variables with which a process began. Only Linux tells."""
    try:
        text = os.fsdecode(Path(f"/proc/{pid}/environ").read_bytes())
    except OSError:
        return {}
    return dict(entry.split("=", 1) for entry in text.split("\0") if "=" in entry)


def _child_environment(base: Mapping[str, str]) -> dict[str, str]:
    """Return the environment for another program, which may outlive this executable."""
    environment = dict(base)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def start_detached(
    command: list[str], environment: Mapping[str, str] = os.environ
) -> "subprocess.Popen[bytes]":
    """Start a program that goes on after this one, and after its terminal closes."""
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env=_child_environment(environment),
        start_new_session=True,
    )


def ask(*command: str) -> str | None:
    """Return what a program prints, or None if it is missing, fails or hangs."""
    try:
        return subprocess.run(
            command,
            env=_child_environment(os.environ) | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=ANSWER_SECONDS,
            check=True,
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None
