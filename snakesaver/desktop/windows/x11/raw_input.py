"""Input that no window of ours is given, as when a menu holds the keyboard and the mouse.

The server reports raw events to whoever asks, without a grab, so a locker can still lock.
"""

import struct
from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Event
from Xlib.ext import xinput

from snakesaver.desktop.windows.x11.connection import connection

SEES_THROUGH_GRABS: dict[str, Any] = {"major_version": 2, "minor_version": 2}  # Of XInput.
RAW_EVENT = struct.Struct("=HII")  # How one begins: its device, its time, and the key or button.
ESCAPE = 0xFF1B
# The keysyms for brightness, volume and playing; for pausing, winding and the microphone.
MEDIA_KEYS = {*range(0x1008FF02, 0x1008FF07), *range(0x1008FF11, 0x1008FF18)}
MEDIA_KEYS |= {0x1008FF31, 0x1008FF3E, 0x1008FF97, 0x1008FFB2}


class RawInput:
    """Reports every button and key but the media keys, whichever window gets it."""

    def __init__(self) -> None:
        self._connection = connection()
        self._events: list[Event] = []
        display = self._connection.display
        self._is_available = display.has_extension(xinput.extname)
        self.hears_everything = self._is_available and not self._connection.is_xwayland
        # XWayland learns where the pointer is only when the compositor has shown our window.
        # That looks like a movement, but comes with no raw event.
        self._trusts_pointer = not (self._is_available and self._connection.is_xwayland)
        if self._is_available:
            opcode = display.display.get_extension_major(xinput.extname)
            xinput.XIQueryVersion(display=display.display, opcode=opcode, **SEES_THROUGH_GRABS)
            motion = 0 if self._trusts_pointer else xinput.RawMotionMask
            self._select(xinput.RawKeyPressMask | xinput.RawButtonPressMask | motion)
        self._connection.listeners.append(self._notice)
        self._pointer_was = pointer()

    def events(self) -> list[Event]:
        """Return the input that has been read since the last call. Only Escape is named."""
        events, self._events = self._events, []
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
        self._connection.listeners.remove(self._notice)
        if self._is_available:
            self._select(0)

    def _select(self, mask: int) -> None:
        self._connection.root.xinput_select_events([(xinput.AllMasterDevices, mask)])
        self._connection.display.sync()

    def _notice(self, event: Any) -> None:
        match getattr(event, "evtype", None):
            case xinput.RawKeyPress:
                _, _, code = RAW_EVENT.unpack_from(event.data)
                keysym = self._connection.display.keycode_to_keysym(code, 0)
                if keysym not in MEDIA_KEYS:
                    key = pygame.K_ESCAPE if keysym == ESCAPE else pygame.K_UNKNOWN
                    self._events.append(Event(pygame.KEYDOWN, key=key, scancode=0))
            case xinput.RawButtonPress:
                self._events.append(Event(pygame.MOUSEBUTTONDOWN))
            case xinput.RawMotion:
                self._trusts_pointer = True


def pointer() -> tuple[int, int]:
    """Return where the pointer is on the desktop. SDL's answer is stale under a grab."""
    place = connection().root.query_pointer()
    return place.root_x, place.root_y
