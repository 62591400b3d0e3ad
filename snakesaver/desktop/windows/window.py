"""A window as the frame loop sees it: something to draw on, which may be out of sight."""

import time
from collections.abc import Sequence
from contextlib import suppress

import pygame
from pygame import Event, Rect, Surface

from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.canvas import Canvas

# Seconds. On Windows a wait for input may overrun by 15 ms, which would show between two frames.
LONGEST_DEAF_SLEEP = 0.035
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
        self.displaced = False  # It has lost its monitor, or the keyboard, and must not stay.

    @property
    def surface(self) -> Surface:
        return self._canvas.surface()

    def show(self, rects: Sequence[Rect]) -> None:
        """Send these parts of `surface` to the screen."""
        self._canvas.show(rects)

    def wait_for_input(self, seconds: float) -> bool:
        """Sleep for `seconds` at most, and return whether events have come for any window."""
        if seconds > LONGEST_DEAF_SLEEP:
            return sdl.wait_for_event(seconds)
        time.sleep(seconds)
        return sdl.wait_for_event(0)

    def update_state(self, events: Sequence[Event]) -> None:
        """Bring `hidden`, `covered` and the other states up to date."""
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

    def keys_down(self) -> set[int]:
        """Return a code for each key that is held in any window of ours."""
        return sdl.keys_down()

    def close(self) -> None:
        del self._canvas  # A renderer must go before its window.
        if self.native:
            self.native.destroy()
