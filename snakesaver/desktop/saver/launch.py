"""Play shows in windows, and leave in good order: uncover, save, and let go of the keyboard."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.saver import loop
from snakesaver.desktop.saver.loop import Control, Ending, Pane, Picture
from snakesaver.desktop.saver.signals import StopSignals
from snakesaver.desktop.system.darkness import watch_darkness
from snakesaver.desktop.windows.window import Window
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.view.batching import BatchedShow
from snakesaver.view.show import Show

if TYPE_CHECKING:
    from snakesaver.view.span.arrangement import Span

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

    def show(
        self,
        size: tuple[int, int],
        monitor: int,
        span: "Span | None" = None,
        settings: Settings | None = None,
    ) -> Show:
        """Return a new show for a monitor, counted from 0. With `settings`, it has no greeting."""
        show = Show(
            settings or self.settings,
            size,
            self.seed + monitor * SEEDS_PER_MONITOR,
            self.skip_to,
            board=self.board,
            folder=self.folder,
            monitor=monitor,
            resumes=self.resumes,
            preview=self.preview,
            span=span,
        )
        if self.problems and not settings:
            show.notify(self.problems)
        if self.greeting and not settings:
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
    signals: StopSignals,
    areas: Sequence[Rect] = (),
) -> Ending:
    """Play until something ends it, and close the windows.

    Each window comes with its monitor's number, or None to be left black. `make_controls` is given
    the shows, and a stack for whatever it must close. `areas` place the monitors on the desktop.
    """
    with ExitStack() as last:
        for window, _ in windows:
            last.callback(window.close)
        with ExitStack() as first:
            panes, shows = _panes(launch, windows, _spans(launch, windows, areas), first)
            is_dark = watch_darkness(in_host=windows[0][0].native is None)
            controls = make_controls(shows, first)
            ending = loop.run(panes, launch.settings.fps, controls, signals, is_dark)
            for window, _ in windows:
                window.vanish()
        _wait_for_keys_to_rise(windows[0][0], signals)
    return ending


def _spans(
    launch: Launch, windows: Sequence[tuple[Window, int | None]], areas: Sequence[Rect]
) -> list["Span"]:
    """Return the groups of monitors that are to share one board."""
    if launch.settings.monitors != "span" or launch.board or len(areas) < 2:
        return []
    from snakesaver.view.span.arrangement import Screen, spans_of

    screens = [
        Screen((*area.topleft, *area.size), window.surface.size)
        for area, (window, _) in zip(areas, windows, strict=True)
    ]
    return spans_of(screens, with_clock=launch.settings.clock != "off")


def _panes(
    launch: Launch,
    windows: Sequence[tuple[Window, int | None]],
    spans: Sequence["Span"],
    stack: ExitStack,
) -> tuple[list[Pane], list[Show]]:
    """Return each window with its picture, and the shows in them, which `stack` will close."""
    panes: list[Pane] = []
    shows: list[Show] = []
    span_of = {number: span for span in spans for number in span.numbers}
    leads: dict[Span, Show] = {}
    followers = {number for span in spans for number in span.numbers[1:]}
    for window, monitor in sorted(windows, key=lambda pair: pair[1] in followers):
        picture: Picture
        if monitor is None:
            picture = Blank()
        elif (span := span_of.get(monitor)) and span in leads:
            from snakesaver.view.span.follower import Follower

            make_show = partial(launch.show, window.surface.size, monitor)
            picture = stack.enter_context(closing(Follower(leads[span], monitor, make_show, shows)))
        else:
            show = stack.enter_context(closing(launch.show(window.surface.size, monitor, span)))
            shows.append(show)
            picture = BatchedShow(show)
            if span:
                leads[span] = show
        panes.append(Pane(window, picture))
    return panes, shows


def _wait_for_keys_to_rise(window: Window, signals: StopSignals) -> None:
    """Keep the keyboard while the key that ended it is held, or its repeats go elsewhere."""
    deadline = time.perf_counter() + LONGEST_KEY_HOLD
    pygame.event.clear()
    held = window.keys_down()
    while held and time.perf_counter() < deadline:
        signals.report_alive()
        window.wait_for_input(loop.LONGEST_WAIT)
        pygame.event.clear()
        held &= window.keys_down()
