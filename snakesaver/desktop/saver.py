"""`snakesaver`: choose where the show goes, and run it."""

import os
import random
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect, Surface

from snakesaver.desktop import loop
from snakesaver.desktop.controls import Control, Dismissal, Hotkeys, ignore_input, leave_on_escape
from snakesaver.desktop.display import Window, open_window, start_video
from snakesaver.desktop.monitors import layout, on_other_monitors
from snakesaver.errors import UserError
from snakesaver.settings.command import chosen_path, in_force
from snakesaver.settings.saving import leave_example
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show

SEEDS_PER_MONITOR = 10**6
BLANK_FPS = 15


@dataclass(frozen=True)
class Launch:
    settings: Settings
    problems: list[str]
    seed: int
    skip_to: float
    screensaver: bool

    def play(
        self,
        window: Window,
        control: Control | None,
        should_stop: Callable[[], bool],
        monitor: int = 0,
    ) -> bool:
        """As `loop.run`. No `control` means the hotkeys."""
        seed = self.seed + monitor * SEEDS_PER_MONITOR
        with closing(Show(self.settings, window.surface.size, seed, self.skip_to)) as show:
            show.notify(self.problems)
            return loop.run(window, show, self.settings.fps, control or Hotkeys(show), should_stop)


class Blank:
    def __init__(self) -> None:
        self._black = False

    def advance(self, seconds: float) -> None:
        """Black does not change."""

    def draw(self, surface: Surface) -> list[Rect]:
        was_black, self._black = self._black, True
        return [] if was_black else [surface.fill("black")]

    def invalidate(self) -> None:
        self._black = False


def main(args: Namespace) -> int:
    named = args.window_id or os.environ.get("XSCREENSAVER_WINDOW")
    own_window = args.window or args.screensaver
    if own_window and (args.root or args.window_id):
        raise UserError("--root and --window-id cannot go with --window or --screensaver")
    as_guest = not own_window and (named or args.root)
    settings, problems = in_force(args)
    seed = random.randrange(2**32) if args.seed is None else args.seed
    launch = Launch(settings, problems, seed, args.skip_to, args.screensaver)
    if not (as_guest or args.screensaver or args.config):
        leave_example(chosen_path(args))
    try:
        if as_guest:
            _run_as_guest(launch, _handle(named) if named else None)
        elif args.window:
            _run_in_window(launch, args.window)
        else:
            _run_on_every_monitor(launch)
    except pygame.error as error:
        raise UserError(f"the display failed: {error}") from error
    return 0


def _handle(text: str) -> int:
    """XScreenSaver writes it in hexadecimal, and xsecurelock and Windows in decimal."""
    try:
        return int(text, 0)
    except ValueError:
        raise UserError(f"a window id is a number such as 0x1a00003, not {text!r}") from None


def _run_as_guest(launch: Launch, handle: int | None) -> None:
    if sys.platform == "win32":
        from snakesaver.desktop.win32 import GuestWindow
    else:
        from snakesaver.desktop.x11 import GuestWindow
    window = GuestWindow(handle)
    try:
        launch.play(window, ignore_input, window.is_orphaned)
    except pygame.error:
        if not window.is_orphaned():
            raise


def _run_in_window(launch: Launch, size: tuple[int, int]) -> None:
    start_video()
    window = open_window(size)
    launch.play(window, None, window.is_orphaned)


def _run_on_every_monitor(launch: Launch) -> None:
    """Start afresh whenever a monitor comes, goes or changes size."""
    changed = True
    while changed:
        start_video()
        with on_other_monitors(partial(_cover_other, launch), pygame.display.get_num_displays()):
            changed = _cover(launch, 0)
        pygame.display.quit()


def _cover_other(launch: Launch, monitor: int) -> None:
    start_video()
    if monitor < pygame.display.get_num_displays():
        _cover(launch, monitor)


def _cover(launch: Launch, monitor: int) -> bool:
    """Returns whether it stopped because the monitors changed, which only the first looks for."""
    first_layout = layout()
    window = open_window(None, monitor)
    if sys.platform == "win32" and launch.screensaver:
        from snakesaver.desktop.win32 import keep_on_top

        keep_on_top()

    def layout_changed() -> bool:
        return not monitor and layout() != first_layout

    dismissal = Dismissal() if launch.screensaver else None
    if monitor and launch.settings.monitors == "primary":
        return loop.run(window, Blank(), BLANK_FPS, dismissal or leave_on_escape, layout_changed)
    return launch.play(window, dismissal, layout_changed, monitor)
