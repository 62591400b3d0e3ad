"""Read the shipped themes and the user's own. A theme is a drawing style and a palette."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from snakesaver.colours import Colour, difference, legible, luminance, mix, opposite
from snakesaver.errors import UserError
from snakesaver.files import ASSETS, read_text

FILE_NAME = "themes.toml"
LIMIT_KB = 64
MOST_COLOURS = 32
DARK_LUMINANCE = 0.06
LISTS = ("snake", "rivals")
# What each inherited colour must have against a board that the user has changed.
LEAST_CONTRAST = {"snake": 2, "rivals": 2, "food": 2, "path": 3, "stalling": 2.5, "hazard": 2}
LEAST_TEXT_CONTRAST = 7
ALIKE = 0.15  # The `difference` below which two snakes might be mistaken for each other.

_HEADER = re.compile(r"[^\S\n]*\[+([^\[\],\n]*)\]*[^\S\n]*(?:#.*)?")


class Theme(NamedTuple):
    style: str
    margin: Colour
    board: Colour
    dots: Colour
    wall: Colour
    snake: tuple[Colour, ...]
    food: Colour
    path: Colour
    stalling: Colour
    hazard: Colour
    text: Colour
    rivals: tuple[Colour, ...]

    @property
    def is_dark(self) -> bool:
        return max(luminance(self.board), luminance(self.margin)) < DARK_LUMINANCE

    @property
    def quiet_text(self) -> Colour:
        return mix(self.text, self.margin, 0.4 if self.is_dark else 0.15)

    def with_rivals(self, wishes: Mapping[int, Colour]) -> "Theme":
        """Return the theme with these seats in colours of their own, unless it has only one ink.

        A seat whose colour is too like one of them takes the colour that was given up.
        """
        if not wishes or len(self.rivals) == 1:
            return self
        rivals = list(islice(cycle(self.rivals), MOST_COLOURS))
        for seat, wish in wishes.items():
            given_up, own = rivals[seat], legible(wish, self.board, LEAST_CONTRAST["rivals"])
            for other, colour in enumerate(rivals):
                if other not in wishes and difference(colour, own) < ALIKE:
                    rivals[other] = given_up
                    break
            rivals[seat] = own
        return self._replace(rivals=tuple(rivals))


class Themes(NamedTuple):
    by_name: dict[str, Theme]
    problems: list[str]


class _Section(NamedTuple):
    name: str  # Empty before the first header.
    line: int  # That of the header.
    text: str  # What follows the header.


@cache
def shipped_themes() -> Mapping[str, Theme]:
    """Return the themes that come with the program. The first is the default."""
    tables = tomllib.loads((ASSETS / FILE_NAME).read_text(encoding="utf-8"))
    shared = {"rivals": next(iter(tables.values()))["rivals"]}
    return {name: Theme(**_parse_values(shared | table)) for name, table in tables.items()}


def theme_names(folder: Path | None) -> tuple[str, ...]:
    """Return the shipped names and then the user's, including any whose theme has a mistake."""
    try:
        own = [section.name for section in _read_sections(folder) if section.name]
    except UserError:
        own = []
    return tuple(dict.fromkeys([*shipped_themes(), *own]))


def load_themes(folder: Path | None) -> Themes:
    """Return every usable theme, and a message for each one in `folder` that has a mistake."""
    themes, problems = dict(shipped_themes()), []
    try:
        sections = _read_sections(folder)
    except UserError as error:
        return Themes(themes, [f"{error}; using only the shipped themes"])
    seen = set()
    for section in sections:
        try:
            if section.name in seen:
                raise UserError("there is already a theme of this name above")
            if theme := _parse_theme(section):
                themes[section.name] = theme
        except UserError as error:
            what = f"theme {section.name!r}" if section.name else "this part"
            problems.append(f"{FILE_NAME}, line {section.line}: {what} is left out: {error}")
        seen.add(section.name)
    return Themes(themes, problems)


def _read_sections(folder: Path | None) -> list[_Section]:
    if folder is None or not os.path.lexists(folder / FILE_NAME):
        return []
    return list(_split(read_text(folder / FILE_NAME, LIMIT_KB)))


def _split(text: str) -> Iterator[_Section]:
    """Yield each table by itself, so that bad TOML in one cannot spoil another."""
    name, start, lines = "", 1, [""]
    for number, line in enumerate(text.splitlines(), 1):
        if header := _HEADER.fullmatch(line):
            yield _Section(name, start, "\n".join(lines))
            name, start, lines = _folded(header[1]).strip("\"'"), number, [""] * number
        else:
            lines.append(line)
    yield _Section(name, start, "\n".join(lines))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _parse_theme(section: _Section) -> Theme | None:
    """Return the section's theme, or None for the comments before the first header."""
    straight = section.text.translate(str.maketrans("\u201c\u201d\u2018\u2019\xa0", "\"\"'' "))
    try:
        table = tomllib.loads(straight)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f'{error}; write each value in quotes, as in food = "#f80"') from error
    if not section.name:
        if table:
            raise UserError("a theme starts with its name, as in [sunset]")
        return None
    if section.name == "rotate" or not section.name.isprintable():
        raise UserError("it needs another name")
    changes = _parse_values({_folded(key): value for key, value in table.items()})
    return _inherit(_base_theme(section.name, changes.get("style")), changes)


def _base_theme(name: str, style: str | None) -> Theme:
    """Return the shipped theme of this name if the style allows, or else the style's first."""
    shipped = shipped_themes()
    for theme in (shipped.get(name), *shipped.values()):
        if theme and style in (None, theme.style):
            return theme
    styles = dict.fromkeys(theme.style for theme in shipped.values())
    raise UserError(f"style must be one of {', '.join(styles)}, not {style!r}")


def _inherit(base: Theme, changes: dict[str, Any]) -> Theme:
    """Return `base` with `changes`. The colours left alone are made to suit a new background."""
    suited: dict[str, Any] = {}
    if board := changes.get("board"):
        suited = {
            "margin": board,
            "dots": mix(board, opposite(board), 0.12),
            "wall": mix(board, opposite(board), 0.3),
        }
        for key, least in LEAST_CONTRAST.items():
            old = getattr(base, key)
            if key in LISTS:
                suited[key] = tuple(legible(colour, board, least) for colour in old)
            else:
                suited[key] = legible(old, board, least)
    if margin := changes.get("margin", board):
        suited["text"] = legible(base.text, margin, LEAST_TEXT_CONTRAST)
    return base._replace(**suited | changes)


def _parse_values(table: Mapping[str, object]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in Theme._fields:
            raise UserError(f"unknown key {key[:40]!r}; the keys are {', '.join(Theme._fields)}")
        if key == "style":
            values[key] = _folded(str(value))
        elif key in LISTS:
            listed = value if isinstance(value, list) else str(value).split(",")
            if not 1 <= len(listed) <= MOST_COLOURS:
                raise UserError(f"{key} must have 1 to {MOST_COLOURS} colours")
            values[key] = tuple(_parse_colour(key, each) for each in listed)
        else:
            values[key] = _parse_colour(key, value)
    return values


def _parse_colour(key: str, value: object) -> Colour:
    word = re.sub(r"[\s_-]", "", _folded(value)) if isinstance(value, str) else ""
    if match := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", word):
        digits = match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1])
        red, green, blue = bytes.fromhex(digits)
        return red, green, blue
    import webcolors  # Only for a user's theme, to keep the usual start quick.

    try:
        red, green, blue = webcolors.name_to_rgb(word)
    except ValueError:
        raise UserError(
            f'{key} must be a colour such as "teal", "#f80" or "#ff8800", not {str(value)[:40]!r}'
        ) from None
    return red, green, blue
