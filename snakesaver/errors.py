"""The one kind of failure that is the user's to mend."""

import sys
from contextlib import suppress
from typing import TextIO


class UserError(Exception):
    """Shown as one plain line on stderr, with exit status 2."""


def complain(message: object) -> None:
    """Print a problem on stderr, for a program that carries on."""
    if sys.stderr:  # Given None, print would write to stdout.
        with suppress(OSError):  # A full disk under a log must not end a screensaver.
            print(f"snakesaver: {message}", file=sys.stderr)


def announce(message: str, stream: TextIO | None) -> None:
    """Print a command's last word. A windowed build has no streams, so it opens a message box."""
    if stream is None and sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Snakesaver", 0)
    else:
        print(message, file=stream)
