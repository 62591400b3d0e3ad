"""Play shows in windows, and leave in good order: uncover, save, and let go of the keyboard."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.saver import loop
from snakesaver.desktop.saver.loop import Control, Ending, Pane
from snakesaver.desktop.saver.signals import StopSignals, stop_signals
from snakesaver.desktop.system.darkness import watch_darkness
from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.window import Window
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.view.batching import BatchedShow
from snakesaver.view.show import Show

SEEDS_PER_MONITOR = 10**6
GREETING_SECONDS = 6
LONGEST_KEY_HOLD = 10  # Seconds. A key that is down for longer has something lying on it.


@dataclass(frozen=True)
class Launch:
    """What to show, as the command line and the settings file have it."""

    settings: Settings
    folder: Path  # Of the settings file.
    seed: int
    skip_to: float = 0
    board: Board | None = None
    resumes: bool = False  # Whether each monitor reads and writes its saved game.
    preview: bool = False
    problems: Sequence[str] = ()
    greeting: str = ""

    def show(self, size: tuple[int, int], monitor: int) -> Show:
        """Return a new show for a monitor, counted from 0."""
        show = Show(
            self.settings,
            size,
            self.seed + monitor * SEEDS_PER_MONITOR,
            self.skip_to,
            board=self.board,
            folder=self.folder,
            monitor=monitor if self.resumes else None,
            preview=self.preview,
        )
        if self.problems:
            show.notify(self.problems)
        if self.greeting:
            show.toast(self.greeting, GREETING_SECONDS)
        return show


class Blank:
    """The picture of a monitor that gets no game."""

    def __init__(self) -> None:
        self.frame_seconds = 0.0
        self._black = False

    def advance(self, seconds: float) -> None:
        """Do nothing: black does not change."""

    def draw(self, surface: Surface) -> list[Rect]:
        was_black, self._black = self._black, True
        return [] if was_black else [surface.fill("black")]

    def invalidate(self) -> None:
        self._black = False

    def rest(self) -> float:
        return math.inf


def play(
    launch: Launch,
    windows: Sequence[tuple[Window, int | None]],
    make_controls: Callable[[list[Show], ExitStack], Sequence[Control]],
) -> Ending:
    """Play until something ends it, and close the windows.

    Each window comes with its monitor's number, or None to be left black. `make_controls` is given
    the shows, and a stack for whatever it must close.
    """
    with ExitStack() as last:
        for window, _ in windows:
            last.callback(window.close)
        with ExitStack() as first:
            panes, shows = [], []
            for window, monitor in windows:
                if monitor is None:
                    panes.append(Pane(window, Blank()))
                else:
                    show = first.enter_context(closing(launch.show(window.surface.size, monitor)))
                    shows.append(show)
                    panes.append(Pane(window, BatchedShow(show)))
            # Until here there is nothing to save, and a signal simply ends the process.
            signals = last.enter_context(stop_signals())
            is_dark = watch_darkness(in_host=windows[0][0].native is None)
            controls = make_controls(shows, first)
            ending = loop.run(panes, launch.settings.fps, controls, signals, is_dark)
            for window, _ in windows:
                window.vanish()
        _wait_for_keys_to_rise(signals)
    return ending


def _wait_for_keys_to_rise(signals: StopSignals) -> None:
    """Keep the keyboard while the key that ended it is held, or its repeats go elsewhere."""
    deadline = time.monotonic() + LONGEST_KEY_HOLD
    pygame.event.clear()
    held = sdl.keys_down()
    while held and time.monotonic() < deadline:
        signals.report_alive()
        sdl.wait_for_event(loop.LONGEST_WAIT)
        pygame.event.clear()
        held &= sdl.keys_down()
