"""Whether the screen shows nothing of any window: its display sleeps, or it is locked."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import pygame

from snakesaver.desktop.windows.display import in_linux_session

if TYPE_CHECKING:
    from snakesaver.desktop.system.linux_session import SessionState

CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


def watch_darkness(in_host: bool) -> Callable[[], bool]:
    """Return a cheap function that tells whether it is dark. Nothing is loaded until it is called.

    A locked screen does not count in a host's window, since that is what a locker shows.
    """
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
            from snakesaver.desktop.windows.x11 import screen

            return screen.is_dark()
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
