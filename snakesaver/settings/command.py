"""`snakesaver settings --path` and `--check`, and the settings in force for any command."""

import json
import os
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path

from snakesaver.errors import complain
from snakesaver.settings.reading import Loaded, default_path, load
from snakesaver.settings.table import TABLE

MOST_PROBLEMS_LISTED = 20


def chosen_path(args: Namespace) -> Path:
    path: Path = args.config or default_path()
    return path


def in_force(args: Namespace) -> Loaded:
    """Flags beat the file, which beats the defaults. Problems are listed on stderr."""
    if args.config and not os.path.lexists(args.config):
        complain(f"{args.config}: no such file yet; using the defaults")
    settings, problems = load(chosen_path(args))
    for problem in problems[:MOST_PROBLEMS_LISTED]:
        complain(problem)
    if len(problems) > MOST_PROBLEMS_LISTED:
        complain(f"and {len(problems) - MOST_PROBLEMS_LISTED} more problems")
    flags = {name: value for name, value in vars(args).items() if name in TABLE}
    return Loaded(replace(settings, **flags), problems)


def main(args: Namespace) -> int:
    if args.path:
        print(chosen_path(args))
        return 0
    settings, problems = in_force(args)
    print(json.dumps(asdict(settings)))
    return 2 if problems else 0
