"""A window as the frame loop sees it: something to draw on, which may be out of sight."""

from collections.abc import Sequence
from contextlib import suppress

import pygame
from pygame import Event, Rect, Surface

from snakesaver.desktop.windows.canvas import Canvas

HIDING = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
REVEALING = (
    pygame.WINDOWSHOWN,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
    pygame.WINDOWEXPOSED,
)


class Window:
    """A canvas and its state on the screen. `native` is None if another program made it."""

    def __init__(self, canvas: Canvas, native: pygame.Window | None) -> None:
        self._canvas, self.native = canvas, native
        self.hidden = False  # Minimised, or on another workspace.
        self.covered = False  # Wholly, by other windows.
        self.damaged = False  # The screen has lost the picture.
        self.closed = False  # By the user, or by the program that made it.

    @property
    def surface(self) -> Surface:
        return self._canvas.surface()

    def show(self, rects: Sequence[Rect]) -> None:
        """Send these parts of `surface` to the screen."""
        self._canvas.show(rects)

    def update_state(self, events: Sequence[Event]) -> None:
        """Bring `hidden`, `covered`, `damaged` and `closed` up to date."""
        for event in events:
            if getattr(event, "window", None) is not self.native:
                continue
            if event.type in HIDING or event.type in REVEALING:
                self.hidden, self.damaged = event.type in HIDING, True
            elif event.type == pygame.WINDOWSIZECHANGED:
                self.damaged = True
            elif event.type == pygame.WINDOWCLOSE:
                self.closed = True

    def vanish(self) -> None:
        """Uncover the desktop at once, but keep the keyboard until `close`."""
        if self.native:
            with suppress(pygame.error):  # SDL cannot on Wayland.
                self.native.opacity = 0

    def close(self) -> None:
        del self._canvas  # A renderer must go before its window.
        if self.native:
            self.native.destroy()
