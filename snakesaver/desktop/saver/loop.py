"""The frame loop, which owns time and input for every window of the process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

import pygame
from pygame import Event, Rect, Surface

from snakesaver.desktop.saver.signals import StopSignals
from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.window import Window
from snakesaver.settings.table import BATTERY_FPS
from snakesaver.view.show import UNATTENDED_AFTER

# Between looks for input while frames are being drawn. They are a tenth of the saver's cost.
INPUT_SECONDS, UNATTENDED_INPUT_SECONDS = 0.045, 0.095
LONGEST_WAIT = 0.25  # SDL ends a wait for input, but not for a signal or for our X11 events.
LONGEST_REST = 0.9  # A picture accepts a second at once.
DARKNESS_SECONDS = 0.5
POWER_SECONDS = 20


class Ending(Enum):
    """Why the loop ended."""

    LEAVE = auto()
    OPEN_SETTINGS = auto()
    MONITORS_CHANGED = auto()
    DISTURBED = auto()  # The focus or the pointer moved, as they also do when a monitor goes.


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
    began = frame_due = input_due = last_event = time.monotonic()
    darkness_due = power_due = began + DARKNESS_SECONDS  # Neither may delay the first frame.
    dark, frame_seconds = False, 1 / fps
    for pane in panes:
        pane.advanced_to, pane.picture.frame_seconds = began, frame_seconds
    while True:
        now = time.monotonic()
        if now >= input_due:
            if events := pygame.event.get():
                last_event = now
            is_attended = now < last_event + UNATTENDED_AFTER
            input_due = now + (INPUT_SECONDS if is_attended else UNATTENDED_INPUT_SECONDS)
            if now >= darkness_due:
                darkness_due, dark = now + DARKNESS_SECONDS, is_dark()
            if now >= power_due:
                power_due, frame_seconds = now + POWER_SECONDS, 1 / frame_rate(fps)
                for pane in panes:
                    pane.picture.frame_seconds = frame_seconds
            if signals:
                signals.report_alive()
                if signals.received:
                    return Ending.LEAVE
            if ending := _take_input(events, panes, controls, dark, now, began):
                return ending
        if now >= frame_due:
            frame_due = max(frame_due + frame_seconds, now)
            for pane in panes:
                if pane.seen and now >= pane.rests_until:
                    pane.advance(now)
                    pane.draw(now)
        wake = now + LONGEST_WAIT
        for pane in panes:
            if pane.seen and pane.rests_until < wake:
                wake = pane.rests_until
        if wake > max(frame_due, now + INPUT_SECONDS):
            _wait_for_input(panes, wake - time.monotonic())
            input_due = now
        elif (seconds := max(frame_due, wake) - time.monotonic()) > 0:
            time.sleep(seconds)


def _take_input(
    events: Sequence[Event],
    panes: Sequence[Pane],
    controls: Sequence[Control],
    dark: bool,
    now: float,
    began: float,
) -> Ending | None:
    kinds = [event.type for event in events]
    for pane in panes:
        pane.update_state(events, dark, now)
        if pygame.KEYDOWN in kinds and pane.seen:
            pane.advance(now)  # The time that it rested passed before the key, not after.
            pane.rests_until = now
        if pane.window.closed:
            return Ending.LEAVE
    for control in controls:
        if ending := control(events, now - began):
            return ending
    return Ending.LEAVE if pygame.QUIT in kinds else None


def _wait_for_input(panes: Sequence[Pane], seconds: float) -> None:
    if panes[0].window.native:
        sdl.wait_for_event(seconds)
    else:
        time.sleep(max(0, seconds))  # A host's window is given no input.
