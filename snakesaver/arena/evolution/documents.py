"""Versioned JSON files, read strictly."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from snakesaver.errors import UserError
from snakesaver.files import read_text, write_text

Content = TypeVar("Content")
Field = TypeVar("Field")


class DamagedError(Exception):
    """Its text names what is wrong, but not the file."""


class Format(NamedTuple):
    kind: str
    version: int  # The one that is written. Every earlier one must still be read.
    limit_kb: int

    @property
    def name(self) -> str:
        return f"snakesaver-{self.kind}"

    def text(self, fields: Mapping[str, object]) -> str:
        """One field a line."""
        document = {"format": self.name, "version": self.version, **fields}
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in document.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def write(self, path: Path, fields: Mapping[str, object]) -> None:
        write_text(path, self.text(fields))

    def read(self, path: Path, build: Callable[[dict[str, Any]], Content]) -> Content:
        try:
            document = _parse(read_text(path, self.limit_kb))
            if not isinstance(document, dict) or "format" not in document:
                raise DamagedError(f'it has no "format": "{self.name}"')
            if document["format"] != self.name:
                raise DamagedError(f'its "format" is {shown(document["format"])}')
            if (version := whole(document, "version", 1, 10**6)) > self.version:
                raise UserError(
                    f"{path}: this {self.kind} is version {version} and needs a newer Snakesaver"
                )
            return build(document)
        except DamagedError as error:
            raise UserError(f"{path}: not a valid {self.kind}: {error}") from error


def field(document: object, key: str, kind: type[Field], described: str) -> Field:
    if not isinstance(document, dict) or key not in document:
        raise DamagedError(f'"{key}" is missing')
    if not isinstance(value := document[key], kind):
        raise DamagedError(f'"{key}" must be {described}, not {shown(value)}')
    return value


def number(document: object, key: str, least: float, most: float) -> float:
    value = field(document, key, object, "")
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise DamagedError(f'"{key}" must be a number from {least} to {most}, not {shown(value)}')
    return value


def whole(document: object, key: str, least: int, most: int) -> int:
    if (value := number(document, key, least, most)) != int(value):
        raise DamagedError(f'"{key}" must be a whole number, not {value}')
    return int(value)


def shown(value: object) -> str:
    """Short, and on one line, whatever the file holds."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _parse(text: str) -> object:
    if not text.strip():
        raise DamagedError("it is empty")
    if "\0" in text:
        raise DamagedError("it is not UTF-8 text")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise DamagedError(f"bad JSON at {place} ({error.msg.removesuffix(' at')})") from error
    except ValueError as error:
        raise DamagedError("a number has too many digits") from error
    except RecursionError as error:
        raise DamagedError("it is nested too deeply") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    document = {}
    for key, value in pairs:
        if key in document:
            raise DamagedError(f"{shown(key)} is given twice")
        document[key] = value
    return document


def _refuse(constant: str) -> None:
    raise DamagedError(f"{constant} is not allowed")
