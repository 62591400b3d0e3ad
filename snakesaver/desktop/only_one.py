"""Keep a second screensaver from stacking on the first."""

import ctypes
import os
import re
import sys
import tempfile
import zlib
from pathlib import Path

ERROR_ALREADY_EXISTS = 183


def claim_screen() -> bool:
    """Make this process the screen's screensaver until it ends. Return False if there is one.

    The system drops the claim however the process ends. Where none can be made, the saver plays.
    """
    if sys.platform == "win32":
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateMutexW(None, False, r"Local\SnakesaverScreensaver")
        return ctypes.get_last_error() != ERROR_ALREADY_EXISTS
    import fcntl

    try:
        descriptor = os.open(_lock_path(), os.O_RDONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def _lock_path() -> Path:
    x11_server = re.sub(r"\.\d+$", "", os.environ.get("DISPLAY", ""))
    screen = f"{Path.home()} {os.environ.get('WAYLAND_DISPLAY')} {x11_server}"
    folder = os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir()
    return Path(folder, f"snakesaver-{zlib.crc32(os.fsencode(screen)):08x}.lock")
