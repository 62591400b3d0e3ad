"""Start, find and stop the user's timers. Each login has at most one, which holds a lock."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from snakesaver.desktop.system import lock_files, login
from snakesaver.desktop.system.lock_files import Holder, holder

assert sys.platform != "win32"

LOCK = "idle"  # Its note is the timer's --after, if it has one.
START_SECONDS = 30
STOP_SECONDS = 15  # Longer than a timer waits for its saver.


def claim(after: int | None) -> AbstractContextManager[bool]:
    """Be this login's timer for the block. Yield False if it has one."""
    return lock_files.claim(LOCK, str(after or ""))


def running() -> bool:
    """Return whether this login has a timer. From a console, any login counts."""
    return _find() is not None


def delay_override() -> int | None:
    """Return the --after with which the running timer was started, if any."""
    timer = _find()
    return int(timer.note) if timer and timer.note else None


def wait_until_running() -> None:
    """Wait a while for a timer that another program has been asked to start."""
    _wait_until(running, START_SECONDS)


def start(program: list[str]) -> None:
    """Start this login's timer. Return once it is waiting or has failed."""
    _start([*program, "idle"], os.environ, lock_files.own_path(LOCK))


def restart(program: list[str]) -> None:
    """Replace each login's timer with that of `program`, started as the old one was."""
    for path in _every_lock():
        if (timer := holder(path)) and (environment := login.environment_of(timer.pid)):
            _stop(path)
            after = ["--after", timer.note] if timer.note else []
            _start([*program, "idle", *after], environment, path)


def stop() -> bool:
    """End every login's timer, and so its saver. Return whether there were any."""
    return any([_stop(path) for path in _every_lock()])  # noqa: C419 (every one is stopped)


def stop_in_this_login() -> None:
    for path in _every_lock():
        if path.name == lock_files.own_path(LOCK).name:
            _stop(path)


def _find() -> Holder | None:
    own = lock_files.own_path(LOCK).name
    paths = (path for path in _every_lock() if path.name == own or not login.is_graphical())
    return next(filter(None, map(holder, paths)), None)


def _every_lock() -> list[Path]:
    """Return the lock files of the user's timers, whose runtime folders may not be ours."""
    folders = {lock_files.folder(), *map(lock_files.folder, _timers_environments())}
    return [path for folder in folders for path in lock_files.every_path(LOCK, folder)]


def _timers_environments() -> Iterator[dict[str, str]]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if b"snakesaver\0idle\0" in (process / "cmdline").read_bytes():
                environment = login.environment_of(process.name)
                if "HOME" in environment and Path(environment["HOME"]) == Path.home():
                    yield environment


def _start(command: list[str], environment: Mapping[str, str], lock: Path) -> None:
    process = login.start_detached(command, environment)
    _wait_until(lambda: process.poll() is not None or bool(holder(lock)), START_SECONDS)


def _stop(path: Path) -> bool:
    timer = holder(path)
    for ending in (signal.SIGTERM, signal.SIGKILL):
        if timer and holder(path) == timer:
            with suppress(ProcessLookupError):
                os.kill(timer.pid, ending)
            _wait_until(lambda: holder(path) != timer, STOP_SECONDS)
    if not holder(path):
        path.unlink(missing_ok=True)
    return timer is not None


def _wait_until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
