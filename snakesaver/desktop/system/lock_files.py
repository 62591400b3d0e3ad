"""Locks that give each login one timer and one fullscreen saver.

The system drops a lock however its process ends, so a file left behind means nothing.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from snakesaver.desktop.system.login import display_name

FILE_NAME = "snakesaver-{name}-{display}.lock"
REFUSED = BlockingIOError, PermissionError  # Systems differ in how they say that it is held.
ERROR_ALREADY_EXISTS = 183


class Holder(NamedTuple):
    pid: int
    note: str


@contextmanager
def claim(name: str, note: str = "") -> Iterator[bool]:
    """Hold this login's lock called `name` for the block. Yield False if another process does.

    Where no lock can be made, the caller carries on without one.
    """
    with ExitStack() as release:
        yield _claim(name, note, release)


def folder(environment: Mapping[str, str] = os.environ) -> Path:
    """Return where a process with this environment keeps its locks."""
    runtime = environment.get("XDG_RUNTIME_DIR", "")
    return Path(runtime) if os.access(runtime, os.W_OK) else platformdirs.user_cache_path()


def own_path(name: str) -> Path:
    return folder() / FILE_NAME.format(name=name, display=display_name())


def every_path(name: str, within: Path) -> list[Path]:
    """Return each login's file for the lock called `name`."""
    return list(within.glob(FILE_NAME.format(name=name, display="*")))


def holder(path: Path) -> Holder | None:
    """Return the other process that holds a lock, if one does."""
    if sys.platform != "win32":
        with suppress(OSError, ValueError), path.open("r+") as file:
            try:
                os.lockf(file.fileno(), os.F_TEST, 0)
            except REFUSED:
                pid, note = file.read().split(" ", 1)
                return Holder(int(pid), note.strip())
    return None


def _claim(name: str, note: str, release: ExitStack) -> bool:
    if sys.platform == "win32":
        import ctypes

        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateMutexW.restype = ctypes.c_void_p
        mutex = kernel32.CreateMutexW(None, False, rf"Local\snakesaver-{name}")
        release.callback(kernel32.CloseHandle, ctypes.c_void_p(mutex))
        return ctypes.get_last_error() != ERROR_ALREADY_EXISTS
    with suppress(OSError, RuntimeError):  # The latter is for a user with no home folder.
        path = own_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        release.callback(os.close, descriptor)
        try:
            os.lockf(descriptor, os.F_TLOCK, 0)
        except REFUSED:
            return False
        release.callback(_remove, path)
        os.truncate(descriptor, 0)
        os.write(descriptor, f"{os.getpid()} {note}\n".encode())
    return True


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
