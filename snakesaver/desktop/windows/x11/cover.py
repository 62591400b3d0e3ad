"""Cover a monitor with an override-redirect window, which no window manager touches.

It must therefore see to its own focus and its own place in the stack. It never grabs the
keyboard, so a locker always can.
"""

import os
import time
from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Event, Rect
from Xlib import X
from Xlib.xobject.drawable import Window

from snakesaver.desktop.windows.x11 import server
from snakesaver.desktop.windows.x11.window import X11Window

OVERRIDE_REDIRECT = "SDL_X11_FORCE_OVERRIDE_REDIRECT"
RESTACK_SECONDS = 0.1  # So that a program that insists on the top cannot keep both of us busy.
FOCUS_SETTLES_AFTER = 0.5  # Seconds. A window manager may move the focus as the pointer is covered.


class X11Cover(X11Window):
    """Lies above everything but a locker. The `primary` one borrows the focus."""

    def __init__(self, title: str, area: Rect, primary: bool) -> None:
        os.environ[OVERRIDE_REDIRECT] = "1"
        try:
            native = pygame.Window(title, area.size, area.topleft, hidden=True, borderless=True)
        finally:
            del os.environ[OVERRIDE_REDIRECT]
        super().__init__(native.handle, native)
        self._display = display = self._connection.display
        self._lender = display.get_input_focus() if primary else None
        native.show()
        self._shown_at = self._restacked_at = time.perf_counter()
        if primary:
            self._connection.follow(self._window, X.FocusChangeMask)
            self._take_focus()
        self._gives_way = server.keyboard_is_held(display)
        if self._gives_way:
            self._window.configure(stack_mode=X.Below)  # From there it rises as far as it may.
        self._restack()

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        now = time.perf_counter()
        is_due = now > self._restacked_at + RESTACK_SECONDS
        if is_due and (self._connection.is_changing or self._gives_way):
            self._restacked_at = now
            self._restack()

    def close(self) -> None:
        self.vanish()
        if self._lender and self._display.get_input_focus().focus == self._window:
            lender = self._lender
            self._display.set_input_focus(lender.focus, lender.revert_to, X.CurrentTime)
            self._display.sync()
        super().close()

    def _notice(self, event: Any) -> None:
        super()._notice(event)
        is_ours = event.type == X.FocusOut and event.window == self._window
        if is_ours and event.mode in (X.NotifyNormal, X.NotifyWhileGrabbed):
            if time.perf_counter() < self._shown_at + FOCUS_SETTLES_AFTER:
                self._lender = self._display.get_input_focus()
                self._take_focus()
            else:
                self.displaced = True

    def _take_focus(self) -> None:
        # If this process dies, keys then go to the window under the pointer.
        self._window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._display.sync()

    def _restack(self) -> None:
        """Go beneath a locker, and beneath a menu that was open first, since typing goes there."""
        above = list(server.shown_windows(self._display, above=self._window.id))
        if lockers := self._connection.lockers():
            if lockers[-1] not in above:
                self._window.configure(sibling=lockers[-1], stack_mode=X.Below)
        elif managed := self._first_managed(above):
            self._window.configure(sibling=managed, stack_mode=X.Above)
        elif self._gives_way and not server.keyboard_is_held(self._display):
            self._gives_way = False
            self._window.configure(stack_mode=X.Above)
        self._display.flush()

    def _first_managed(self, windows: list[Window]) -> Window | None:
        return next((each for each in windows if server.is_managed(self._display, each)), None)
