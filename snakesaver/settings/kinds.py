"""The kinds of value a setting takes. Flags, the file and the settings window all use these."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from snakesaver.arena.bots import BOTS, find_entrant
from snakesaver.errors import UserError

QUOTES = "\"'\u201c\u201d\u2018\u2019"  # Word processors curl them.


class WrongValueError(ValueError):
    """Its text completes a sentence that starts with the setting's name."""

    def __init__(self, complaint: str, nearest: int | None = None) -> None:
        super().__init__(complaint)
        self.nearest = nearest


def folded(value: object) -> str:
    """Without letter case, or the wide letters of an East Asian keyboard."""
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and {text[0], text[-1]} <= set(QUOTES) else text


@dataclass(frozen=True)
class Number:
    least: int
    most: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    def parse(self, value: object, folder: Path) -> int:
        try:
            number = float(str(value))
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
    allowed = "true or false"

    def parse(self, value: object, folder: Path) -> bool:
        word = folded(value)
        if word in ("true", "yes", "y", "on", "1"):
            return True
        if word in ("false", "no", "n", "off", "0"):
            return False
        raise WrongValueError(f"must be {self.allowed}")


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def parse(self, value: object, folder: Path) -> str:
        word = folded(value)
        word = self.aliases.get(word, word)
        if word not in self.options:
            raise WrongValueError(f"must be {self.allowed}")
        return word


@dataclass(frozen=True)
class Roster:
    """Bots, as a list or separated by commas. A genome's path starts from `folder`."""

    least: int
    most: int

    @property
    def allowed(self) -> str:
        return f"{self.least} to {self.most} of {', '.join(BOTS)} or genome files"

    def parse(self, value: object, folder: Path) -> tuple[str, ...]:
        if isinstance(value, str):
            listed = re.split(r"[,\n]", value.strip().removeprefix("[").removesuffix("]"))
            value = [unquoted(word) for word in listed if word.strip()]
        if not isinstance(value, list) or not self.least <= len(value) <= self.most:
            raise WrongValueError(f"must be {self.allowed}")
        return tuple(self._bot(str(word).strip(), folder) for word in value)

    def _bot(self, word: str, folder: Path) -> str:
        if folded(word) in BOTS:
            return folded(word)
        if not word.startswith("~") and re.search(r"[./\\]", word):
            word = str((folder / word).absolute())
        try:
            find_entrant(word)
        except UserError as error:
            raise WrongValueError(f"must name bots that can play ({error})") from error
        return word


Kind = Number | Switch | Choice | Roster
