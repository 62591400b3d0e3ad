"""Canvases for the X11 windows that SDL's own cannot serve."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import c_char_p, c_void_p
from typing import Any

import pygame
from pygame import Rect, Surface
from Xlib import X

from snakesaver.desktop.windows.canvas import fitted
from snakesaver.desktop.windows.x11 import xlib
from snakesaver.desktop.windows.x11.connection import connection
from snakesaver.errors import UserError

BITS_PER_PIXEL = {15: 16, 16: 16, 30: 32}  # By depth, for all but the usual 24 and 32.
TOP_TWO_BITS = 0b11 << 30
LONGEST_IMAGE = 250_000  # Bytes. A request can hold no more.


class HostCanvas:
    """Another program's window, through pygame's display, which alone can adopt one."""

    def __init__(self, window: int) -> None:
        os.environ["SDL_WINDOWID"] = str(window)
        pygame.display.set_mode((0, 0), pygame.RESIZABLE)
        # SDL asks for no events on such a window, but follows its size once they come.
        unwrap = ctypes.pythonapi.PyCapsule_GetPointer
        unwrap.restype, unwrap.argtypes = c_void_p, (ctypes.py_object, c_char_p)
        display = c_void_p(unwrap(pygame.display.get_wm_info()["display"], b"display"))
        xlib.select_input(display, window, X.StructureNotifyMask)

    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, rects: Sequence[Rect]) -> None:
        pygame.display.update(rects)


class ImageCanvas:
    """For a window of 15, 16 or 30 bits a pixel. What changed is converted, and sent as images."""

    def __init__(self, window: Any, depth: int, size: tuple[int, int]) -> None:
        self.size = size  # Its window keeps this up to date.
        depths, own = connection().display.screen().allowed_depths, window.get_attributes().visual
        visual = next(each for kind in depths for each in kind.visuals if each.visual_id == own)
        if depth not in BITS_PER_PIXEL or visual.visual_class < X.TrueColor:
            raise UserError(f"cannot draw in {depth}-bit colour; it needs 15 bits or more")
        unused = TOP_TWO_BITS if depth == 30 else 0  # SDL knows that format only with alpha.
        self._masks = visual.red_mask, visual.green_mask, visual.blue_mask, unused
        self._window, self._depth, self._context = window, depth, window.create_gc()
        self._surface = fitted(None, size)

    def surface(self) -> Surface:
        self._surface = fitted(self._surface, self.size)
        return self._surface

    def show(self, rects: Sequence[Rect]) -> None:
        for rect in filter(None, map(self._surface.get_rect().clip, rects)):
            rows = LONGEST_IMAGE // (4 * rect.width)
            for top in range(rect.top, rect.bottom, rows):
                self._put(rect.clip(rect.left, top, rect.width, rows))
        connection().display.sync()

    def _put(self, rect: Rect) -> None:
        flags = pygame.SRCALPHA if self._masks[3] else 0
        converted = Surface(rect.size, flags, BITS_PER_PIXEL[self._depth], self._masks)
        converted.blit(self._surface, (0, 0), rect)
        (x, y, width, height), pixels = rect, converted.get_buffer().raw
        self._window.put_image(
            self._context, x, y, width, height, X.ZPixmap, self._depth, 0, pixels
        )
