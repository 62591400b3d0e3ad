"""Cover every monitor, each with a window and a game of its own."""

import random
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pygame

from snakesaver.desktop.saver.controls import Dismissal, FocusWatch, MonitorWatch
from snakesaver.desktop.saver.hotkeys import Hotkeys
from snakesaver.desktop.saver.launch import Launch, play
from snakesaver.desktop.saver.loop import Control, Ending
from snakesaver.desktop.saver.only_one import claim_screen
from snakesaver.desktop.saver.signals import kill_if_stuck_when_readable
from snakesaver.desktop.windows.display import cover_monitor, in_linux_session, start_video
from snakesaver.desktop.windows.monitors import Monitor, find_monitors
from snakesaver.errors import UserError
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show


def run(launch: Launch, screensaver: bool) -> Ending:
    """Play on every monitor, and start afresh whenever the monitors change.

    A `screensaver` leaves at any input, and at once if another saver fills the screen.
    """
    with claim_screen() as is_first:
        if screensaver and not is_first:
            return Ending.LEAVE
        if in_linux_session():
            from snakesaver.desktop.system.linux_session import leave_overview

            leave_overview()
        start_video()
        while (ending := _cover_all(launch, screensaver)) is Ending.MONITORS_CHANGED:
            pygame.display.quit()  # SDL lists the monitors reliably only as it starts.
            start_video()
    return ending


def preview(settings: Settings, folder: Path, skip_to: float = 50) -> None:
    """Play these settings fullscreen until any input, reading and writing no saved game.

    Video must have been started. The events of the caller's own windows are lost meanwhile.
    """
    launch = Launch(settings, folder, random.randrange(2**32), skip_to, preview=True)
    try:
        _cover_all(launch, screensaver=True)
    except pygame.error as error:
        raise UserError(f"the display failed: {error}") from error


def _cover_all(launch: Launch, screensaver: bool) -> Ending:
    monitors = find_monitors()
    # The primary monitor's window comes last, and so keeps the focus.
    windows = [cover_monitor(monitor) for monitor in reversed(monitors)][::-1]
    if sys.platform == "win32" and screensaver:
        from snakesaver.desktop.windows.win32 import keep_on_top

        for window in windows:
            keep_on_top(window)
    games = 1 if launch.settings.monitors == "primary" else len(monitors)
    numbered = [(window, n if n < games else None) for n, window in enumerate(windows)]
    pygame.mouse.set_visible(False)
    try:
        ending = play(launch, numbered, partial(_controls, monitors, screensaver))
    finally:
        pygame.mouse.set_visible(True)
    if ending is Ending.DISTURBED and find_monitors() != monitors:
        return Ending.MONITORS_CHANGED
    return ending


def _controls(
    monitors: list[Monitor], screensaver: bool, shows: list[Show], stack: ExitStack
) -> Sequence[Control]:
    watches: list[Control] = [FocusWatch(), MonitorWatch(monitors)]
    if pygame.display.get_driver() != "x11":
        return [Dismissal() if screensaver else Hotkeys(shows), *watches]
    from snakesaver.desktop.windows.x11.raw_input import RawInput, pointer

    raw = stack.enter_context(closing(RawInput()))
    kill_if_stuck_when_readable(raw.fileno())
    if screensaver:
        dismissal = Dismissal(pointer)
        return [lambda events, now: dismissal(raw.added_to(events), now), *watches]
    return [Hotkeys(shows), lambda events, now: _leave_on_escape(raw.events()), *watches]


def _leave_on_escape(events: Sequence[pygame.Event]) -> Ending | None:
    keys = (event.key for event in events if event.type == pygame.KEYDOWN)
    return Ending.LEAVE if pygame.K_ESCAPE in keys else None
