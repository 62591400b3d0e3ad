"""Parse the command line and hand over. A command is imported only when it is called."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from snakesaver import __version__
from snakesaver.desktop import scr
from snakesaver.errors import UserError, announce
from snakesaver.grid.board import MAX_CELLS, MIN_SIDE, Board
from snakesaver.settings.kinds import Kind, Switch, WrongValueError
from snakesaver.settings.table import STRATEGY, TABLE

MAX_JOBS = 60  # Windows cannot wait on more processes.
MAX_WINDOW_SIDE = 8192


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)

    def add_number(self, flag: str, least: int, most: int, default: int | None, help: str) -> None:
        def parse(text: str) -> int:
            if re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) <= most:
                return int(text)
            raise argparse.ArgumentTypeError(
                f"must be a whole number from {least} to {most}, not {text!r}"
            )

        help += "" if default is None else f" (default: {default})"
        self.add_argument(flag, type=parse, default=default, metavar="N", help=help)

    def add_file(self, flag: str, help: str) -> None:
        self.add_argument(flag, type=Path, metavar="FILE", help=help)

    def add_switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_seed(self, default: int | None, help: str) -> None:
        self.add_number("--seed", 0, 2**63, default, help)

    def add_jobs(self) -> None:
        cores = os.cpu_count() or 1
        if sys.platform == "linux":
            cores = len(os.sched_getaffinity(0))
        self.add_number("--jobs", 1, MAX_JOBS, min(cores, MAX_JOBS), "processes to use")


def of_kind(kind: Kind) -> Callable[[str], object]:
    def parse(text: str) -> object:
        try:
            return kind.parse(text, Path())
        except WrongValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from error

    return parse


def dimensions(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"must be a width and a height, as in 20x12, not {text!r}")


def board(text: str) -> Board:
    width, height = dimensions(text)
    if min(width, height) < MIN_SIDE or width * height > MAX_CELLS:
        raise argparse.ArgumentTypeError(
            f"must have sides of at least {MIN_SIDE} and at most {MAX_CELLS} cells, not {text}"
        )
    return Board(width, height)


def window_size(text: str) -> tuple[int, int]:
    size = dimensions(text)
    if min(size) < 1 or max(size) > MAX_WINDOW_SIDE:
        raise argparse.ArgumentTypeError(f"sides must be 1 to {MAX_WINDOW_SIDE} pixels, not {text}")
    return size


def percentage(text: str) -> float:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?%?", text) and float(text.rstrip("%")) <= 100:
        return float(text.rstrip("%"))
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 100, not {text!r}")


def add_config(parser: Parser) -> None:
    parser.add_file("--config", "use this settings file")
    group = parser.add_argument_group("settings (a flag beats the file)")
    for name, _, kind, _, help in TABLE.values():
        flag = name.replace("_", "-")
        options: dict[str, Any] = {"dest": name, "default": argparse.SUPPRESS}
        if isinstance(kind, Switch):
            group.add_argument(f"--no-{flag}", action="store_false", **options)
            options |= {"nargs": "?", "const": True, "metavar": "BOOL"}
        group.add_argument(
            f"--{flag}", type=of_kind(kind), help=f"{help}: {kind.allowed}", **options
        )


def add_saver(parser: Parser) -> None:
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
    add("--skip-to", type=percentage, default=0, metavar="PERCENT", help=skip)
    add_config(parser)


def add_settings(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group().add_argument
    action("--check", action="store_true", help="print the settings in force; exit 2 on problems")
    action("--path", action="store_true", help="print where the settings file is")
    add_config(parser)


def add_series(parser: Parser, default_board: str, default_games: int) -> None:
    """The options of a command that plays a series of games and reports on them."""
    parser.add_argument(
        "--board", type=board, default=default_board, metavar="WxH", help="default: %(default)s"
    )
    parser.add_number("--games", 1, 10**7, default_games, "games to play")
    parser.add_seed(0, "game i uses seed N + i")
    parser.add_jobs()
    parser.add_switch("--json", "print JSON instead of a table")
    parser.add_file("--record", "write every move, as lines of JSON")


def add_bench(parser: Parser) -> None:
    who = f"{STRATEGY.allowed}; may be repeated (default: all of them)"
    parser.add_argument(
        "--strategy", type=of_kind(STRATEGY), action="append", metavar="NAME", help=who
    )
    add_series(parser, "20x12", 20)
    loop = "steps without food that count as a loop (default: 6 x cells)"
    parser.add_number("--stall-after", 1, 10**7, None, loop)
    parser.add_file("--plot", "draw steps per food as the board fills")


def add_tournament(parser: Parser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="a bot's name or a genome file")
    add_series(parser, "11x11", 100)
    parser.add_number("--budget", 1, 10**8, None, "units of work that a bot may think for a move")


def add_evolve(parser: Parser) -> None:
    parser.add_number("--generations", 1, 10**5, None, "generations to breed (default: 20)")
    parser.add_number("--population", 8, 1000, None, "genomes in each generation (default: 40)")
    parser.add_seed(None, "breed the same champion each time (default: a random seed)")
    parser.add_jobs()
    parser.add_file("--out", "where the champion goes (default: the user's data folder)")
    parser.add_switch("--resume", "carry on from the run's checkpoint")
    parser.add_file("--plot", "draw fitness and diversity by generation")


def add_serve(parser: Parser) -> None:
    add = parser.add_argument
    add("--bot", default="futures", help="a bot's name or a genome file (default: %(default)s)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_number("--port", 0, 65535, 8000, "the port to listen on; 0 picks a free one")
    parser.add_jobs()


# Name: the function that runs it, its options, and one line of help.
COMMANDS: dict[str, tuple[str, Callable[[Parser], None] | None, str]] = {
    "settings": ("desktop.settings_window:main", add_settings, "edit the settings in a window"),
    "install": (
        "desktop.install:install_command",
        None,
        "register the screensaver with this desktop",
    ),
    "uninstall": ("desktop.install:uninstall_command", None, "undo install, keeping the settings"),
    "bench": ("lab.bench:main", add_bench, "compare the solo strategies without a window"),
    "tournament": ("lab.tournament:main", add_tournament, "match arena bots without a window"),
    "evolve": ("lab.evolve:main", add_evolve, "breed an arena snake by genetic programming"),
    "serve": ("lab.serve:main", add_serve, "enter a bot in real Battlesnake games"),
}


def parse(argv: list[str]) -> tuple[str, argparse.Namespace]:
    """The function to call, and its arguments."""
    if argv and argv[0] in COMMANDS:
        function, add_options, summary = COMMANDS[argv[0]]
        parser = Parser(f"snakesaver {argv[0]}", description=summary)
        if add_options:
            add_options(parser)
        args = parser.parse_intermixed_args(argv[1:])
        if argv[0] == "settings" and (args.check or args.path):
            function = "settings.command:main"
        return function, args
    if argv and not argv[0].startswith("-"):
        raise UserError(f"unknown command {argv[0]!r}; the commands are {', '.join(COMMANDS)}")
    listing = "".join(f"\n  {name:<12}{summary}" for name, (_, _, summary) in COMMANDS.items())
    parser = Parser(
        "snakesaver",
        usage="snakesaver [OPTION]...\n       snakesaver COMMAND [OPTION]...",
        description=f"Snake plays itself. ESC leaves, and ? lists the keys.\n\ncommands:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_saver(parser)
    return "desktop.saver:main", parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        words = list(sys.argv[1:] if argv is None else argv)
        target, args = parse(scr.translate(words, sys.executable.lower().endswith(".scr")))
        module, function = target.split(":")
        status: int = getattr(importlib.import_module(f"snakesaver.{module}"), function)(args)
    except UserError as error:
        announce(f"snakesaver: {error}", sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
