"""Canvases for the X11 windows that SDL's own cannot serve."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import c_char_p, c_long, c_ulong, c_void_p

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.windows.canvas import fitted
from snakesaver.desktop.windows.x11.xlib import STRUCTURE_MASK, Connection, XWindowAttributes, xlib
from snakesaver.errors import UserError

TRUE_COLOUR = 4
Z_PIXMAP = 2
BITS_PER_PIXEL = {15: 16, 16: 16, 30: 32}  # By depth, for all but the usual 24 and 32.
TOP_TWO_BITS = 0b11 << 30


class HostCanvas:
    """Another program's window, through pygame's display, which alone can adopt one."""

    def __init__(self, window: int) -> None:
        os.environ["SDL_WINDOWID"] = str(window)
        pygame.display.set_mode((0, 0), pygame.RESIZABLE)
        # SDL asks for no events on such a window, but follows its size once they come.
        unwrap = ctypes.pythonapi.PyCapsule_GetPointer
        unwrap.restype, unwrap.argtypes = c_void_p, (ctypes.py_object, c_char_p)
        sdl_display = c_void_p(unwrap(pygame.display.get_wm_info()["display"], b"display"))
        xlib.XSelectInput(sdl_display, c_ulong(window), c_long(STRUCTURE_MASK))

    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, rects: Sequence[Rect]) -> None:
        pygame.display.update(rects)


class ImageCanvas:
    """For a window of 15, 16 or 30 bits a pixel. What changed is converted, and sent by Xlib."""

    def __init__(self, connection: Connection, window: int, attributes: XWindowAttributes) -> None:
        visual, self._depth = attributes.visual.contents, attributes.depth
        if self._depth not in BITS_PER_PIXEL or visual.colour_class < TRUE_COLOUR:
            raise UserError(f"cannot draw in {self._depth}-bit colour; it needs 15 bits or more")
        self._connection, self._window, self._visual = connection, window, attributes.visual
        unused = TOP_TWO_BITS if self._depth == 30 else 0  # SDL knows that format only with alpha.
        self._masks = visual.red_mask, visual.green_mask, visual.blue_mask, unused
        self._context = c_void_p(xlib.XCreateGC(connection.display, c_ulong(window), 0, None))
        self._surface = fitted(None, (attributes.width, attributes.height))

    def surface(self) -> Surface:
        if attributes := self._connection.attributes(self._window):
            self._surface = fitted(self._surface, (attributes.width, attributes.height))
        return self._surface

    def show(self, rects: Sequence[Rect]) -> None:
        for rect in filter(None, map(self._surface.get_rect().clip, rects)):
            self._put(rect)
        xlib.XFlush(self._connection.display)

    def _put(self, rect: Rect) -> None:
        display, flags = self._connection.display, pygame.SRCALPHA if self._masks[3] else 0
        converted = Surface(rect.size, flags, BITS_PER_PIXEL[self._depth], self._masks)
        converted.blit(self._surface, (0, 0), rect)
        pixels, pitch = converted.get_buffer().raw, converted.get_pitch()
        layout = self._visual, self._depth, Z_PIXMAP, 0, pixels, *rect.size, 32, pitch
        image = c_void_p(xlib.XCreateImage(display, *layout))
        xlib.XPutImage(display, c_ulong(self._window), self._context, image, 0, 0, *rect)
        xlib.XFree(image)  # XDestroyImage would free the pixels too, which are Python's.
