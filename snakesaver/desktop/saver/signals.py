"""Turn SIGTERM and Ctrl-C into a request to leave, which a stuck process cannot ignore."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# A process that has been asked to leave is killed once it has been silent for this long.
GRACE_SECONDS = 3


class StopSignals:
    """Notes the first signal that asks the process to leave. Make one with `stop_signals`."""

    def __init__(self) -> None:
        self.received: int | None = None

    def report_alive(self) -> None:
        """Put off the kill. The frame loop calls this whenever it looks for input."""
        if sys.platform != "win32":
            signal.alarm(GRACE_SECONDS if self.received else 0)

    def handle(self, number: int, frame: object) -> None:
        if self.received is None:
            self.received = number
            self.report_alive()


@contextmanager
def stop_signals() -> Iterator[StopSignals]:
    """Hold back SIGTERM and SIGINT. On leaving, raise SystemExit or KeyboardInterrupt for them."""
    signals = StopSignals()
    with ExitStack() as undo:
        if sys.platform != "win32":
            undo.callback(signal.alarm, 0)
        if sys.platform == "linux":
            # Python runs no handler while it is stuck in C, but it does write to this pipe.
            reading, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
            undo.callback(os.close, writing)
            undo.callback(os.close, reading)
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writing))
            kill_if_stuck_when_readable(reading)
        for number in (signal.SIGTERM, signal.SIGINT):
            undo.callback(signal.signal, number, signal.signal(number, signals.handle))
        yield signals
    if signals.received == signal.SIGINT:
        raise KeyboardInterrupt
    if signals.received:
        raise SystemExit(0)


def kill_if_stuck_when_readable(descriptor: int) -> None:
    """Have data on `descriptor` start the countdown that `report_alive` resets. Linux only.

    No Python may be needed on the way. So the kernel announces the data with signal number 3,
    whose handler is C's `alarm`, which takes the number for seconds.
    """
    if sys.platform == "linux":
        import fcntl

        libc = ctypes.CDLL(None)
        libc.signal(GRACE_SECONDS, libc.alarm)
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, GRACE_SECONDS)
        fcntl.fcntl(descriptor, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
