"""Read the settings file a line at a time, so that a mistake spoils only its own line."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from snakesaver.errors import UserError
from snakesaver.files import config_folder, read_text
from snakesaver.settings.kinds import WrongValueError, folded, unquoted
from snakesaver.settings.table import TABLE, Settings, as_toml

LIMIT_KB = 64

_STRING = r"""(?: "(?:[^"\\\n]|\\.)*+"?+ | '[^'\n]*+'?+ )"""
# A list may span lines, but stops at "=" so that an unclosed one leaves the next setting alone.
_LIST = rf"""\[ (?: {_STRING} | \#.*+ | [^][="'\#] )*+ \] (?= [^\S\n]*+ (?:\#|$) )"""
_ENTRY = re.compile(
    rf"""^ (?P<key> [^=\#\n]*+ )
    (?: = [^\S\n]*+ (?P<value> {_LIST} | (?: [^\S\n]*+ (?: {_STRING} | [^\s\#] ) )*+ ) )?
    .*""",
    re.VERBOSE | re.MULTILINE,
)


class Entry(NamedTuple):
    line: int
    name: str | None  # None where the line is not "key = value".
    match: re.Match[str]


class Loaded(NamedTuple):
    settings: Settings
    problems: list[str]


def default_path() -> Path:
    return config_folder() / "settings.toml"


def read_file(path: Path) -> str:
    text = read_text(path, LIMIT_KB)
    if "\0" in text:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8")
    return re.sub(r"\r\n?", "\n", text)


def entries(text: str) -> Iterator[Entry]:
    """Everything but blank lines and comments."""
    line = 1
    for match in _ENTRY.finditer(text):
        key = folded(unquoted(match["key"]))
        if key and match["value"] is not None:
            yield Entry(line, re.sub(r"[-\s]", "_", key), match)
        elif match[0].partition("#")[0].strip():
            yield Entry(line, None, match)
        line += match[0].count("\n") + 1


def load(path: Path) -> Loaded:
    """Never fails: whatever cannot be used is left at its default and listed as a problem."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Loaded(Settings(), [])
    except OSError:
        pass  # Reading it names the cause.
    try:
        return parse(read_file(path), path)
    except UserError as error:
        return Loaded(Settings(), [f"{error}; using the defaults"])


def parse(text: str, path: Path) -> Loaded:
    values: dict[str, Any] = {}
    problems = []
    for entry in entries(text):
        if problem := _apply(entry, values, path.parent):
            problems.append(_printable(f"{path}, line {entry.line}: {problem}"))
    return Loaded(Settings(**values), problems)


def _apply(entry: Entry, values: dict[str, Any], folder: Path) -> str | None:
    name = entry.name
    if name is None:
        return f"ignored `{_shortened(entry.match[0])}`; write a setting as `key = value`"
    if name not in TABLE:
        return f"unknown key `{_shortened(entry.match['key'])}`; the keys are {', '.join(TABLE)}"
    setting, written = TABLE[name], entry.match["value"]
    earlier = values.get(name)
    try:
        values[name] = setting.kind.parse(_value(written), folder)
    except WrongValueError as error:
        if error.nearest is not None:
            values[name] = error.nearest
        used = as_toml(values.get(name, setting.default))
        return f"{name} {error}, not `{_shortened(written)}`; using {used}"
    if earlier not in (None, values[name]):
        return f"{name} is set more than once; using the last, {as_toml(values[name])}"
    return None


def _value(written: str) -> object:
    """The value as TOML reads it, or else the bare words."""
    try:
        value = tomllib.loads(f"value = {written}")["value"]
        # In "C:\temp\new.json" nobody means a tab and a new line.
        if all(str(item).isprintable() for item in (value if type(value) is list else [value])):
            return value
    except (ValueError, RecursionError):
        pass
    if written.startswith("["):
        return re.sub(r"(?m)(^|\s)#.*", "", written)
    return written if "," in written else unquoted(written)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 40 else f"{text[:37]}..."


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
