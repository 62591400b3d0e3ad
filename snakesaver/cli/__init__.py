"""Parse the command line and hand over. A command is imported only when it is called."""

import argparse
import importlib
import sys
import traceback
from collections.abc import Sequence
from typing import Any, NamedTuple

from snakesaver.cli.streams import guarded_streams
from snakesaver.desktop.saver import scr
from snakesaver.errors import UserError, announce, complain

INTERRUPTED_STATUS = 130
UNATTENDED_FLAGS = {"--screensaver", "--window-id"}  # Windows' /s and /p.


class Command(NamedTuple):
    """A command's functions, each named as "module:function" within the package."""

    run: str
    add_options: str | None
    summary: str


SAVER = Command(
    "cli.saver:main",
    "cli.saver:add_saver",
    "Snake plays itself. ESC leaves, and ? lists the keys.",
)
COMMANDS = {
    "settings": Command(
        "cli.settings:main", "cli.settings:add_settings", "edit the settings in a window"
    ),
    "install": Command(
        "desktop.install:install_command", None, "register the screensaver with this desktop"
    ),
    "uninstall": Command(
        "desktop.install:uninstall_command", None, "undo install, keeping the settings"
    ),
    "status": Command(
        "desktop.install:status_command",
        "cli.install:add_status",
        "say what will start it, and when",
    ),
    "idle": Command(
        "desktop.idle:main",
        "cli.idle:add_idle",
        "wait, and start the saver when the desktop is idle",
    ),
    "bench": Command(
        "lab.bench:main", "cli.bench:add_bench", "compare the solo strategies without a window"
    ),
    "tournament": Command(
        "lab.tournament:main", "cli.arena:add_tournament", "match arena bots without a window"
    ),
    "evolve": Command(
        "lab.evolve:main", "cli.arena:add_evolve", "breed an arena snake by genetic programming"
    ),
    "serve": Command(
        "lab.serve:main", "cli.arena:add_serve", "enter a bot in real Battlesnake games"
    ),
}


def parse(argv: list[str]) -> tuple[str, argparse.Namespace]:
    """Return the name of the function to call, and its arguments."""
    from snakesaver.cli.parser import Parser

    if argv and argv[0] in COMMANDS:
        command, words = COMMANDS[argv[0]], argv[1:]
        parser = Parser(f"snakesaver {argv[0]}", description=command.summary)
    elif argv and not argv[0].startswith("-"):
        raise UserError(f"unknown command {argv[0]!r}; the commands are {', '.join(COMMANDS)}")
    else:
        command, words = SAVER, argv
        listing = "".join(f"\n  {name:<12}{each.summary}" for name, each in COMMANDS.items())
        parser = Parser(
            "snakesaver",
            usage="snakesaver [OPTION]...\n       snakesaver COMMAND [OPTION]...",
            description=f"{SAVER.summary}\n\ncommands:{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    if command.add_options:
        _function(command.add_options)(parser)
    return command.run, parser.parse_intermixed_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    words = scr.translate(words, is_scr=sys.executable.lower().endswith(".scr"))
    # A dialog would stay on the screen whatever the mouse did, with nobody there to read it.
    unattended = not UNATTENDED_FLAGS.isdisjoint(words)
    try:
        with guarded_streams():
            target, args = parse(words)
            status: int = _function(target)(args)
    except UserError as error:
        if unattended or sys.stderr or sys.platform != "win32":
            complain(error)
        else:
            announce(f"snakesaver: {error}", None)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
    except Exception:
        if not unattended:
            raise
        complain(traceback.format_exc())  # Uncaught, a windowed build shows it in a dialog.
        return 1
    return status


def _function(name: str) -> Any:
    module, function = name.split(":")
    return getattr(importlib.import_module(f"snakesaver.{module}"), function)
