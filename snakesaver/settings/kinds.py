"""The kinds of value that a setting takes. Flags, the file and the window all use these.

Each kind says what is `allowed`, and can `parse` what a person wrote. `folder` is where a relative
path starts, and where the user's themes are.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.settings import options
from snakesaver.settings.options import AUTO, ROTATE, Options, Picked

QUOTES = "\"'\u201c\u201d\u2018\u2019"  # Word processors curl them.
YES = ("true", "yes", "y", "on", "1")
NO = ("false", "no", "n", "off", "0")
# An item ends at a comma or a line's end, unless that is inside quotes.
_LIST_ITEM = re.compile(r"""\s*+ (?: "[^"\n]*+" | '[^'\n]*+' )? [^,\n]*+""", re.VERBOSE)


class WrongValueError(ValueError):
    """A value that cannot be used. Its text follows the setting's name in a sentence.

    `item` is the part of a list that is wrong.
    """

    def __init__(self, complaint: str, nearest: int | None = None, item: str | None = None) -> None:
        super().__init__(complaint)
        self.nearest, self.item = nearest, item


def folded(value: object) -> str:
    """Return its text without letter case, or the wide letters of an East Asian keyboard."""
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def unquoted(text: str) -> str:
    """Return the text without the spaces and the pair of quotes around it."""
    text = text.strip()
    if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES:
        return text[1:-1].strip()
    return text


def _file_named(word: str, folder: Path) -> str | None:
    """Return the absolute path that `word` names, or None if it is only a word."""
    # Unlike Path's, these functions do not raise for an unknown user or an impossible name.
    if "\0" in word:
        return None
    path = str((folder / os.path.expanduser(word)).absolute())  # noqa: PTH111
    return path if re.search(r"[./\\]", word) or os.path.isfile(path) else None  # noqa: PTH113


def list_items(value: object) -> list[str]:
    """Return the items of a list, or of words with commas between them, as they were written."""
    if isinstance(value, list | tuple):
        return [str(word).strip() for word in value]
    items = _LIST_ITEM.findall(str(value).strip().removeprefix("[").removesuffix("]"))
    return [unquoted(item) for item in items if item.strip()]


@dataclass(frozen=True)
class Number:
    """A whole number in a range. It may be followed by any of `units`; the first is shown.

    A `word` may stand in its place, and leaves the number to the saver.
    """

    least: int
    most: int
    units: tuple[str, ...] = ()
    word: str | None = None

    @property
    def allowed(self) -> str:
        number = f"a whole number from {self.least} to {self.most}"
        return f"{self.word}, or {number}" if self.word else number

    def parse(self, value: object, folder: Path) -> int | str:
        text = folded(value)
        if text == self.word:
            return text
        unit = max((unit for unit in self.units if text.endswith(unit)), key=len, default="")
        try:
            number = float(text.removesuffix(unit))
        except ValueError:
            raise WrongValueError(f"must be {self.allowed}") from None
        if number < self.least or number > self.most:
            nearest = self.least if number < self.least else self.most
            raise WrongValueError(f"must be {self.allowed}", nearest)
        if not number.is_integer():
            raise WrongValueError(f"must be {self.allowed}")
        return int(number)


@dataclass(frozen=True)
class Switch:
    """On or off."""

    allowed = "true or false"

    def parse(self, value: object, folder: Path) -> bool:
        if folded(value) not in YES + NO:
            raise WrongValueError(f"must be {self.allowed}")
        return folded(value) in YES


@dataclass(frozen=True)
class Choice:
    """One of the names that `listing` returns. An alias is written without spaces or hyphens."""

    listing: Callable[[], Options]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def options(self) -> tuple[str, ...]:
        """The names that every user has."""
        return tuple(self.listing())

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def parse(self, value: object, folder: Path) -> str:
        word = re.sub(r"[-\s]", "", folded(value))
        word = self.aliases.get(word, word)
        if word not in self.options:
            raise WrongValueError(f"must be {self.allowed}")
        return word


@dataclass(frozen=True)
class ThemeChoice(Choice):
    """A shipped theme, or one from the themes.toml in `folder`."""

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or a theme in themes.toml"

    def parse(self, value: object, folder: Path) -> str:
        names = options.themes(folder)
        for name in names:
            if folded(name) == folded(value):
                return name
        raise WrongValueError(f"must be one of {', '.join(names)}")


@dataclass(frozen=True)
class LevelChoice(Choice):
    """A level by its name, or the absolute path of a level file."""

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or a level file"

    def parse(self, value: object, folder: Path) -> str:
        from snakesaver.grid.levels import read_level

        try:
            return super().parse(value, folder)
        except WrongValueError:
            path = _file_named(str(value).strip(), folder)
            if path is None:
                raise
        try:
            read_level(Path(path))
        except UserError as error:
            raise WrongValueError(f"must be a level that can be played ({error})") from error
        return path


@dataclass(frozen=True)
class Favourites:
    """One value of `choice`, or a list of them to rotate among."""

    choice: Choice

    @property
    def options(self) -> tuple[str, ...]:
        return self.choice.options

    @property
    def allowed(self) -> str:
        return f"{self.choice.allowed}; or a list of them"

    def parse(self, value: object, folder: Path) -> Picked:
        words = list_items(value)
        if not isinstance(value, list | tuple):
            try:
                return self.item(str(value), folder)  # A file's name may hold a comma.
            except WrongValueError:
                if words == [str(value).strip()]:
                    raise
        if not words:
            raise WrongValueError(f"must be {self.allowed}")
        picked: dict[str, None] = {}
        for word in dict.fromkeys(words):
            try:
                picked[self.item(word, folder)] = None
            except WrongValueError as error:
                raise WrongValueError(str(error), item=word) from error
        if len(picked) == 1:
            return next(iter(picked))
        for word in (ROTATE, AUTO):
            if word in picked and word in self.options:
                raise WrongValueError(f"must be {word} alone, or a list without it")
        return tuple(picked)

    def item(self, word: str, folder: Path) -> str:
        return self.choice.parse(word, folder)


@dataclass(frozen=True)
class Roster:
    """Bots, as a list or separated by commas: names, http:// addresses and genome files."""

    @property
    def limits(self) -> tuple[int, int]:
        """The fewest and the most bots."""
        from snakesaver.arena.placing import MAX_SNAKES, MIN_SNAKES

        return MIN_SNAKES, MAX_SNAKES

    @property
    def allowed(self) -> str:
        (fewest, most), names = self.limits, ", ".join(options.bots())
        return f"{fewest} to {most} of {names}, genome files or http:// addresses"

    def parse(self, value: object, folder: Path) -> tuple[str, ...]:
        from snakesaver.arena.bots import find_entrant

        bots = tuple(self.item(word, folder) for word in list_items(value))
        fewest, most = self.limits
        if not fewest <= len(bots) <= most:
            raise WrongValueError(f"must be {self.allowed}")
        try:
            for bot in bots:
                find_entrant(bot)
        except UserError as error:
            raise WrongValueError(f"must name bots that can play ({error})") from error
        return bots

    @staticmethod
    def item(word: str, folder: Path) -> str:
        """Return the name, address or absolute path that `word` stands for."""
        from snakesaver.arena.bots import is_address

        if folded(word) in options.bots():
            return folded(word)
        if is_address(word):
            return word
        return _file_named(word, folder) or word


@dataclass(frozen=True)
class Sign:
    """A line of text, or the absolute path of a picture."""

    allowed = "a line of text, or a PNG, JPEG or SVG file"

    def parse(self, value: object, folder: Path) -> str:
        from snakesaver.settings.sign import parse_sign

        return parse_sign(str(value), folder)


Kind = Number | Switch | Choice | Favourites | Roster | Sign
