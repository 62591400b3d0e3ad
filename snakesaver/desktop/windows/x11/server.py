"""Questions to the X server that the saver and the timer share. Nothing here loads pygame."""

import os
import socket
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import lru_cache
from typing import Any

from Xlib import X, xauth
from Xlib.display import Display
from Xlib.error import XError
from Xlib.ext import shape
from Xlib.xobject.drawable import Window

WM_CLASS = "snakesaver"
FAMILY_WILD = 0xFFFF
DEEPEST_CLIENT = 4  # Levels of windows between a frame and the program's window in it.
LOCKER_MARGIN = 1  # Pixels. xsecurelock leaves them, or a compositor would stop redirecting it.

Area = tuple[int, int, int, int]


class _Authority(xauth.Xauthority):
    """Also takes a cookie that is for any host, as libX11 does and python-xlib does not."""

    def __init__(self) -> None:
        super().__init__()
        here = xauth.FamilyLocal, socket.gethostname().encode()
        entries: list[Any] = self.entries
        entries[:0] = [(*here, *entry[2:]) for entry in entries if entry[0] == FAMILY_WILD]


xauth.Xauthority = _Authority  # type: ignore[assignment, misc]


def connect() -> Display:
    """Open a connection. A request about a window that has just gone is dropped in silence."""
    with redirect_stdout(None):  # The library prints its warnings.
        display = Display()
    display.set_error_handler(lambda error, request: None)
    return display


def is_xwayland(display: Display) -> bool:
    is_named = os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return is_named or display.query_extension("XWAYLAND") is not None


def monitor_areas(display: Display) -> list[Area]:
    """Return each monitor's part of the desktop, the primary one first. All may be off."""
    root = display.screen().root
    if hasattr(root, "xrandr_get_monitors"):
        monitors = root.xrandr_get_monitors().monitors
        if monitors or root.xrandr_get_screen_resources_current().crtcs:
            return [(m.x, m.y, m.width_in_pixels, m.height_in_pixels) for m in monitors]
    whole = root.get_geometry()  # A server that drives no monitors, as for a remote desktop.
    return [(0, 0, whole.width, whole.height)]


def lockers(display: Display) -> list[Window]:
    """Return the windows by which a locker covers every monitor, or none if none does.

    A locker holds the keyboard, and its windows bypass the window manager. So do some window
    managers' frames, but each of those has a program's window inside.
    """
    if not keyboard_is_held(display):
        return []
    found, monitors, covered = [], monitor_areas(display), set()
    for window in shown_windows(display):
        with suppress(XError):  # It has just closed.
            if (areas := _areas_covered(window, monitors)) and _could_lock(display, window):
                found.append(window)
                covered |= areas
    return found if covered == set(monitors) else []


def keyboard_is_held(display: Display) -> bool:
    """Return whether a program has grabbed the keyboard, without ever grabbing it.

    The server refuses a grab for a window that is not shown, but first looks for another's grab.
    """
    modes = X.GrabModeAsync, X.GrabModeAsync
    return _unshown_window(display).grab_keyboard(False, *modes, X.CurrentTime) == X.AlreadyGrabbed


@lru_cache(maxsize=1)
def _unshown_window(display: Display) -> Window:
    root: Window = display.screen().root
    return root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly, override_redirect=True)


def shown_windows(display: Display, above: int | None = None) -> Iterator[Window]:
    """Yield the top-level windows from the top down, as far as the one whose id is `above`."""
    for window in reversed(display.screen().root.query_tree().children):
        if window.id == above:
            return
        with suppress(XError):
            if window.get_attributes().map_state == X.IsViewable:
                yield window


def is_managed(display: Display, window: Window, depth: int = DEEPEST_CLIENT) -> bool:
    """Return whether this is a window that the window manager has taken on, or a frame of one."""
    with suppress(XError):
        if window.get_property(display.get_atom("WM_STATE"), X.AnyPropertyType, 0, 0):
            return True
        children = window.query_tree().children if depth else []
        return any(is_managed(display, child, depth - 1) for child in children)
    return False


def _areas_covered(window: Window, areas: list[Area]) -> set[Area]:
    place = window.get_geometry()
    if not place.depth:  # It only takes input.
        return set()
    left, top = place.x - LOCKER_MARGIN, place.y - LOCKER_MARGIN
    right, bottom = place.x + place.width + LOCKER_MARGIN, place.y + place.height + LOCKER_MARGIN
    return {
        (x, y, width, height)
        for x, y, width, height in areas
        if left <= x and top <= y and x + width <= right and y + height <= bottom
    }


def _could_lock(display: Display, window: Any) -> bool:
    if not window.get_attributes().override_redirect or WM_CLASS in (window.get_wm_class() or ()):
        return False
    if (
        display.has_extension("SHAPE")
        and not window.shape_get_rectangles(shape.SK.Input).rectangles
    ):
        return False  # An overlay, which lets clicks through.
    return not is_managed(display, window)
