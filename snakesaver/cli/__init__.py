"""Parse the command line and hand over. A command is imported only when it is called."""

import argparse
import importlib
import sys
from collections.abc import Callable, Sequence

from snakesaver.cli.arena import add_evolve, add_serve, add_tournament
from snakesaver.cli.bench import add_bench
from snakesaver.cli.idle import add_idle
from snakesaver.cli.install import add_status
from snakesaver.cli.parser import Parser
from snakesaver.cli.saver import add_saver
from snakesaver.cli.settings import add_settings
from snakesaver.desktop import scr
from snakesaver.errors import UserError, announce

# Name: the function that runs it, its options, and one line of help.
COMMANDS: dict[str, tuple[str, Callable[[Parser], None] | None, str]] = {
    "settings": ("desktop.settings_window:main", add_settings, "edit the settings in a window"),
    "install": (
        "desktop.install:install_command",
        None,
        "register the screensaver with this desktop",
    ),
    "uninstall": ("desktop.install:uninstall_command", None, "undo install, keeping the settings"),
    "status": ("desktop.install:status_command", add_status, "say what will start it, and when"),
    "idle": ("desktop.idle:main", add_idle, "wait, and start the saver when the desktop is idle"),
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
