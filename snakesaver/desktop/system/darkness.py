"""Whether the screen shows nothing of any window: its display sleeps, or it is locked."""

import ctypes
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import pygame

from snakesaver.desktop.windows.display import in_linux_session

if TYPE_CHECKING:
    from snakesaver.desktop.system.linux_session import SessionState

DARKNESS_SECONDS = 0.5
CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


def watch_darkness(in_host: bool) -> Callable[[], bool]:
    """Return a function that tells whether it is dark, and is cheap enough for every frame.

    A locked screen does not count in a host's window, since that is what a locker shows.
    """
    ask, dark = _question(in_host), False
    due = time.perf_counter() + DARKNESS_SECONDS  # Loading what it needs would delay a first frame.

    def is_dark() -> bool:
        nonlocal dark, due
        if (now := time.perf_counter()) >= due:
            dark, due = ask(), now + DARKNESS_SECONDS
        return dark

    return is_dark


def _question(in_host: bool) -> Callable[[], bool]:
    if sys.platform == "win32":
        from snakesaver.desktop.windows import win32

        return win32.is_dark
    driver = pygame.display.get_driver()
    if driver == "cocoa":
        return _is_mac_dark
    if driver not in ("x11", "wayland"):
        return lambda: False

    def is_dark() -> bool:
        session = _session_state()
        if session and (session.display_off or (session.locked and not in_host)):
            return True
        if driver == "x11":
            from snakesaver.desktop.windows.x11.connection import connection

            return connection().is_dark() or bool(not in_host and connection().lockers())
        return False

    return is_dark


def _is_mac_dark() -> bool:
    graphics = _core_graphics()
    return bool(graphics.CGDisplayIsAsleep(graphics.CGMainDisplayID()))


@cache
def _core_graphics() -> ctypes.CDLL:
    return ctypes.CDLL(CORE_GRAPHICS)


@cache
def _session_state() -> "SessionState | None":
    if not in_linux_session():
        return None
    from snakesaver.desktop.system.linux_session import SessionState

    return SessionState()
