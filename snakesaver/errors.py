"""The one kind of failure that is the user's to mend."""

import sys
from contextlib import suppress
from typing import TextIO


class UserError(Exception):
    """Shown as one plain line on stderr, with exit status 2."""


def complain(message: object) -> None:
    """For a problem that the program carries on from."""
    with suppress(OSError):  # A full disk under a log must not end a screensaver.
        print(f"snakesaver: {message}", file=sys.stderr)


def announce(message: str, stream: TextIO | None) -> None:
    """For a command's last word. A windowed build has no streams, so it gets a message box."""
    if stream is None and sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Snakesaver", 0)
    else:
        print(message, file=stream)
