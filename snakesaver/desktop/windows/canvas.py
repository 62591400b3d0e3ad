"""The ways in which a picture gets from a 32-bit surface to the screen."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.windows import sdl


class Canvas(Protocol):
    """A window's pixels."""

    def surface(self) -> Surface:
        """Return the surface to draw on. It is replaced when the window changes size."""

    def show(self, rects: Sequence[Rect]) -> None:
        """Send these parts of the surface to the screen."""


def fitted(surface: Surface | None, size: tuple[int, int]) -> Surface:
    """Return `surface` if it has this size, or else a new one that does."""
    return surface if surface and surface.size == size else Surface(size, 0, 32)


class SurfaceCanvas:
    """The window's own surface, for X11 and Windows, which accept single rectangles."""

    def __init__(self, window: pygame.Window) -> None:
        self._window, self._pointer = window, sdl.window_pointer(window)

    def surface(self) -> Surface:
        return self._window.get_surface()

    def show(self, rects: Sequence[Rect]) -> None:
        sdl.update_rects(self._pointer, rects)


class ConvertingCanvas(SurfaceCanvas):
    """For a window whose own surface has fewer than 32 bits a pixel."""

    _surface: Surface | None = None

    def surface(self) -> Surface:
        self._surface = fitted(self._surface, super().surface().size)
        return self._surface

    def show(self, rects: Sequence[Rect]) -> None:
        source = self.surface()
        super().surface().blits([(source, rect, rect) for rect in rects], doreturn=False)
        super().show(rects)


class TextureCanvas:
    """A texture that keeps the picture between frames, for macOS.

    There a window's own surface is uploaded whole on every frame. Showing waits for the display.
    """

    def __init__(self, window: pygame.Window) -> None:
        from pygame._sdl2.video import Renderer, Texture

        self._renderer = Renderer(window, vsync=True)
        self._make_texture = partial(Texture, self._renderer, depth=32)
        self._surface, self._texture = fitted(None, (1, 1)), self._make_texture((1, 1))

    def surface(self) -> Surface:
        size = self._renderer.get_viewport().size  # In pixels, where the window's is in points.
        if size != self._surface.size:
            self._surface, self._texture = fitted(None, size), self._make_texture(size)
        return self._surface

    def show(self, rects: Sequence[Rect]) -> None:
        whole = self._surface.get_rect()
        for rect in rects:
            if part := whole.clip(rect):
                # Given a Rect and not a tuple, pygame-ce 2.5 puts the part in the corner.
                self._texture.update(self._surface.subsurface(part), tuple(part))
        self._texture.draw()
        self._renderer.present()


def canvas_for(window: pygame.Window) -> Canvas:
    """Return the cheapest canvas that SDL has for this window."""
    if pygame.display.get_driver() == "cocoa":
        return TextureCanvas(window)
    if window.get_surface().get_bitsize() == 32:
        return SurfaceCanvas(window)
    return ConvertingCanvas(window)
