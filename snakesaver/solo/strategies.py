"""Which player and which level each game of a series gets."""

import math
from dataclasses import dataclass, replace
from random import Random

from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES
from snakesaver.solo.game import Game, Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.base import Player

Picked = str | tuple[str, ...]  # One value of a setting, or several favourites.

# Each value of the `strategy` setting, best first, with a line that describes it.
STRATEGIES = {
    "rotate": "Planner, Search and Cycle take turns",
    "auto": "Search plays, and Cycle takes over after a loss",
    **{name: PLAYERS[name].description for name in reversed(PLAYERS)},
}
ROTATING_PLAYERS = ("planner", "search", "cycle")
# A game takes about factor * cells ** power * (the share that is floor) ** floor_power steps.
# `python -m tests.benchmarks.programme fit` prints these.
TYPICAL_STEPS = {
    "wall": (6.000, 1.000, 0.75),
    "random": (5.424, 1.070, 0.80),
    "greedy": (4.488, 0.804, 0.00),
    "search": (0.089, 2.074, 1.50),
    "cycle": (0.236, 1.907, 1.71),
    "planner": (0.473, 1.633, 0.59),
}
REMEMBERED = 32  # Games.


@dataclass(frozen=True)
class Rotation:
    """A place in a series of games."""

    number: int = 0  # Of the current game, from 0.
    last_player: str = ""  # Of the game before it.
    last_failed: bool = False  # The last game to end was a loop or a crash.
    last_levels: tuple[str, ...] = ()  # The latest last.
    last_sizes: tuple[str, ...] = ()  # Of the last two boards, such as "14x8".
    offset: int = 0  # Where in each list it starts, so that monitors differ.

    @property
    def lacks_walls(self) -> bool:
        return self.last_levels[-2:] == ("open", "open")

    def repeats(self, board: Board) -> bool:
        """Return whether `board` would be the third of its size in a row."""
        return self.last_sizes == (str(board), str(board))

    def player(self, strategy: Picked, board: Board) -> str:
        """Return the name of the current game's player."""
        if strategy == "auto":
            return "cycle" if self.last_failed and board.has_even_sides else "search"
        names = [name for name in players_of(strategy) if can_play(name, board)] or ["search"]
        turn = names.index(self.last_player) + 1 if self.last_player in names else self.offset
        return names[turn % len(names)]

    def levels(self, setting: Picked) -> list[str]:
        """Return the levels that the current game may have, the longest unseen first."""
        if setting == "rotate":
            # One game in three is open, and it falls to each of three players in turn.
            is_open = (self.number + self.number // 3) % 3 == 0
            if is_open and self.last_levels[-1:] != ("open",):
                return ["open"]
            setting = tuple(FAMILIES)
        names = [setting] if isinstance(setting, str) else list(setting)
        start = self.offset % len(names)
        last_seen = {level: when for when, level in enumerate(self.last_levels)}
        return sorted(names[start:] + names[:start], key=lambda name: last_seen.get(name, -1))

    def after(self, player: str, level: str, board: Board) -> "Rotation":
        """Return the next place, given what was played at this one."""
        return replace(
            self,
            number=self.number + 1,
            last_player=player,
            last_levels=(*self.last_levels, level)[-REMEMBERED:],
            last_sizes=(*self.last_sizes[-1:], str(board)),
        )

    def ended(self, outcome: Outcome) -> "Rotation":
        """Return this place once its game has ended."""
        return replace(self, last_failed=outcome is not Outcome.FILLED)


def players_of(strategy: Picked) -> tuple[str, ...]:
    """Return the names of the players that `strategy` chooses among."""
    if not isinstance(strategy, str):
        return strategy
    return {"rotate": ROTATING_PLAYERS, "auto": ("search", "cycle")}.get(strategy, (strategy,))


def can_play(strategy: Picked, board: Board) -> bool:
    """Return whether every player that `strategy` names outright can play on `board`."""
    names = (strategy,) if isinstance(strategy, str) else strategy
    fussy = any(PLAYERS[name].needs_even_sides for name in names if name in PLAYERS)
    return board.has_even_sides or not fussy


def require_playable(strategy: str, board: Board) -> None:
    """Raise a UserError if `strategy` cannot play on `board`."""
    if not can_play(strategy, board):
        raise UserError(f"{strategy} cannot play on {board}: both sides must be even")


def new_game(
    player: str, board: Board, seed: int, stall_after: int | None = None
) -> tuple[Game, Player]:
    """Return a game and its player, whose random numbers tell it nothing about the food."""
    return Game(board, seed, stall_after), PLAYERS[player](board, Random(f"player {seed}"))


def typical_steps(player: str, board: Board) -> int:
    """Return about how many steps a game takes."""
    factor, power, floor_power = TYPICAL_STEPS.get(player, TYPICAL_STEPS["search"])
    cells = board.width * board.height
    return round(factor * math.pow(cells, power) * math.pow(board.area / cells, floor_power))
