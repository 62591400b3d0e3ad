"""What ends a fullscreen saver: input, losing the focus, and a change of monitors."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Event

from snakesaver.desktop.saver.loop import Ending
from snakesaver.desktop.windows.monitors import Monitor, find_monitors

JITTER_PIXELS = 8
JITTER_FORGOTTEN_AFTER = 1.5  # Seconds. Otherwise a night's drift would add up to a movement.
MOUSE_SETTLES_AFTER = 0.7  # A window that gets the focus is told of movements that nobody made.
KEYS_SETTLE_AFTER = 0.15  # A new one is told of the keys that were down already, too.
FOCUS_SETTLES_AFTER = 0.3  # The focus is nowhere for a moment as it passes between our own windows.
FOCUS_COMES_WITHIN = 5.0  # A compositor that is starved of time can take seconds.
MONITOR_CHECK_SECONDS = 1.0

PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.FINGERDOWN)
# SDL's scancodes for volume; for playing; for the brightness of screen and keys; for winding.
MEDIA_KEYS = {*range(127, 130), *range(258, 263), 275, 276, *range(278, 281), 285, 286}


class Dismissal:
    """Ends a screensaver at a button, a touch, a real movement, or any key but a media key."""

    def __init__(self, pointer: Callable[[], tuple[int, int]] | None = None) -> None:
        # Measured on the desktop: an event's own figures jump when the window is moved.
        self._pointer = pointer or partial(pygame.mouse.get_pos, desktop=True)
        self._rested_at = self._last_at = self._pointer()
        self._last_moved = self._focused_at = 0.0

    def __call__(self, events: Sequence[Event], now: float) -> Ending | None:
        for event in events:
            if event.type == pygame.WINDOWFOCUSGAINED:
                self._focused_at = now
            is_key = event.type == pygame.KEYDOWN and event.scancode not in MEDIA_KEYS
            if event.type in PRESSES or (is_key and now > KEYS_SETTLE_AFTER):
                return Ending.LEAVE
            if event.type == pygame.MOUSEMOTION and self._is_movement(event, now):
                return Ending.DISTURBED
        return None

    def _is_movement(self, event: Event, now: float) -> bool:
        at = self._pointer()
        if now < self._focused_at + MOUSE_SETTLES_AFTER or event.rel == (0, 0):
            self._rested_at = at
        elif now > self._last_moved + JITTER_FORGOTTEN_AFTER:
            self._rested_at = self._last_at
        self._last_at, self._last_moved = at, now
        return math.dist(at, self._rested_at) > JITTER_PIXELS


class FocusWatch:
    """Ends the saver when another program takes the keyboard from it, to be typed on unseen.

    One that `must_get_it` also ends if it is never given the keyboard, as under a locker.
    """

    def __init__(
        self, has_focus: Callable[[], bool] = pygame.key.get_focused, must_get_it: bool = False
    ) -> None:
        self._has_focus = has_focus
        self._check_at = FOCUS_COMES_WITHIN if must_get_it else math.inf

    def __call__(self, events: Sequence[Event], now: float) -> Ending | None:
        if any(event.type == pygame.WINDOWFOCUSLOST for event in events):
            self._check_at = now + FOCUS_SETTLES_AFTER
        if now < self._check_at:
            return None
        self._check_at = math.inf
        return None if self._has_focus() else Ending.DISTURBED


class MonitorWatch:
    """Ends the saver's windows when a monitor comes, goes, moves or changes size."""

    def __init__(self, monitors: list[Monitor]) -> None:
        self._monitors, self._due = monitors, MONITOR_CHECK_SECONDS

    def __call__(self, events: Sequence[Event], now: float) -> Ending | None:
        if now < self._due:
            return None
        self._due = now + MONITOR_CHECK_SECONDS
        return Ending.MONITORS_CHANGED if find_monitors() != self._monitors else None
