"""The flags that follow from the settings table, and the options of `settings`."""

import argparse
from typing import Any

from snakesaver.cli.parser import Parser, of_kind
from snakesaver.settings.kinds import Switch
from snakesaver.settings.table import TABLE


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


def add_settings(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group().add_argument
    action("--check", action="store_true", help="print the settings in force; exit 2 on problems")
    action("--path", action="store_true", help="print where the settings file is")
    add_config(parser)
