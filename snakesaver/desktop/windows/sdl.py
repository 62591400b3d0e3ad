"""The few functions of SDL that pygame does not offer, called in the copy that it has loaded."""

import ctypes
import math
import struct
import sys
from collections.abc import Sequence
from itertools import chain

import pygame
from pygame import Rect

_sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
_sdl.SDL_GetWindowFromID.restype = _sdl.SDL_GetKeyboardState.restype = ctypes.c_void_p


def display_bounds(index: int) -> Rect:
    """Return where a monitor lies on the desktop."""
    bounds = (ctypes.c_int * 4)()
    _sdl.SDL_GetDisplayBounds(index, bounds)
    return Rect(*bounds)


def window_pointer(window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(_sdl.SDL_GetWindowFromID(window.id))


def window_flags(window: ctypes.c_void_p) -> int:
    """Return SDL's bits for whether a window is fullscreen, maximised, focused and so on."""
    return int(_sdl.SDL_GetWindowFlags(window))


def size_in_pixels(window: ctypes.c_void_p) -> tuple[int, int]:
    """Return a window's size in pixels. pygame gives it in points, which may be larger."""
    width, height = ctypes.c_int(), ctypes.c_int()
    _sdl.SDL_GetWindowSizeInPixels(window, ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


class SystemInfo(ctypes.Structure):
    """SDL_SysWMinfo, as the X11 and Wayland drivers fill it in."""

    _fields_ = (
        ("version", ctypes.c_uint8 * 3),
        ("subsystem", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("surface", ctypes.c_void_p),
        ("rest", ctypes.c_uint8 * 64),
    )


def system_objects(window: ctypes.c_void_p) -> tuple[ctypes.c_void_p, ctypes.c_void_p]:
    """Return SDL's Display or wl_display, and on Wayland the window's wl_surface."""
    info = SystemInfo(tuple(pygame.get_sdl_version()))
    _sdl.SDL_GetWindowWMInfo(window, ctypes.byref(info))
    return ctypes.c_void_p(info.display), ctypes.c_void_p(info.surface)


def update_rects(window: ctypes.c_void_p, rects: Sequence[Rect]) -> None:
    """Send parts of a window's surface to the screen. pygame can send only all of it."""
    packed = struct.pack(f"{4 * len(rects)}i", *chain.from_iterable(rects))
    _sdl.SDL_UpdateWindowSurfaceRects(window, packed, len(rects))


def wait_for_event(seconds: float) -> bool:
    """Return whether an event is queued within `seconds`. pygame's wait wakes each millisecond."""
    return bool(_sdl.SDL_WaitEventTimeout(None, max(0, math.ceil(seconds * 1000))))


def key_at(scancode: int) -> int:
    """Return the key that the present layout has in a place on the keyboard."""
    return int(_sdl.SDL_GetKeyFromScancode(scancode))


def keys_down() -> set[int]:
    """Return the scancodes of the keys that are held in our windows."""
    count = ctypes.c_int()
    states = _sdl.SDL_GetKeyboardState(ctypes.byref(count))
    return {code for code, down in enumerate(ctypes.string_at(states, count.value)) if down}
