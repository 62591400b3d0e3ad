"""Draw inside a window that XScreenSaver or a locker owns."""

import ctypes
import os
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

import pygame

from snakesaver.desktop.windows import Window, start_video
from snakesaver.errors import UserError

EXPOSURE_AND_STRUCTURE_EVENTS = 1 << 15 | 1 << 17


@ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)
def _ignore_error(display: int, error: int) -> int:
    """Xlib's own handler prints a page and exits when the host takes its window away."""
    return 0


class GuestWindow(Window):
    def __init__(self, handle: int | None) -> None:
        """No `handle` means the root window."""
        os.environ["SDL_VIDEODRIVER"] = "x11"
        start_video()
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = c_void_p
        xlib.XDefaultRootWindow.restype = c_ulong
        xlib.XSetErrorHandler(_ignore_error)
        self._display = c_void_p(xlib.XOpenDisplay(None))
        if handle is None:
            handle = xlib.XDefaultRootWindow(self._display)
        self._handle = c_ulong(handle)
        if self.is_orphaned():
            raise UserError(f"there is no window {handle:#x} on this display")
        os.environ["SDL_WINDOWID"] = str(handle)
        super().__init__((0, 0), pygame.RESIZABLE)
        # SDL asks for no events on a foreign window, but handles them once they come.
        unwrap = ctypes.pythonapi.PyCapsule_GetPointer
        unwrap.restype, unwrap.argtypes = c_void_p, (ctypes.py_object, c_char_p)
        sdl_display = c_void_p(unwrap(pygame.display.get_wm_info()["display"], b"display"))
        xlib.XSelectInput(sdl_display, self._handle, c_long(EXPOSURE_AND_STRUCTURE_EVENTS))

    def is_orphaned(self) -> bool:
        unwanted = [ctypes.byref(c_ulong()) for _ in range(7)]
        return not self._xlib.XGetGeometry(self._display, self._handle, *unwanted)
