"""The choices on screen, which may not be saved yet, and the words that describe them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import pygame

from snakesaver.arena.bots import is_address
from snakesaver.arena.genomes.file import saved_champions
from snakesaver.form.estimates import game_length
from snakesaver.settings import options
from snakesaver.settings.kinds import Choice, Favourites, Roster, Sign, WrongValueError
from snakesaver.settings.options import ROTATE
from snakesaver.settings.sign import is_picture
from snakesaver.settings.table import SCENES, TABLE, THEME, Group, Setting, Settings
from snakesaver.view.forecast import level_fits
from snakesaver.view.sign import sign_problem

LABELS = {"lcd": "LCD", "12h": "12-hour", "24h": "24-hour"}  # Other names are capitalised.
WEAK_PLAYERS = ("greedy", "random", "wall")


class Option(NamedTuple):
    """One of the things to pick from."""

    value: Any
    label: str
    description: str = ""


class Draft:
    """`settings` are on screen, and `stored` were in the file when it was last read or written."""

    def __init__(
        self, settings: Settings, stored: Settings, folder: Path, screen: tuple[int, int]
    ) -> None:
        self.settings, self.stored, self.folder, self.screen = settings, stored, folder, screen
        self._unedited = settings  # Differs from `stored` where a flag was given.
        self._restored: Collection[str] = ()
        self._numbers: dict[str, int] = {}  # The last of each, for when a word stands in its place.
        self._typed: dict[str, tuple[str, Any]] = {}  # A field's text, and the value that it gave.
        self._options = {name: self._list_options(setting) for name, setting in TABLE.items()}

    def follow_file(self, stored: Settings) -> None:
        """Take in what was changed in the file, except where the window has a change of its own."""
        before, ours = vars(self.stored), self.changes
        theirs = {
            name: value
            for name, value in vars(stored).items()
            if value != before[name] and name not in ours
        }
        self.stored = stored
        self.settings = replace(self.settings, **theirs)
        self._unedited = replace(self._unedited, **theirs)
        # A theme may have been written, or a champion bred, meanwhile.
        for name, setting in TABLE.items():
            listed = {each.value: each for each in self._list_options(setting)}
            gone = [each for each in self._options[name] if each.value not in listed]
            self._options[name] = [*listed.values(), *gone]

    def value(self, name: str) -> Any:
        return getattr(self.settings, name)

    def choose(self, name: str, value: Any) -> None:
        if isinstance(before := self.value(name), int):
            self._numbers[name] = before
        self.settings = replace(self.settings, **{name: value})

    def number(self, name: str) -> int:
        """Return a setting's number, or the one to offer while it is left to the saver."""
        value = self.value(name)
        if isinstance(value, int):
            return value
        return self._numbers.get(name) or int(getattr(self.settings, f"fixed_{name}"))

    def typed(self, name: str) -> str:
        """Return a field's text, with any spaces or relative path that its value has lost."""
        text, value = self._typed.get(name, ("", None))
        return text if value == self.value(name) else str(self.value(name))

    def type_in(self, name: str, text: str) -> None:
        value: Any = text
        with suppress(WrongValueError):  # It may be half typed, and `problem` says what is wrong.
            value = TABLE[name].kind.parse(text, self.folder)
        self._typed[name] = text, value
        self.choose(name, value)

    def restore_defaults(self, in_file: Collection[str]) -> None:
        """Save will remove the settings `in_file`, even any that pin today's default."""
        self.settings, self._restored = Settings(), in_file

    @property
    def edited(self) -> bool:
        """Whether closing now would lose something that was done in the window."""
        return self.settings != self._unedited

    @property
    def changes(self) -> dict[str, object]:
        """What Save must write. The rest is left to the file, which may have changed meanwhile."""
        stored = vars(self.stored)
        return {
            name: value
            for name, value in vars(self.settings).items()
            if value != stored[name] or name in self._restored
        }

    def mark_saved(self) -> None:
        self.stored = self._unedited = self.settings
        self._restored = ()

    @property
    def scenes(self) -> tuple[str, ...]:
        scene = self.settings.scene
        return tuple(SCENES) if scene == ROTATE else options.favourites(scene)

    def settings_in(self, group: Group) -> list[Setting]:
        """Return the group's settings that apply to the chosen scenes."""
        return [
            setting
            for setting in TABLE.values()
            if setting.group is group and setting.scene in (None, *self.scenes)
        ]

    def options(self, name: str) -> list[Option]:
        """Return what a setting can be, including any file or address that it named at first."""
        return self._options[name]

    def _list_options(self, setting: Setting) -> list[Option]:
        kind, value = setting.kind, self.value(setting.name)
        if isinstance(kind, Roster):
            named, elsewhere = options.bots(), [*map(str, saved_champions()), *value]
        elif kind is THEME:
            named, elsewhere = options.themes(self.folder), []
        elif isinstance(kind, Favourites):
            named, elsewhere = kind.choice.listing(), list(options.favourites(value))
        elif isinstance(kind, Choice):
            named, elsewhere = kind.listing(), [value]
        else:
            return []
        listed = [Option(name, _label(name), about) for name, about in named.items()]
        if setting.name == "strategy":
            listed = _with_weak_players_last(listed)
        return listed + [_elsewhere(word) for word in dict.fromkeys(elsewhere) if word not in named]

    def seats_allowed(self, name: str, bot: str) -> tuple[int, int]:
        """Return the fewest and the most seats that one bot may have, given the others."""
        (fewest, most), bots = Roster().limits, self.value(name)
        others = len(bots) - bots.count(bot)
        return max(0, fewest - others), most - others

    def set_seats(self, name: str, bot: str, seats: int) -> None:
        """Enter a bot that many times, as far as the limits allow. The others keep their order."""
        fewest, most = self.seats_allowed(name, bot)
        seats, bots = min(max(seats, fewest), most), list(self.value(name))
        bots += [bot] * (seats - bots.count(bot))
        while bots.count(bot) > seats:
            del bots[max(place for place, each in enumerate(bots) if each == bot)]
        self.choose(name, tuple(bots))

    def game_length(self) -> str:
        return game_length(self.settings, self.scenes, self.screen)

    def problem(self, name: str) -> str:
        """Return why a setting's value will not be seen, if it will not."""
        if name == "sign":
            return problem_with_sign(self.settings.sign, self.folder)
        if name == "level":
            levels = options.favourites(self.settings.level)
            lost = [each for each in levels if not level_fits(each, self.settings, self.screen)]
            names = " or ".join(each.label for each in self.options(name) if each.value in lost)
            return names and f"This grid has no room for {names}. Choose a larger size, or Rotate."
        return ""

    def problem_with_picture(self, path: str) -> str:
        if not is_picture(path):
            return f"{PurePath(path).name} is not a PNG, JPEG or SVG picture."
        return problem_with_sign(path, self.folder)


def problem_with_sign(words: str, folder: Path) -> str:
    """Return why these words, or the picture that they name, cannot be drawn, if they cannot."""
    pygame.font.init()
    try:
        return sign_problem(Sign().parse(words, folder)) or ""
    except WrongValueError as error:
        return f"The sign {error}."


def _with_weak_players_last(players: list[Option]) -> list[Option]:
    weak = [
        Option(name, f"{label}, only for comparison", about)
        for name, label, about in players
        if name in WEAK_PLAYERS
    ]
    return [each for each in players if each.value not in WEAK_PLAYERS] + weak


def _label(name: str) -> str:
    return LABELS.get(name, name[:1].upper() + name[1:])


def _elsewhere(word: str) -> Option:
    """Return the option for a file or an address."""
    if is_address(word):
        return Option(word, word.partition("://")[2], "A snake that plays over the network")
    return Option(word, PurePath(word).stem, f"Your own, from {PurePath(word).name}")
