"""Cover every monitor, with a process for each: only pygame's one display updates cheaply."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import pygame

from snakesaver.desktop import x11

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess


def layout() -> object:
    """Something that changes when a monitor comes, goes or changes size."""
    if pygame.display.get_driver() == "x11":  # SDL misses a monitor that is only switched off.
        return pygame.display.get_desktop_sizes(), x11.window_size(x11.root_window())
    return pygame.display.get_desktop_sizes()


@contextmanager
def on_other_monitors(cover: Callable[[int], object], count: int) -> Iterator[None]:
    """Run `cover` for each monitor but the first. When one ends, this process is told to quit."""
    if count == 1:
        yield
        return
    from snakesaver.processes import CONTEXT, children_ignoring_sigint

    others = [
        CONTEXT.Process(target=_cover_until_orphaned, args=(cover, monitor))
        for monitor in range(1, count)
    ]
    with children_ignoring_sigint():
        for other in others:
            other.start()
    closing = threading.Event()
    watcher = threading.Thread(target=_quit_with_any, args=(others, closing), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        closing.set()
        for other in others:
            other.kill()
        watcher.join()
        for other in others:
            other.join()


def _cover_until_orphaned(cover: Callable[[int], object], monitor: int) -> None:
    from snakesaver.processes import follow_parent

    follow_parent()
    cover(monitor)
    os._exit(0)  # At once: the other monitors are waiting.


def _quit_with_any(others: list["BaseProcess"], closing: threading.Event) -> None:
    from multiprocessing.connection import wait

    wait([other.sentinel for other in others])
    if not closing.is_set():
        with suppress(pygame.error):
            pygame.event.post(pygame.Event(pygame.QUIT))
