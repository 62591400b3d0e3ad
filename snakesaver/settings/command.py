"""The settings in force for a command: its flags, then the file, then the defaults."""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from snakesaver.errors import UserError, complain
from snakesaver.settings.kinds import WrongValueError
from snakesaver.settings.reading import Loaded, default_path, load
from snakesaver.settings.table import TABLE

MOST_PROBLEMS_LISTED = 20


def chosen_path(args: Namespace) -> Path:
    """Return the settings file that this command uses."""
    path: Path = args.config or default_path()
    return path


def in_force(args: Namespace) -> Loaded:
    """Return the file's settings with the flags applied, and list its problems on stderr."""
    path = chosen_path(args)
    flags = {name: value for name, value in vars(args).items() if name in TABLE}
    if "theme" in flags:
        flags["theme"] = _theme_flag(flags["theme"], path.parent)
    if args.config and not os.path.lexists(path):
        complain(f"{path}: no such file yet; using the defaults")
    settings, problems = load(path)
    if "sign" in flags:
        flags["sign"] = _sign_flag(flags["sign"], problems)
    list_problems(problems)
    return Loaded(replace(settings, **flags), problems)


def list_problems(problems: Sequence[str]) -> None:
    """Print the first of a file's problems on stderr."""
    for problem in problems[:MOST_PROBLEMS_LISTED]:
        complain(problem)
    if len(problems) > MOST_PROBLEMS_LISTED:
        complain(f"and {len(problems) - MOST_PROBLEMS_LISTED} more problems")


def _sign_flag(words: str, problems: list[str]) -> object:
    """Return what --sign names. One that cannot be used is a problem, and the saver plays on."""
    try:
        return TABLE["sign"].kind.parse(words, Path())
    except WrongValueError as error:
        problems.append(f"--sign {error}; playing without it")
        return ""


def _theme_flag(word: str, folder: Path) -> object:
    """Return the theme that --theme names. The parser cannot: --config says where themes are."""
    try:
        return TABLE["theme"].kind.parse(word, folder)
    except WrongValueError as error:
        raise UserError(f"argument --theme: {error}, not {error.item or word!r}") from error
