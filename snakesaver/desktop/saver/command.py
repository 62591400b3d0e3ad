"""`snakesaver`: choose where the show goes, and run it."""

import os
import random
import sys
from argparse import Namespace
from dataclasses import replace

import pygame

from snakesaver.desktop.saver import fullscreen
from snakesaver.desktop.saver.hotkeys import Hotkeys
from snakesaver.desktop.saver.launch import Launch, play
from snakesaver.desktop.saver.loop import Ending
from snakesaver.desktop.saver.signals import stop_signals
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.desktop.windows.monitors import find_monitors
from snakesaver.desktop.windows.window import Window
from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.settings.command import chosen_path, in_force
from snakesaver.settings.options import favourites
from snakesaver.settings.saving import leave_example
from snakesaver.settings.table import Settings
from snakesaver.solo.strategies import require_playable

NOT_INSTALLED = "Not installed yet\nTo make it your screensaver, press O and choose Install."
LARGEST_WINDOW_ID = 2**64 - 1


def run(args: Namespace) -> bool:
    """Run the saver fullscreen, in a window, or in a host's window.

    Return whether the user left it for the settings.
    """
    named = args.window_id or os.environ.get("XSCREENSAVER_WINDOW")
    own_window = args.window or args.screensaver
    if own_window and (args.root or args.window_id):
        raise UserError("--root and --window-id cannot go with --window or --screensaver")
    in_host = not own_window and (named or args.root)
    launch = _launch(args)
    if not (in_host or args.screensaver):
        launch = replace(launch, greeting=_greeting())
        if not args.config:
            leave_example(chosen_path(args))
    try:
        if in_host:
            ending = _run_in_host(launch, _handle(named) if named else None)
        elif args.window:
            ending = _run_in_window(launch, args.window)
        else:
            ending = fullscreen.run(launch, args.screensaver)
    except pygame.error as error:
        raise UserError(f"the display failed: {error}") from error
    return ending is Ending.OPEN_SETTINGS


def _launch(args: Namespace) -> Launch:
    settings, problems = in_force(args)
    if args.board:
        _check_board(args.board, settings)
    particular_game = args.seed is not None or args.skip_to is not None or args.board
    return Launch(
        settings,
        chosen_path(args).parent,
        seed=random.randrange(2**32) if args.seed is None else args.seed,
        skip_to=args.skip_to or 0,
        board=args.board,
        resumes=not (particular_game or args.window),
        problems=problems,
    )


def _check_board(board: Board, settings: Settings) -> None:
    """Refuse a --board on which the chosen scene cannot be played."""
    for scene in favourites(settings.scene):
        if scene in ("solo", "rotate"):
            for strategy in favourites(settings.strategy):
                require_playable(strategy, board)
        if scene != "solo":
            from snakesaver.arena.placing import MIN_SNAKES, check_line_up

            check_line_up(board, MIN_SNAKES if scene == "evolution" else len(settings.bots))


def _greeting() -> str:
    """Return what an executable says as it starts. A run from source says nothing."""
    if not getattr(sys, "frozen", False):
        return ""
    from snakesaver.desktop.install import is_installed

    return "" if is_installed() else NOT_INSTALLED


def _handle(text: str) -> int:
    """Read a window's id: XScreenSaver's is hexadecimal, and xsecurelock's and Windows' decimal."""
    try:
        handle = int(text, 0)
    except ValueError:
        handle = -1
    if not 0 <= handle <= LARGEST_WINDOW_ID:
        raise UserError(f"a window id is a number such as 0x1a00003, not {text!r}")
    return handle


def _run_in_window(launch: Launch, size: tuple[int, int]) -> Ending:
    start_video()
    with stop_signals() as signals:
        return play(launch, [(open_window(size), 0)], lambda shows, _: [Hotkeys(shows)], signals)


def _run_in_host(launch: Launch, handle: int | None) -> Ending:
    window, monitor = _adopt(handle)
    if monitor is None:
        launch = replace(launch, resumes=False, preview=True)
    try:
        with stop_signals() as signals:
            return play(launch, [(window, monitor or 0)], lambda shows, _: [], signals)
    except pygame.error:
        if not window.closed:
            raise
        return Ending.LEAVE


def _adopt(handle: int | None) -> tuple[Window, int | None]:
    """Return a host's window, and the monitor that it fills. One that fills none is a preview."""
    if sys.platform == "win32":
        from snakesaver.desktop.windows.win32 import PreviewWindow

        start_video()
        return PreviewWindow(handle), None
    start_video("x11")
    from snakesaver.desktop.windows.x11.window import host_window

    window = host_window(handle)
    area = window.area()
    filled = (n for n, monitor in enumerate(find_monitors()) if area.contains(monitor.area))
    return window, next(filled, None)
