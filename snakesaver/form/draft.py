"""The choices on screen, which may not be saved yet, and the words that describe them."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from snakesaver.arena.bots import is_address
from snakesaver.arena.exhibition import typical_seconds
from snakesaver.arena.genomes.file import saved_champions
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, fit_board
from snakesaver.grid.levels import level_board
from snakesaver.settings import options
from snakesaver.settings.kinds import Choice, Favourites, Roster
from snakesaver.settings.options import ROTATE
from snakesaver.settings.table import TABLE, THEME, Group, Setting, Settings
from snakesaver.solo.strategies import ROTATING_PLAYERS, players_of, typical_steps
from snakesaver.view.scenes.arena import ArenaScene
from snakesaver.wording import counted

LABELS = {"lcd": "LCD", "12h": "12-hour", "24h": "24-hour"}  # Other names are capitalised.
HALF_GROWN = 50  # Percent of the board.
LONGEST_HEAD_START = 400  # Cells. Growing a longer snake would keep a preview empty for too long.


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
        self._options |= {name: self._list_options(TABLE[name]) for name in theirs}

    def value(self, name: str) -> Any:
        return getattr(self.settings, name)

    def choose(self, name: str, value: Any) -> None:
        self.settings = replace(self.settings, **{name: value})

    def restore_defaults(self) -> None:
        self.settings = Settings()

    @property
    def edited(self) -> bool:
        """Whether closing now would lose something that was done in the window."""
        return self.settings != self._unedited

    @property
    def changes(self) -> dict[str, object]:
        """What Save must write. The rest is left to the file, which may have changed meanwhile."""
        stored = vars(self.stored)
        return {name: value for name, value in vars(self.settings).items() if value != stored[name]}

    def mark_saved(self) -> None:
        self.stored = self._unedited = self.settings

    def settings_in(self, group: Group) -> list[Setting]:
        """Return the group's settings that apply to the chosen scene."""
        scene = self.settings.scene
        return [
            setting
            for setting in TABLE.values()
            if setting.group is group and (scene == ROTATE or setting.scene in (None, scene))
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
        """Return how long a game will last in the solo scene and the arena, if they are shown."""
        settings, sentences = self.settings, []
        if settings.scene in ("solo", ROTATE):
            board = _typical_board(self.screen, settings.fixed_grid_size, settings.level)
            seconds = typical_steps(settings.strategy, board) / settings.fixed_speed
            sentences.append(_lasting("A solo game", seconds, board))
        if settings.scene in ("arena", ROTATE):
            board = fit_board(self.screen, max(settings.fixed_grid_size, ArenaScene.smallest_grid))
            seconds = typical_seconds(settings.rules, board, settings.fixed_speed)
            sentences.append(_lasting("A match of four", seconds, board))
        return " ".join(sentences)


def head_start(settings: Settings, screen: tuple[int, int]) -> float:
    """Return how full the board is when a preview's solo game begins, in percent."""
    if not set(players_of(settings.strategy)) <= set(ROTATING_PLAYERS):
        return 0  # A weak player is dead long before it is half grown.
    area = _typical_board(screen, settings.fixed_grid_size, settings.level).area
    return min(HALF_GROWN, 100 * LONGEST_HEAD_START / area)


@lru_cache(1)
def _typical_board(screen: tuple[int, int], grid_size: int, level: str) -> Board:
    board = fit_board(screen, grid_size)
    with suppress(UserError):  # A level file may have gone since the window opened.
        return board if level == ROTATE else level_board(level, board, seed=0)
    return board


def _lasting(game: str, seconds: float, board: Board) -> str:
    return f"{game} lasts about {_rounded_time(seconds)}, on {board.width} by {board.height} cells."


def _rounded_time(seconds: float) -> str:
    """Return a length of time as a round number of the unit that suits it."""
    for unit, length, fewest in (("day", 86400, 2), ("hour", 3600, 2), ("minute", 60, 1)):
        if seconds >= length * fewest:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


def _label(name: str) -> str:
    return LABELS.get(name, name[:1].upper() + name[1:])


def _elsewhere(word: str) -> Option:
    """Return the option for a file or an address."""
    if is_address(word):
        return Option(word, word.partition("://")[2], "A snake that plays over the network")
    return Option(word, PurePath(word).stem, f"Your own, from {PurePath(word).name}")
