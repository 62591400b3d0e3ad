"""What input does: hotkeys when started by hand, dismissal as a screensaver."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from snakesaver.settings.table import SPEED, STRATEGY
from snakesaver.view.show import Show

# Given an event and the seconds since the window opened; true means leave.
Control = Callable[[Event, float], bool]

SPEEDS = (SPEED.least, 5, 8, 12, 20, 30, 45, 70, 100, 150, SPEED.most)
KEYS = """\
Space\tPause or resume
. (full stop)\tOne step
+ or Up\tFaster
- or Down\tSlower
S\tNext strategy
P\tShow or hide the path
H\tShow or hide the HUD
?\tThis list
Esc\tLeave"""

JITTER_PIXELS = 8
JITTER_FORGOTTEN_AFTER = 1.5  # Seconds. Otherwise a night's drift would add up to a movement.
MOUSE_SETTLES_AFTER = 0.7  # A new window is told of movements that nobody made.
KEYS_SETTLE_AFTER = 0.15  # It is told of the keys that were down already, too.


def ignore_input(event: Event, now: float) -> bool:
    return False


def leave_on_escape(event: Event, now: float) -> bool:
    return bool(event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE)


class Hotkeys:
    def __init__(self, show: Show) -> None:
        self.show = show

    def __call__(self, event: Event, now: float) -> bool:
        if event.type == pygame.KEYDOWN:
            arrows = {pygame.K_UP: "+", pygame.K_DOWN: "-", pygame.K_RIGHT: ".", pygame.K_F1: "?"}
            self.show.toast(self._press(arrows.get(event.key) or event.unicode.lower()))
        return leave_on_escape(event, now)

    def _press(self, key: str) -> str:
        """Returns what to tell the user."""
        show, settings = self.show, self.show.settings
        match key:
            case " ":
                show.paused = not show.paused
                return "Paused" if show.paused else ""
            case ".":
                show.paused = True
                show.scene.step_once()
            case "+" | "=":
                show.change(speed=next((s for s in SPEEDS if s > settings.speed), SPEED.most))
                return f"Speed {show.settings.speed}"
            case "-":
                slower = (speed for speed in reversed(SPEEDS) if speed < settings.speed)
                show.change(speed=next(slower, SPEED.least))
                return f"Speed {show.settings.speed}"
            case "s":
                names = STRATEGY.options
                show.change(strategy=names[(names.index(settings.strategy) + 1) % len(names)])
                if show.scene_name == "solo":
                    show.restart()
                return f"Solo strategy: {show.settings.strategy}"
            case "p":
                show.change(show_path=not settings.show_path)
            case "h":
                show.change(show_hud=not settings.show_hud)
            case "?" | "/":
                show.help = None if show.help else KEYS
        return ""


class Dismissal:
    def __init__(self, pointer: Callable[[], tuple[int, int]] | None = None) -> None:
        # Measured on the desktop: an event's own figures jump when the window is moved.
        self._pointer = pointer or partial(pygame.mouse.get_pos, desktop=True)
        self._rested_at = self._last_at = self._pointer()
        self._last_moved = 0.0

    def __call__(self, event: Event, now: float) -> bool:
        if event.type == pygame.KEYDOWN:
            return now > KEYS_SETTLE_AFTER
        if event.type != pygame.MOUSEMOTION:
            return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.FINGERDOWN)
        at = self._pointer()
        if now < MOUSE_SETTLES_AFTER or event.rel == (0, 0):
            self._rested_at = at
        elif now > self._last_moved + JITTER_FORGOTTEN_AFTER:
            self._rested_at = self._last_at
        self._last_at, self._last_moved = at, now
        return math.dist(at, self._rested_at) > JITTER_PIXELS
