"""Have the kernel remove a saver that has hung or been stopped, since it lies over everything."""

import ctypes
import signal
import sys
import time
from ctypes import Structure, byref, c_int, c_long, c_void_p

assert sys.platform == "linux"

PATIENCE = 6  # Seconds.
STARTING_PATIENCE = 30
SEND_A_SIGNAL = 0


class SignalEvent(Structure):
    _fields_ = (("value", c_void_p), ("signal", c_int), ("how", c_int), ("rest", c_int * 16))


class Watchdog:
    """A timer that sends SIGKILL, which alone ends a stopped process, unless it is put off."""

    def __init__(self) -> None:
        self._library, self._timer = ctypes.CDLL("librt.so.1"), c_void_p()
        event = SignalEvent(None, signal.SIGKILL, SEND_A_SIGNAL)
        failed = self._library.timer_create(time.CLOCK_MONOTONIC, byref(event), byref(self._timer))
        self._exists, self._is_starting = not failed, True
        self._put_off_at, self._longest_silence = time.monotonic(), 0.0
        self._set(STARTING_PATIENCE)

    def put_off(self) -> None:
        """Start the count again. A computer that has been slow before is given longer."""
        now = time.monotonic()
        if (silence := now - self._put_off_at) >= 1 or self._is_starting:
            self._is_starting = False
            self._put_off_at, self._longest_silence = now, max(self._longest_silence, silence - 1)
            self._set(PATIENCE + round(2 * self._longest_silence))

    def close(self) -> None:
        if self._exists:
            self._library.timer_delete(self._timer)

    def _set(self, seconds: int) -> None:
        if self._exists:
            self._library.timer_settime(self._timer, 0, (c_long * 4)(0, 0, seconds, 0), None)
