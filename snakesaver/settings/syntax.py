"""The settings file's syntax: TOML, and the near misses that people type.

The text is split into entries before any is read as TOML, so that a mistake spoils only its own.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from snakesaver.settings.kinds import folded, unquoted

_BLANK = r"[^\S\r\n]"
_STRING = r"""(?: "(?:[^"\\\r\n]|\\[^\r\n])*+"?+ | '[^'\r\n]*+'?+ )"""
_COMMENT = r"\#[^\r\n]*+"
# A list may span lines, but stops at "=" so that an unclosed one leaves the next setting alone.
_LIST = rf"""\[ (?: {_STRING} | {_COMMENT} | [^][="'\#] )*+ \] (?= {_BLANK}*+ (?:[\#\r\n]|\Z) )"""
_WORDS = rf"(?: {_BLANK}*+ (?: {_STRING} | [^\s\#] ) )*+"
_ENTRY = re.compile(
    rf"""\ufeff? (?P<line> (?P<key> [^=:\#\r\n]*+ )
    (?: [=:] {_BLANK}*+ (?P<value> {_LIST} | {_WORDS} ) )?
    [^\r\n]*+ ) (?: \r\n? | \n | \Z )""",
    re.VERBOSE,
)
_STRING_OR_COMMENT = re.compile(rf"{_STRING} | (?P<comment> {_COMMENT} )", re.VERBOSE)
# A header such as [snakesaver], or the fence round an example that was pasted from a web page.
_DECORATION = re.compile(r"\[\s*(snakesaver|settings)\s*\]|(snakesaver|settings)\s*:|```\w*")
LINE_END = re.compile(r"\r\n?|\n")


class Entry(NamedTuple):
    """A line of the file, or the several lines of a list."""

    line: int  # Its number, from 1.
    start: int  # Its place in the file's text.
    text: str
    name: str | None  # None where it is not "key = value".
    written: str  # The value, as it was typed.
    value_start: int

    @property
    def value(self) -> object:
        """The value as TOML reads it, or else the bare words."""
        written = LINE_END.sub("\n", self.written)
        try:
            value = tomllib.loads(f"value = {written}")["value"]
            # In "C:\temp\new.json" nobody means a tab and a new line.
            if all(str(item).isprintable() for item in (value if type(value) is list else [value])):
                return value
        except (ValueError, RecursionError):
            pass
        if written.startswith("["):
            return _STRING_OR_COMMENT.sub(lambda part: "" if part["comment"] else part[0], written)
        return written if "," in written else unquoted(written)

    @property
    def words(self) -> str:
        """The value as text, even where it could be something else, as 1.10 or [away] could."""
        value = self.value
        if value is False:
            return ""
        return value if isinstance(value, str) and value != self.written else unquoted(self.written)

    @property
    def inner_comments(self) -> list[str]:
        """The comments between the brackets of a list."""
        return [comment for comment in _STRING_OR_COMMENT.findall(self.written) if comment]


def entries(text: str) -> Iterator[Entry]:
    """Yield everything but blank lines, comments and decoration."""
    line = 1
    for match in _ENTRY.finditer(text):
        said = folded(match["line"].partition("#")[0])
        if said and not _DECORATION.fullmatch(said):
            key = re.sub(r"[-\s]", "_", folded(unquoted(match["key"]))).removeprefix("snakesaver.")
            name = key if key and match["value"] is not None else None
            written = match["value"] or ""
            yield Entry(
                line, match.start("line"), match["line"], name, written, match.start("value")
            )
        line += len(LINE_END.findall(match[0]))


def as_toml(value: object) -> str:
    """Return a value as it is written in the file."""
    return json.dumps(value, ensure_ascii=False)  # The two agree on every kind used here.
