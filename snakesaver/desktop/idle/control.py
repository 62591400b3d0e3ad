"""Start, find and stop the idle process. Each login has at most one.

The process holds a lock on a file named after its display, and writes there its id and any
--after. The system drops the lock however the process ends, so a file left behind means nothing.
"""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from snakesaver.errors import UserError

assert sys.platform != "win32"

START_SECONDS = 30
STOP_SECONDS = 15  # Longer than the idle process waits for its saver.


class IdleProcess(NamedTuple):
    pid: int
    after: int | None = None


def running() -> bool:
    """Return whether this login has an idle process. From a console, any login counts."""
    return _find() is not None


def delay_override() -> int | None:
    """Return the --after with which the running idle process was started, if any."""
    process = _find()
    return process.after if process else None


def wait_until_running() -> None:
    """Wait a while for an idle process that another program has been asked to start."""
    _wait_until(running, START_SECONDS)


def start(command: list[str]) -> None:
    """Run `command`, which ends in "idle", detached. Return once it is waiting or has failed."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env=child_environment(),
        start_new_session=True,
    )
    _wait_until(lambda: process.poll() is not None or running(), START_SECONDS)


def stop() -> bool:
    """End this user's idle processes, and so their savers. Return whether there were any."""
    return any([_stop(path) for path in _lock_paths()])  # noqa: C419 (every one is stopped)


def claim(after: int | None) -> bool:
    """Make this process the login's idle process until it ends. Return False if there is one."""
    path = _lock_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            os.lockf(descriptor, os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            return False
        os.truncate(descriptor, 0)
        os.write(descriptor, f"{os.getpid()} {after or ''}\n".encode())
    except OSError as error:
        raise UserError(f"{path}: cannot be written ({error.strerror})") from error
    return True


def child_environment() -> dict[str, str]:
    """Return the environment for another executable of ours, which may outlive this one."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def _find() -> IdleProcess | None:
    paths = [_lock_path()] if _display() else _lock_paths()
    return next(filter(None, map(_holder, paths)), None)


def _stop(path: Path) -> bool:
    process = _holder(path)
    for ending in (signal.SIGTERM, signal.SIGKILL):
        if process and _holder(path) == process:
            with suppress(ProcessLookupError):
                os.kill(process.pid, ending)
            _wait_until(lambda: _holder(path) != process, STOP_SECONDS)
    if not _holder(path):
        path.unlink(missing_ok=True)
    return process is not None


def _holder(path: Path) -> IdleProcess | None:
    """Return the process that holds the lock, if one does."""
    with suppress(OSError, ValueError), path.open("r+") as file:
        try:
            os.lockf(file.fileno(), os.F_TEST, 0)
        except (BlockingIOError, PermissionError):
            pid, after = file.read().split(" ")
            return IdleProcess(int(pid), int(after) if after.strip() else None)
    return None


def _display() -> str:
    x11_server = re.sub(r"\.\d+$", "", os.environ.get("DISPLAY", ""))
    name = os.environ.get("WAYLAND_DISPLAY") or x11_server
    return "" if sys.platform == "darwin" else Path(name).name


def _lock_folder() -> Path:
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    return Path(runtime) if os.access(runtime, os.W_OK) else platformdirs.user_cache_path()


def _lock_path() -> Path:
    return _lock_folder() / f"snakesaver-idle-{_display()}.lock"


def _lock_paths() -> list[Path]:
    return list(_lock_folder().glob("snakesaver-idle-*.lock"))


def _wait_until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
