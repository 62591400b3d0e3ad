"""The saver's word to the timer that it is running well and has the input, through a pipe."""

import math
import os
import select
import subprocess
import sys
import time
from contextlib import suppress

VARIABLE = "SNAKESAVER_HEARTBEAT"  # The number of the saver's end of the pipe.
BEAT_SECONDS = 0.25
LONGEST_SILENCE = 1.5

_pipe = os.environ.pop(VARIABLE, "")
_last_beat = -math.inf


def beat(now: float) -> None:
    """Call this in the saver, every second at least, while input reaches it."""
    global _last_beat
    if _pipe and abs(now - _last_beat) >= BEAT_SECONDS:
        _last_beat = now
        with suppress(OSError, ValueError):  # The timer has gone.
            os.write(int(_pipe), b".")


class Heartbeat:
    """The timer's end, for one run of the saver."""

    def __init__(self) -> None:
        self._reading, self._writing = os.pipe()
        self._heard_at = -math.inf

    def start(self, command: list[str]) -> "subprocess.Popen[bytes]":
        if sys.platform != "win32":
            os.set_blocking(self._writing, False)  # A timer that is stuck must not stop the saver.
        environment = os.environ | {VARIABLE: str(self._writing)}
        try:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, env=environment, pass_fds=[self._writing]
            )
        finally:
            os.close(self._writing)

    def goes_on(self, seconds: float = 0) -> bool:
        """Listen for `seconds`. Return whether the saver is still there, and has beaten lately."""
        deadline = time.monotonic() + seconds
        while select.select([self._reading], [], [], max(0, deadline - time.monotonic()))[0]:
            if not os.read(self._reading, 1024):
                return False
            self._heard_at = time.monotonic()
        return time.monotonic() < self._heard_at + LONGEST_SILENCE

    def close(self) -> None:
        os.close(self._reading)
