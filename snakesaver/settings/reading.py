"""Read the settings file. A mistake in it spoils only its own line."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from snakesaver.errors import UserError
from snakesaver.files import config_folder, read_text
from snakesaver.settings.kinds import Sign, WrongValueError
from snakesaver.settings.syntax import Entry, as_toml, entries
from snakesaver.settings.table import TABLE, Settings

LIMIT_KB = 64
LONGEST_QUOTATION = 40


class Loaded(NamedTuple):
    """The settings, and one line about each thing that could not be used."""

    settings: Settings
    problems: list[str]


def default_path() -> Path:
    return config_folder() / "settings.toml"


def load(path: Path, only: Collection[str] | None = None) -> Loaded:
    """Return the file's settings, with the default for whatever cannot be used. It never fails.

    With `only`, it reads just those keys, and so imports nothing that checks the others.
    """
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Loaded(Settings(), [])
    except OSError:
        pass  # Reading it names the cause.
    try:
        return parse(read_text(path, LIMIT_KB), path, only)
    except UserError as error:
        return Loaded(Settings(), [f"{error}; using the defaults"])


def names_in(path: Path) -> set[str]:
    """Return the keys that a file sets, whatever their values."""
    try:
        return {entry.name for entry in entries(read_text(path, LIMIT_KB)) if entry.name}
    except UserError:
        return set()


def parse(text: str, path: Path, only: Collection[str] | None = None) -> Loaded:
    """Return the settings in `text`, which came from `path`."""
    values: dict[str, Any] = {}
    problems = []
    for entry in entries(text):
        if only is not None and entry.name not in only:
            continue
        if problem := _apply(entry, values, path.parent):
            problems.append(_printable(f"{path}, line {entry.line}: {problem}"))
    return Loaded(Settings(**values), problems)


def _apply(entry: Entry, values: dict[str, Any], folder: Path) -> str | None:
    """Put the entry's value into `values`, and return what was wrong with it, if anything."""
    name = entry.name
    if name is None:
        return f"ignored `{_shortened(entry.text)}`; write a setting as `key = value`"
    if name not in TABLE:
        key = re.split("[=:]", entry.text)[0]
        return f"unknown key `{_shortened(key)}`; the keys are {', '.join(TABLE)}"
    setting, earlier = TABLE[name], values.get(name)
    value = entry.words if isinstance(setting.kind, Sign) else entry.value
    try:
        values[name] = setting.kind.parse(value, folder)
    except WrongValueError as error:
        if error.nearest is not None:
            values[name] = error.nearest
        used = as_toml(values.get(name, setting.default))
        return f"{name} {error}, not `{_shortened(error.item or entry.written)}`; using {used}"
    if earlier not in (None, values[name]):
        return f"{name} is set more than once; using the last, {as_toml(values[name])}"
    return None


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_QUOTATION else f"{text[: LONGEST_QUOTATION - 3]}..."


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
