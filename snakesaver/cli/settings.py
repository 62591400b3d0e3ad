"""The flags that follow from the settings table, and the command `settings`."""

import argparse
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from snakesaver.cli.parser import Parser, of_kind
from snakesaver.settings.command import chosen_path, in_force, list_problems
from snakesaver.settings.kinds import Kind, Switch
from snakesaver.settings.table import TABLE


@dataclass
class AllowedValues:
    """Text for --help that is made only when printed, because it imports every bot and level."""

    kind: Kind

    def __str__(self) -> str:
        return self.kind.allowed


def add_config(parser: Parser) -> None:
    """Add --config, and a flag for each setting."""
    parser.add_file("--config", "use this settings file")
    group = parser.add_argument_group("settings (a flag beats the file)")
    for name, setting in TABLE.items():
        flag, kind = name.replace("_", "-"), setting.kind
        options: dict[str, Any] = {"dest": name, "default": argparse.SUPPRESS}
        if isinstance(kind, Switch):
            group.add_argument(f"--no-{flag}", action="store_false", **options)
            options |= {"nargs": "?", "const": True, "metavar": "BOOL"}
        if name not in ("theme", "sign"):  # `in_force` checks these.
            options["type"] = of_kind(kind)
        action = group.add_argument(f"--{flag}", **options)
        action.help = f"{setting.help}: %(allowed)s"  # Filled in from the action's attributes.
        vars(action)["allowed"] = AllowedValues(kind)


def add_settings(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group().add_argument
    action("--check", action="store_true", help="print the settings in force; exit 2 on problems")
    action("--path", action="store_true", help="print where the settings file is")
    add_config(parser)


def main(args: argparse.Namespace) -> int:
    """Print the file's path, check the file, or open the window."""
    if args.path:
        print(chosen_path(args))
        return 0
    if args.check:
        return _check(args)
    from snakesaver.form import window

    return window.main(args)


def _check(args: argparse.Namespace) -> int:
    """Print the settings in force and the problems in both files, and return the exit status."""
    from snakesaver.settings.themes import load_themes

    settings, problems = in_force(args)
    more_problems = load_themes(chosen_path(args).parent).problems
    if settings.sign:
        from snakesaver.form.draft import problem_with_sign

        more_problems += filter(None, [problem_with_sign(settings.sign, Path())])
    list_problems(more_problems)
    print(json.dumps(asdict(settings)))
    return 2 if problems or more_problems else 0
