"""Cover the screen with an override-redirect window, which no window manager touches.

It must therefore see to its own focus and its own place in the stack. It never grabs the
keyboard, so a locker always can.
"""

import math
import time
from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Event, Rect
from Xlib import X
from Xlib.ext import xinput

from snakesaver.desktop.windows.x11 import server
from snakesaver.desktop.windows.x11.connection import connection
from snakesaver.desktop.windows.x11.window import X11Window

RESTACK_SECONDS = 0.1  # So that a program that insists on the top cannot keep both of us busy.
FOCUS_SETTLES_AFTER = 0.5  # Seconds. A window manager may move the focus as the pointer is covered.


class Sheet:
    """One window over all the monitors, above everything but a locker.

    With one for each monitor, a compositor would cast each one's shadow on the next.
    """

    def __init__(self, area: Rect) -> None:
        self.area, self._connection = area, connection()
        self._display = self._connection.display
        black = self._display.screen().black_pixel
        self.window = self._connection.root.create_window(
            *area, 0, X.CopyFromParent, override_redirect=True, background_pixel=black
        )
        self.window.set_wm_class(server.WM_CLASS, server.WM_CLASS)
        self._restack_due = 0.0
        self._connection.note_change()
        self.gives_way = server.keyboard_is_held(self._display)
        if self.gives_way:
            self.window.configure(stack_mode=X.Below)  # From there it rises as far as it may.
        self.window.map()
        self.keep_place()

    def keep_place(self) -> None:
        """Stay beneath a locker, and beneath a menu that was open first: typing goes to those."""
        now = time.perf_counter()
        if now < self._restack_due or not (self._connection.is_changing or self.gives_way):
            return
        self._restack_due, display = now + RESTACK_SECONDS, self._display
        above = list(server.shown_windows(display, above=self.window.id))
        if lockers := self._connection.lockers():
            if lockers[-1] not in above:
                self.window.configure(sibling=lockers[-1], stack_mode=X.Below)
        elif managed := next((each for each in above if server.is_managed(display, each)), None):
            self.window.configure(sibling=managed, stack_mode=X.Above)
        elif self.gives_way and not server.keyboard_is_held(display):
            self.gives_way = False
            self.window.configure(stack_mode=X.Above)
        display.flush()

    def vanish(self) -> None:
        # Under a grab the pointer enters no window, so the focus does not follow it there.
        modes = X.GrabModeAsync, X.GrabModeAsync
        self._connection.root.grab_pointer(False, 0, *modes, X.NONE, X.NONE, X.CurrentTime)
        self.window.configure(y=-2 * self.area.height)  # Or a compositor would fade it out.
        self.window.unmap()
        self._display.ungrab_pointer(X.CurrentTime)
        self._display.sync()

    def close(self) -> None:
        self.window.destroy()
        self._display.sync()


class MonitorWindow(X11Window):
    """One monitor's part of a sheet."""

    def __init__(self, title: str, area: Rect, sheet: Sheet) -> None:
        native = pygame.Window(title, area.size, area.topleft, hidden=True, borderless=True)
        super().__init__(native.handle, native)
        self._sheet = sheet
        self._window.reparent(sheet.window, area.x - sheet.area.x, area.y - sheet.area.y)
        self._connection.display.sync()
        native.show()

    def vanish(self) -> None:
        """Do nothing: the primary window takes the whole sheet away."""


class PrimaryWindow(MonitorWindow):
    """Also looks after the sheet and borrows the focus. It must be the last to be closed."""

    def __init__(self, title: str, area: Rect, sheet: Sheet, lender: Any) -> None:
        super().__init__(title, area, sheet)
        self._display, self._lender = self._connection.display, lender
        self._insists_until = math.inf  # On the focus. It counts from the first look at events.
        self._pressed: set[int] = set()
        # It has the focus while the desktop shows and the key that ended the saver is still down.
        self._keeper = self._connection.root.create_window(
            -1, -1, 1, 1, 0, 0, X.InputOnly, override_redirect=True, event_mask=X.KeyReleaseMask
        )
        self._connection.follow(self._window, X.FocusChangeMask)
        self._take_focus()

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        if self._insists_until == math.inf:
            self._insists_until = time.perf_counter() + FOCUS_SETTLES_AFTER
        self._sheet.keep_place()

    def vanish(self) -> None:
        if self._display.get_input_focus().focus == self._window:
            self._insists_until = -math.inf
            self._keeper.map()
            self._keeper.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._sheet.vanish()

    def keys_down(self) -> set[int]:
        down = self._display.query_keymap()
        self._connection.read_events()
        return {code for code in self._pressed if down[code // 8] >> code % 8 & 1}

    def close(self) -> None:
        self.vanish()
        if self._display.get_input_focus().focus == self._keeper:
            self._display.set_input_focus(self._lender.focus, self._lender.revert_to, X.CurrentTime)
        self._keeper.destroy()
        self._display.sync()
        super().close()
        self._sheet.close()

    def _notice(self, event: Any) -> None:
        super()._notice(event)
        if event.type == X.KeyPress:
            self._pressed.add(event.detail)
        elif getattr(event, "evtype", None) == xinput.RawKeyPress and self._sheet.gives_way:
            # The key went to a program that held the keyboard first, and that we may be hiding.
            self.displaced |= not self._connection.lockers()
        is_ours = event.type == X.FocusOut and event.window == self._window
        if is_ours and event.mode in (X.NotifyNormal, X.NotifyWhileGrabbed):
            if time.perf_counter() < self._insists_until:
                self._take_focus()
            else:
                self.displaced = True

    def _take_focus(self) -> None:
        # If this process dies, keys then go to the window under the pointer.
        self._window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._display.sync()


def cover_areas(title: str, areas: Sequence[Rect]) -> list[X11Window]:
    """Return a window for each monitor's area, the primary one first."""
    lender = connection().display.get_input_focus()
    sheet = Sheet(areas[0].unionall(areas))
    try:
        others = [MonitorWindow(title, area, sheet) for area in areas[1:]]
        return [PrimaryWindow(title, areas[0], sheet, lender), *others]
    except BaseException:
        sheet.close()  # The settings window lives on after a preview that fails.
        raise
