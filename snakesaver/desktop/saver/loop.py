"""The frame loop, which owns time and input for every window of the process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

import pygame
from pygame import Event, Rect, Surface

from snakesaver.desktop.saver.signals import StopSignals
from snakesaver.desktop.windows.window import Window
from snakesaver.settings.table import BATTERY_FPS

LONGEST_WAIT = 0.25  # Seconds between looks at what cannot wake the loop, as input does.
LONGEST_REST = 0.9  # A picture accepts a second at once.
POWER_SECONDS = 20


class Ending(Enum):
    """Why the loop ended."""

    LEAVE = auto()
    OPEN_SETTINGS = auto()
    MONITORS_CHANGED = auto()
    DISTURBED = auto()  # The focus, the pointer or a window moved, as when a monitor goes.


# Given the new events, often none, and the seconds since the loop began. None means carry on.
Control = Callable[[Sequence[Event], float], Ending | None]


class Picture(Protocol):
    """What the loop plays. `view.show.Show` describes the methods."""

    frame_seconds: float  # The loop keeps it up to date.

    def advance(self, seconds: float) -> None: ...

    def draw(self, surface: Surface) -> list[Rect]: ...

    def invalidate(self) -> None: ...

    def rest(self) -> float: ...


@dataclass(slots=True)
class Pane:
    """A picture in a window."""

    window: Window
    picture: Picture
    seen: bool = True
    advanced_to: float = 0.0
    rests_until: float = 0.0

    def advance(self, now: float) -> None:
        self.picture.advance(now - self.advanced_to)
        self.advanced_to = now

    def draw(self, now: float) -> None:
        if rects := self.picture.draw(self.window.surface):
            self.window.show(rects)
        self.rests_until = now + min(self.picture.rest(), LONGEST_REST)

    def update_state(self, events: Sequence[Event], dark: bool, now: float) -> None:
        """Stop the picture's time while it is unseen, and have it drawn whole when it is back."""
        window, was_seen = self.window, self.seen
        window.update_state(events)
        self.seen = not (dark or window.hidden or window.covered)
        if self.seen and not was_seen:
            self.advanced_to, window.damaged = now, True
        if window.damaged:
            self.picture.invalidate()
            self.rests_until, window.damaged = now, False


def frame_rate(wanted: int) -> int:
    """Return the frames a second to draw, which are fewer on battery."""
    power = pygame.system.get_power_state()
    return min(wanted, BATTERY_FPS) if power and power.on_battery else wanted


def run(
    panes: Sequence[Pane],
    fps: int,
    controls: Sequence[Control] = (),
    signals: StopSignals | None = None,
    is_dark: Callable[[], bool] = lambda: False,
) -> Ending:
    """Play until a control, a signal or a closed window ends it, and return why."""
    clock = time.perf_counter  # On Windows, `monotonic` ticks only every 15.6 ms.
    wait_for_input = panes[0].window.wait_for_input
    began = frame_due = look_due = clock()
    power_due = began + LONGEST_WAIT  # It must not delay the first frame.
    frame_seconds, has_input = 1 / fps, False
    for pane in panes:
        pane.advanced_to, pane.picture.frame_seconds = began, frame_seconds
    while not (signals and signals.received):
        now = clock()
        if has_input or now >= look_due:
            look_due, events = now + LONGEST_WAIT, pygame.event.get()
            if signals:
                signals.report_alive()
            if now >= power_due:
                power_due, frame_seconds = now + POWER_SECONDS, 1 / frame_rate(fps)
                for pane in panes:
                    pane.picture.frame_seconds = frame_seconds
            has_key = any(event.type == pygame.KEYDOWN for event in events)
            if ending := _update_panes(panes, events, has_key, is_dark(), now):
                return ending
            for control in controls:
                if ending := control(events, now - began):
                    return ending
            if has_key:
                frame_due = now
        wake, is_frame = now + LONGEST_WAIT, now >= frame_due
        if is_frame:
            frame_due = max(frame_due + frame_seconds, now)
        for pane in panes:
            if pane.seen:
                if is_frame and now >= pane.rests_until:
                    pane.advance(now)
                    pane.draw(now)
                if pane.rests_until < wake:
                    wake = pane.rests_until
        seconds = (wake if wake > frame_due else frame_due) - clock()
        has_input = wait_for_input(seconds if seconds > 0 else 0)
    return Ending.LEAVE


def _update_panes(
    panes: Sequence[Pane], events: Sequence[Event], has_key: bool, dark: bool, now: float
) -> Ending | None:
    for pane in panes:
        pane.update_state(events, dark, now)
        if has_key and pane.seen:
            pane.advance(now)  # The time that it rested passed before the key, not after.
            pane.rests_until = now
        if pane.window.closed:
            return Ending.LEAVE
        if pane.window.displaced:
            return Ending.DISTURBED
    return Ending.LEAVE if any(event.type == pygame.QUIT for event in events) else None
