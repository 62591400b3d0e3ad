"""Turn the signals that end a process into a request to leave, which a stuck one cannot ignore."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

# A process that has been asked to leave is killed once it has been silent for this long.
GRACE_SECONDS = 3
STOP_SIGNALS = "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"


class StopSignals:
    """Notes the first signal that asks the process to leave. Make one with `stop_signals`."""

    def __init__(self) -> None:
        self.received: int | None = None
        self.put_off_watchdog: Callable[[], None] = lambda: None

    def report_alive(self) -> None:
        """Put off the kill. The frame loop calls this whenever it looks for input."""
        self.put_off_watchdog()
        if sys.platform != "win32":
            if signal.alarm(0):  # Only a signal starts the count, and this one was not noted.
                self.received = self.received or signal.SIGQUIT
            if self.received:
                signal.alarm(GRACE_SECONDS)

    def handle(self, number: int, frame: object) -> None:
        if self.received is None:
            self.received = number
            self.report_alive()


@contextmanager
def stop_signals(with_watchdog: bool = False) -> Iterator[StopSignals]:
    """Hold back the signals. On leaving, raise KeyboardInterrupt or SystemExit for them.

    `with_watchdog`, on Linux, the process is also killed if it stops reporting that it is alive.
    """
    signals = StopSignals()
    with ExitStack() as undo:
        if sys.platform != "win32":
            signal.alarm(0)  # One from before would be taken for a signal's.
            undo.callback(signal.alarm, 0)
        for name in STOP_SIGNALS:
            number = getattr(signal, name, None)
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
                undo.callback(signal.signal, number, signal.signal(number, signals.handle))
        _start_the_count_without_python(undo)
        if sys.platform == "linux" and with_watchdog:
            from snakesaver.desktop.saver.watchdog import Watchdog

            signals.put_off_watchdog = undo.enter_context(closing(Watchdog())).put_off
        yield signals
    if signals.received == signal.SIGINT:
        raise KeyboardInterrupt
    if signals.received:
        raise SystemExit(0)


def _start_the_count_without_python(undo: ExitStack) -> None:
    """Python runs no handler while it is stuck in C, but it does write each signal to a pipe.

    The kernel announces that with SIGQUIT, whose handler is made C's `alarm`. Given the signal's
    number, 3, it takes that for seconds.
    """
    if sys.platform != "linux":
        return
    import fcntl

    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGQUIT, libc.alarm)
    reading, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    undo.callback(os.close, writing)
    undo.callback(os.close, reading)
    undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writing))
    fcntl.fcntl(reading, fcntl.F_SETSIG, signal.SIGQUIT)
    fcntl.fcntl(reading, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(reading, fcntl.F_SETFL, os.O_NONBLOCK | os.O_ASYNC)
