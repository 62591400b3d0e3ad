"""What SDL does not do on X11: noticing a new screen size, and living in a host's window."""

import ctypes
import os
from ctypes import byref, c_char_p, c_int, c_long, c_ulong, c_void_p
from functools import cache

import pygame

from snakesaver.desktop.display import XLIB, Window, start_video
from snakesaver.errors import UserError

EXPOSURE_AND_STRUCTURE_EVENTS = 1 << 15 | 1 << 17

# Xlib's own handler prints a page and exits when the host takes its window away.
_IGNORE_ERROR = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda display, error: 0)


@cache
def _connection() -> tuple[ctypes.CDLL, c_void_p]:
    xlib = ctypes.CDLL(XLIB)
    xlib.XOpenDisplay.restype = c_void_p
    xlib.XDefaultRootWindow.restype = c_ulong
    return xlib, c_void_p(xlib.XOpenDisplay(None))


def root_window() -> int:
    xlib, display = _connection()
    return int(xlib.XDefaultRootWindow(display))


def window_size(handle: int) -> tuple[int, int] | None:
    """None if there is no such window."""
    xlib, display = _connection()
    geometry = _, _, _, width, height, _, _ = [c_ulong() for _ in range(7)]
    found = xlib.XGetGeometry(display, c_ulong(handle), *map(byref, geometry))
    return (width.value, height.value) if found else None


class GuestWindow(Window):
    """One that XScreenSaver or a locker owns."""

    def __init__(self, handle: int | None) -> None:
        """No `handle` means the root window."""
        os.environ["SDL_VIDEODRIVER"] = "x11"
        start_video()
        xlib, _ = _connection()
        xlib.XSetErrorHandler(_IGNORE_ERROR)
        self._handle = root_window() if handle is None else handle
        if self.is_orphaned():
            raise UserError(f"there is no window {self._handle:#x} on this display")
        os.environ["SDL_WINDOWID"] = str(self._handle)
        super().__init__((0, 0), pygame.RESIZABLE)
        # SDL asks for no events on a foreign window, but handles them once they come.
        unwrap = ctypes.pythonapi.PyCapsule_GetPointer
        unwrap.restype, unwrap.argtypes = c_void_p, (ctypes.py_object, c_char_p)
        sdl_display = c_void_p(unwrap(pygame.display.get_wm_info()["display"], b"display"))
        xlib.XSelectInput(sdl_display, c_ulong(self._handle), c_long(EXPOSURE_AND_STRUCTURE_EVENTS))

    def is_orphaned(self) -> bool:
        return window_size(self._handle) is None
