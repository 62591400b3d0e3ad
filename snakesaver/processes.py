"""Child processes that never outlive their parent, and leave Ctrl-C to it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

CONTEXT = multiprocessing.get_context("spawn")  # The same everywhere, and safe beside threads.


@contextmanager
def children_ignoring_sigint() -> Iterator[None]:
    """Start children inside this, and Ctrl-C draws no traceback from them even while they load.

    A Ctrl-C that comes meanwhile reaches this process at the end of the block.
    """
    interrupts: list[int] = []
    with ExitStack() as undo:
        handler = signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
        undo.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it would undo the next line.
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # It is inherited.
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        yield
    if interrupts:
        signal.raise_signal(signal.SIGINT)


def follow_parent() -> None:
    """Make this child ignore Ctrl-C and exit when its parent does. Call it first in a child."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
