"""The one JSON validator: for the program's versioned files, and for Battlesnake's API.

A field is named by its dotted path, such as "board.width". The last part is its key in the
parent object, and the rest is only for the message.
"""

import json
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from snakesaver.errors import UserError
from snakesaver.files import FileKind, UnreadableError, read_text, replacing

Content = TypeVar("Content")
Value = TypeVar("Value")

KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


class DamagedError(Exception):
    """Some JSON is not what it should be. The text names what is wrong, but not the file."""


class NewerVersionError(UserError):
    """A file was written by a later release. It is not damaged, so leave it alone."""


class Format(NamedTuple):
    """A kind of file: a JSON object that states its "format" and its "version"."""

    kind: str
    version: int  # The one that is written. Every earlier one must still be read.
    limit_kb: int

    @property
    def name(self) -> str:
        return f"snakesaver-{self.kind}"

    def text(self, fields: Mapping[str, object]) -> str:
        """Return the file's text, with one field on each line."""
        document = {"format": self.name, "version": self.version, **fields}
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in document.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def write(self, path: Path, fields: Mapping[str, object], own_kind_only: bool = False) -> None:
        """Replace the file atomically. For a path that the user chose, set `own_kind_only`."""
        kind = FileKind(f"a {self.kind}", self._is_named_in) if own_kind_only else None
        with replacing(path, kind) as file:
            file.write(self.text(fields).encode())

    def read(self, path: Path, build: Callable[[dict[str, Any]], Content]) -> Content:
        """Return what `build` makes of the file. A DamagedError becomes a UserError."""
        try:
            document = parse(read_text(path, self.limit_kb))
            if not isinstance(document, dict) or "format" not in document:
                raise DamagedError(f'it has no "format": "{self.name}"')
            if document["format"] != self.name:
                raise DamagedError(f'its "format" is {shown(document["format"])}')
            if (version := whole(document, "version", 1, 10**6)) > self.version:
                raise NewerVersionError(
                    f"{path}: this {self.kind} is version {version} and needs a newer Snakesaver"
                )
            return build(document)
        except DamagedError as error:
            raise UserError(f"{path}: not a valid {self.kind}: {error}") from error

    def _is_named_in(self, file: BinaryIO) -> bool:
        return f'"{self.name}"'.encode() in file.read(self.limit_kb * 1024)


class Refusal(NamedTuple):
    """What became of a save that could not be used."""

    notice: str
    may_save: bool  # False while the file is still there, since a save could replace it.


def refuse_save(path: Path, error: UserError, repair: bool = True) -> Refusal:
    """Deal with a save whose reading raised `error`. Nothing is ever deleted.

    A damaged one is set aside, if `repair` allows. A newer or unreadable one is left alone.
    """
    notice = str(error)
    if repair and not isinstance(error, NewerVersionError | UnreadableError):
        try:
            return Refusal(f"{notice}; it is now {set_aside(path).name}", True)
        except UserError as failure:
            notice += f"; {failure}"
    return Refusal(f"{notice}; play goes on, but is not saved", False)


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not in use, and return that name."""
    names = (f"{path.name}.damaged{f'-{number}' if number > 1 else ''}" for number in count(1))
    target = next(target for target in map(path.with_name, names) if not target.exists())
    try:
        return path.rename(target)
    except OSError as error:
        raise UserError(f"{path}: cannot be set aside ({error.strerror})") from error


def parse(text: str) -> object:
    """Return the value of some JSON. Repeated keys, NaN and Infinity are refused."""
    if not text.strip():
        raise DamagedError("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise DamagedError(f"bad JSON at {place} ({error.msg.removesuffix(' at')})") from error
    except ValueError as error:
        raise DamagedError("a number has too many digits") from error
    except RecursionError as error:
        raise DamagedError("it is nested too deeply") from error


def field(parent: object, path: str, kind: type[Value], default: Value | None = None) -> Value:
    """Return a field of one of the `KINDS`, or of any kind if `kind` is `object`.

    A `default` stands in for a field that is missing or null.
    """
    above, _, key = path.rpartition(".")
    if not isinstance(parent, dict):
        raise DamagedError(f'"{above}" must be an object' if above else f'"{path}" is missing')
    value = parent.get(key)
    if value is None and default is not None:
        return default
    if key not in parent:
        raise DamagedError(f'"{path}" is missing')
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise DamagedError(f'"{path}" must be {KINDS[kind]}, not {shown(value)}')
    return value


def number(parent: object, path: str, least: float, most: float) -> float:
    """Return a field that is a number from `least` to `most`."""
    value = field(parent, path, object)
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise DamagedError(f'"{path}" must be a number from {least} to {most}, not {shown(value)}')
    return value


def whole(parent: object, path: str, least: int, most: int) -> int:
    """Return a field that is a whole number from `least` to `most`."""
    if (value := number(parent, path, least, most)) != int(value):
        raise DamagedError(f'"{path}" must be a whole number, not {value}')
    return int(value)


def shown(value: object) -> str:
    """Return a value as a message shows it: short, and on one line."""
    if isinstance(value, list | dict):
        return KINDS[type(value)]
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    document = {}
    for key, value in pairs:
        if key in document:
            raise DamagedError(f"{shown(key)} is given twice")
        document[key] = value
    return document


def _refuse(constant: str) -> None:
    raise DamagedError(f"{constant} is not allowed")
