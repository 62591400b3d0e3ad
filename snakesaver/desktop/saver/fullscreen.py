"""Cover every monitor, each with a window and a game of its own."""

import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import pygame

from snakesaver.desktop.saver.controls import Dismissal, FocusWatch, MonitorWatch
from snakesaver.desktop.saver.hotkeys import Hotkeys
from snakesaver.desktop.saver.launch import Launch, play
from snakesaver.desktop.saver.loop import LONGEST_WAIT, Control, Ending
from snakesaver.desktop.saver.signals import StopSignals, stop_signals
from snakesaver.desktop.system import lock_files
from snakesaver.desktop.windows.display import (
    cover_monitors,
    in_linux_session,
    layers_get_the_keyboard,
    start_video,
)
from snakesaver.desktop.windows.monitors import Monitor, find_monitors, has_monitor
from snakesaver.errors import UserError
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show


def run(launch: Launch, screensaver: bool) -> Ending:
    """Play on every monitor, and start afresh whenever the monitors change.

    A `screensaver` leaves at any input, and at once if another saver fills the screen.
    """
    with lock_files.claim("saver") as is_first, stop_signals(with_watchdog=True) as signals:
        if screensaver and not is_first:
            return Ending.LEAVE
        if in_linux_session():
            from snakesaver.desktop.system.linux_session import leave_overview

            leave_overview()
        with suppress(ConnectionError):  # The compositor has gone, and the login with it.
            while monitors := _wait_for_monitors(signals):
                ending = _cover_all(launch, monitors, screensaver, signals)
                if ending is not Ending.MONITORS_CHANGED:
                    return ending
    return Ending.LEAVE


def preview(settings: Settings, folder: Path, skip_to: float = 50) -> None:
    """Play these settings fullscreen until any input, reading and writing no saved game.

    Video must have been started. The events of the caller's own windows are lost meanwhile.
    """
    launch = Launch(settings, folder, random.randrange(2**32), skip_to, preview=True)
    try:
        with stop_signals(with_watchdog=True) as signals, suppress(ConnectionError):
            if monitors := find_monitors():
                _cover_all(launch, monitors, True, signals)
    except pygame.error as error:
        raise UserError(f"the display failed: {error}") from error


def _wait_for_monitors(signals: StopSignals) -> list[Monitor]:
    """Start video afresh, and rest until a monitor is on. Return none if a signal comes first."""
    pygame.display.quit()  # SDL lists the monitors reliably only as it starts.
    while not signals.received:
        if has_monitor():
            start_video()
            if monitors := find_monitors():
                return monitors
        time.sleep(LONGEST_WAIT)
        signals.report_alive()
    return []


def _cover_all(
    launch: Launch, monitors: list[Monitor], screensaver: bool, signals: StopSignals
) -> Ending:
    windows = cover_monitors(monitors)
    if sys.platform == "win32" and screensaver:
        from snakesaver.desktop.windows.win32 import keep_on_top

        for window in windows:
            keep_on_top(window)
    games = 1 if launch.settings.monitors == "primary" else len(monitors)
    numbered = [(window, n if n < games else None) for n, window in enumerate(windows)]
    controls, areas = partial(_controls, monitors, screensaver), [each.area for each in monitors]
    pygame.mouse.set_visible(False)
    try:
        ending = play(launch, numbered, controls, signals, areas)
    finally:
        pygame.mouse.set_visible(True)
    if ending is Ending.DISTURBED and find_monitors() != monitors:
        return Ending.MONITORS_CHANGED
    return ending


def _controls(
    monitors: list[Monitor], screensaver: bool, shows: list[Show], stack: ExitStack
) -> Sequence[Control]:
    watches: list[Control] = [
        FocusWatch(must_get_it=layers_get_the_keyboard()),
        MonitorWatch(monitors),
    ]
    if pygame.display.get_driver() != "x11":
        if screensaver:
            return [Dismissal(), *watches, _heartbeat(pygame.key.get_focused)]
        return [Hotkeys(shows), *watches]
    from snakesaver.desktop.windows.x11.raw_input import RawInput, pointer

    raw = stack.enter_context(closing(RawInput()))
    if screensaver:
        dismissal = Dismissal(pointer)
        heartbeat = _heartbeat(lambda: raw.hears_everything or pygame.key.get_focused())
        return [lambda events, now: dismissal(raw.added_to(events), now), *watches, heartbeat]
    return [Hotkeys(shows), lambda events, now: _leave_on_escape(raw.events()), *watches]


def _heartbeat(has_input: Callable[[], bool]) -> Control:
    """Return a control that has the timer leave input to the saver, while it reaches the saver."""
    from snakesaver.desktop.idle import heartbeat

    return lambda events, now: heartbeat.beat(now) if has_input() else None


def _leave_on_escape(events: Sequence[pygame.Event]) -> Ending | None:
    keys = (event.key for event in events if event.type == pygame.KEYDOWN)
    return Ending.LEAVE if pygame.K_ESCAPE in keys else None
