"""Keep a screensaver from stacking on a saver that already fills the screen."""

import ctypes
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

ERROR_ALREADY_EXISTS = 183


@contextmanager
def claim_screen() -> Iterator[bool]:
    """Be the screen's saver for the length of the block. Yield False if it has one already.

    The system drops the claim however the process ends. Where none can be made, the saver plays.
    """
    with ExitStack() as release:
        yield _claim(release)


def _claim(release: ExitStack) -> bool:
    if sys.platform == "win32":
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateMutexW.restype = ctypes.c_void_p
        mutex = kernel32.CreateMutexW(None, False, r"Local\SnakesaverScreensaver")
        release.callback(kernel32.CloseHandle, ctypes.c_void_p(mutex))
        return ctypes.get_last_error() != ERROR_ALREADY_EXISTS
    import fcntl

    try:
        descriptor = os.open(_lock_path(), os.O_RDONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        release.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def _lock_path() -> Path:
    x11_server = re.sub(r"\.\d+$", "", os.environ.get("DISPLAY", ""))
    screen = f"{Path.home()} {os.environ.get('WAYLAND_DISPLAY')} {x11_server}"
    folder = os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir()
    return Path(folder, f"snakesaver-{zlib.crc32(os.fsencode(screen)):08x}.lock")
