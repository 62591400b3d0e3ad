"""Whether the screen shows nothing of any window: its display sleeps, or it is locked."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable
from functools import cache

import pygame

CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


def watch_darkness(in_host: bool) -> Callable[[], bool]:
    """Return a cheap function that tells whether it is dark. Nothing is loaded until it is called.

    A locked screen does not count in a host's window, since that is what a locker shows.
    """
    if sys.platform == "win32":
        from snakesaver.desktop import win32

        return win32.is_dark
    driver = pygame.display.get_driver()
    if driver == "cocoa":
        return _is_mac_dark
    if driver not in ("x11", "wayland"):
        return lambda: False

    def is_dark() -> bool:
        session = _session()
        if session.display_off or (session.locked and not in_host):
            return True
        if driver == "x11":
            from snakesaver.desktop.x11 import screen

            return screen.is_dark()
        return False

    return is_dark


def _is_mac_dark() -> bool:
    graphics = _core_graphics()
    return bool(graphics.CGDisplayIsAsleep(graphics.CGMainDisplayID()))


@cache
def _core_graphics() -> ctypes.CDLL:
    return ctypes.CDLL(CORE_GRAPHICS)


class SessionState:
    """What a Linux desktop announces. Threads keep it current, and sleep in between."""

    def __init__(self) -> None:
        self.display_off = self.locked = False


@cache
def _session() -> SessionState:
    state = SessionState()
    if "XDG_CURRENT_DESKTOP" in os.environ:
        threading.Thread(target=_follow_bus, args=(state,), daemon=True).start()
    return state


def _follow_bus(state: SessionState) -> None:
    """Follow GNOME's display, and the lock screen of GNOME or KDE, until the bus goes."""
    from jeepney import MatchRule

    from snakesaver.desktop.dbus import Bus, Service

    display = Service.named("org.gnome.Mutter.DisplayConfig")
    lockers = [Service.named(f"org.{maker}.ScreenSaver") for maker in ("gnome", "freedesktop")]
    bus = Bus()
    if not bus.connection:
        return
    bus.subscribe(MatchRule(type="signal", path=display.path, member="PropertiesChanged"))
    for locker in lockers:
        bus.subscribe(MatchRule(type="signal", interface=locker.interface, member="ActiveChanged"))
    try:
        with bus.connection.filter(MatchRule(type="signal")) as changes:
            while True:
                state.display_off = (bus.get(display, "PowerSaveMode") or 0) > 0
                state.locked = any(bus.call(locker, "GetActive") for locker in lockers)
                bus.connection.recv_until_filtered(changes)
    except OSError:
        state.display_off = state.locked = False
