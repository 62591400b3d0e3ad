"""Input that no window of ours is given, as when a menu holds the keyboard and the mouse.

The server reports raw events to whoever asks, without a grab, so a locker can still lock.
"""

import os
from collections.abc import Sequence
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_ulong, cast

import pygame
from pygame import Event

from snakesaver.desktop.windows.x11.xlib import (
    GENERIC_EVENT,
    Connection,
    XIRawEvent,
    shared_connection,
    xlib,
)

RAW_KEY_PRESS, RAW_BUTTON_PRESS, RAW_MOTION = 13, 15, 17
ALL_MASTER_DEVICES = 1
ESCAPE_KEYSYM = 0xFF1B
SEES_THROUGH_GRABS = 2, 2  # The version of XInput.


class XIEventMask(Structure):
    _fields_ = (("device", c_int), ("length", c_int), ("bits", c_char_p))


class RawInput:
    """Reports every key and button that is pressed on the screen, whichever window gets it."""

    def __init__(self) -> None:
        self._connection = connection = Connection()
        self._escape = xlib.XKeysymToKeycode(connection.display, c_ulong(ESCAPE_KEYSYM)) & 0xFF
        self._trusts_pointer = True
        if xinput := connection.extension("XInputExtension", "libXi.so.6"):
            major, minor = map(c_int, SEES_THROUGH_GRABS)
            xinput.XIQueryVersion(connection.display, byref(major), byref(minor))
            kinds = [RAW_KEY_PRESS, RAW_BUTTON_PRESS]
            if "WAYLAND_DISPLAY" in os.environ:
                # XWayland learns where the pointer is only when the compositor has shown our
                # window. That looks like a movement, but comes with no raw event.
                kinds.append(RAW_MOTION)
                self._trusts_pointer = False
            bits = sum(1 << kind for kind in kinds).to_bytes(4, "little")
            mask = XIEventMask(ALL_MASTER_DEVICES, len(bits), bits)
            xinput.XISelectEvents(connection.display, c_ulong(connection.root), byref(mask), 1)
            xlib.XSync(connection.display, False)
        self._pointer_was = pointer()

    def fileno(self) -> int:
        """Return the descriptor that becomes readable at each press."""
        return int(xlib.XConnectionNumber(self._connection.display))

    def events(self) -> list[Event]:
        """Return the input since the last call. Of the keys, only Escape is named."""
        display, events = self._connection.display, []
        for event in self._connection.events():
            if event.type == GENERIC_EVENT and xlib.XGetEventData(display, byref(event.generic)):
                raw = cast(event.generic.data, POINTER(XIRawEvent)).contents
                if raw.kind == RAW_KEY_PRESS:
                    key = pygame.K_ESCAPE if raw.detail == self._escape else pygame.K_UNKNOWN
                    events.append(Event(pygame.KEYDOWN, key=key, unicode=""))
                elif raw.kind == RAW_BUTTON_PRESS:
                    events.append(Event(pygame.MOUSEBUTTONDOWN))
                else:
                    self._trusts_pointer = True
                xlib.XFreeEventData(display, byref(event.generic))
        # Asking costs a round trip, and is needless while a window of ours is told.
        if not pygame.mouse.get_focused() and (at := pointer()) != self._pointer_was:
            moved = at[0] - self._pointer_was[0], at[1] - self._pointer_was[1]
            events.append(Event(pygame.MOUSEMOTION, rel=moved))
            self._pointer_was = at
        return events

    def added_to(self, sdl_events: Sequence[Event]) -> list[Event]:
        """Return SDL's events and ours. A movement that nobody made is given no length."""
        events = [*sdl_events, *self.events()]
        if self._trusts_pointer:
            return events
        unmoved = Event(pygame.MOUSEMOTION, rel=(0, 0))
        return [unmoved if event.type == pygame.MOUSEMOTION else event for event in events]

    def close(self) -> None:
        self._connection.close()


def pointer() -> tuple[int, int]:
    """Return where the pointer is on the desktop. SDL's answer is stale under a grab."""
    connection = shared_connection()
    windows = byref(c_ulong()), byref(c_ulong())
    x, y, *others = (c_int() for _ in range(5))
    numbers = map(byref, (x, y, *others))
    xlib.XQueryPointer(connection.display, c_ulong(connection.root), *windows, *numbers)
    return x.value, y.value
