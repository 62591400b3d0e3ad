"""The frame loop, which owns time and input."""

import time
from collections.abc import Callable
from typing import Protocol

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.controls import Control
from snakesaver.desktop.display import Window

BATTERY_FPS = 30
HIDDEN_FPS = 4  # Nothing is drawn; this is only how often events are looked at.
INPUT_SECONDS = 0.045
CHECK_SECONDS = 0.5
POWER_SECONDS = 20

HIDING = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
REVEALING = (
    pygame.WINDOWSHOWN,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
    pygame.WINDOWEXPOSED,
)


class Picture(Protocol):
    def advance(self, seconds: float) -> None: ...

    def draw(self, surface: Surface) -> list[Rect]: ...

    def invalidate(self) -> None: ...


def frame_rate(wanted: int) -> int:
    power = pygame.system.get_power_state()
    return min(wanted, BATTERY_FPS) if power and power.on_battery else wanted


def run(
    window: Window, picture: Picture, fps: int, control: Control, should_stop: Callable[[], bool]
) -> bool:
    """Until the user leaves or `should_stop` says so. Returns whether it was the latter."""
    opened = drawn = due = input_due = check_due = power_due = time.monotonic()
    hidden, rate = False, fps
    while True:
        now = time.monotonic()
        if now >= input_due:
            input_due = now + INPUT_SECONDS
            for event in pygame.event.get():
                if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or control(event, now - opened):
                    return False
                if event.type in HIDING or event.type in REVEALING:
                    hidden = event.type in HIDING
                    picture.invalidate()
                elif event.type == pygame.WINDOWSIZECHANGED:
                    picture.invalidate()
        if now >= check_due:
            check_due = now + CHECK_SECONDS
            if should_stop():
                return True
        if not hidden:
            picture.advance(now - drawn)
            if rects := picture.draw(window.surface):
                window.show(rects)
        if now >= power_due:
            power_due, rate = now + POWER_SECONDS, frame_rate(fps)
        drawn, done = now, time.monotonic()
        due = max(due + 1 / (HIDDEN_FPS if hidden else rate), done)
        time.sleep(due - done)
