"""The options of the saver itself."""

import argparse
import gc
import re

from snakesaver import __version__
from snakesaver.cli.parser import Parser, board, dimensions
from snakesaver.cli.settings import add_config

MAX_WINDOW_SIDE = 8192


def window_size(text: str) -> tuple[int, int]:
    """Read a size in pixels, such as 1280x720."""
    size = dimensions(text)
    if min(size) < 1 or max(size) > MAX_WINDOW_SIDE:
        raise argparse.ArgumentTypeError(f"sides must be 1 to {MAX_WINDOW_SIDE} pixels, not {text}")
    return size


def percentage(text: str) -> float:
    """Read a number from 0 to 100, with or without a percent sign."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?%?", text) and float(text.rstrip("%")) <= 100:
        return float(text.rstrip("%"))
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 100, not {text!r}")


def add_saver(parser: Parser) -> None:
    """Add the options that say where the saver plays and which game, and the settings."""
    parser.add_argument("--version", action="version", version=f"snakesaver {__version__}")
    host = parser.add_mutually_exclusive_group().add_argument
    window = "run in a resizable window"
    host("--window", type=window_size, nargs="?", const=(1280, 720), metavar="WxH", help=window)
    host("--screensaver", action="store_true", help="leave at any key, button or mouse movement")
    add = parser.add_argument
    add("--root", "-root", action="store_true", help="draw in XScreenSaver's window")
    add("--window-id", "-window-id", metavar="ID", help="draw in another program's window")
    parser.add_seed(None, "play the same games each time")
    skip = "play unseen until the solo board is this full"
    add("--skip-to", type=percentage, metavar="PERCENT", help=skip)
    add("--board", type=board, metavar="WxH", help="play on exactly this board")
    add_config(parser)


def main(args: argparse.Namespace) -> int:
    from snakesaver.desktop.saver import command

    if not command.run(args):
        gc.freeze()  # Collecting it all would be most of the time that leaving takes.
        return 0
    from snakesaver.form import window

    return window.main(argparse.Namespace(config=args.config))
