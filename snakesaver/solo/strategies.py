"""Which player and which level each game of a series gets."""

from dataclasses import dataclass, replace
from random import Random

from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES
from snakesaver.solo.game import Game, Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.base import Player

# Each value of the `strategy` setting, best first, with a line that describes it.
STRATEGIES = {
    "rotate": "Search, Planner and Cycle take turns",
    "auto": "Search plays, and Cycle takes over after a loss",
    **{name: PLAYERS[name].description for name in reversed(PLAYERS)},
}
ROTATING_PLAYERS = ("search", "planner", "cycle")
# A game takes about factor * cells ** power steps. These are fitted to open boards.
TYPICAL_STEPS = {
    "wall": (6.0, 1.0),
    "random": (8.0, 1.0),
    "greedy": (1.9, 0.97),
    "search": (0.3, 1.85),
    "cycle": (0.19, 1.95),
    "planner": (0.43, 1.655),
}


@dataclass(frozen=True)
class Rotation:
    """A place in a series of games."""

    number: int = 0  # Of the current game, from 0.
    last_player: str = ""  # Of the game before it.
    last_failed: bool = False  # The last game to end was a loop or a crash.

    def player(self, strategy: str, board: Board) -> str:
        """Return the name of the current game's player."""
        if strategy in PLAYERS and can_play(strategy, board):
            return strategy
        if not board.has_even_sides:
            return "search"
        if strategy == "auto":
            return "cycle" if self.last_failed else "search"
        if self.last_failed and self.last_player != "cycle":
            return "cycle"
        turn = self.number % len(ROTATING_PLAYERS)
        if ROTATING_PLAYERS[turn] == self.last_player:
            turn -= 1  # It played out of turn, so the one that it displaced plays now.
        return ROTATING_PLAYERS[turn]

    def after(self, player: str) -> "Rotation":
        """Return the next place, given who played at this one."""
        return replace(self, number=self.number + 1, last_player=player)

    def ended(self, outcome: Outcome) -> "Rotation":
        """Return this place once its game has ended."""
        return replace(self, last_failed=outcome is not Outcome.FILLED)

    def level(self, setting: str) -> str:
        """Return the current game's level. In rotation, every other one is open."""
        if setting != "rotate":
            return setting
        if self.number % 2 == 0:
            return "open"
        return list(FAMILIES)[self.number // 2 % len(FAMILIES)]


def players_of(strategy: str) -> tuple[str, ...]:
    """Return the names of the players that `strategy` chooses among."""
    return {"rotate": ROTATING_PLAYERS, "auto": ("search", "cycle")}.get(strategy, (strategy,))


def can_play(strategy: str, board: Board) -> bool:
    return board.has_even_sides or strategy not in PLAYERS or not PLAYERS[strategy].needs_even_sides


def require_playable(strategy: str, board: Board) -> None:
    """Raise a UserError if `strategy` cannot play on `board`."""
    if not can_play(strategy, board):
        raise UserError(f"{strategy} cannot play on {board}: both sides must be even")


def new_game(
    player: str, board: Board, seed: int, stall_after: int | None = None
) -> tuple[Game, Player]:
    """Return a game and its player, whose random numbers tell it nothing about the food."""
    return Game(board, seed, stall_after), PLAYERS[player](board, Random(f"player {seed}"))


def typical_steps(strategy: str, board: Board) -> int:
    """Return about how many steps a game takes."""
    names = ("search",) if strategy == "auto" else players_of(strategy)
    fits = [TYPICAL_STEPS.get(name, TYPICAL_STEPS["search"]) for name in names]
    return round(sum(factor * float(board.area) ** power for factor, power in fits) / len(fits))
