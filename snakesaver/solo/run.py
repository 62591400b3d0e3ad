"""A run of games: who plays the next one, and the tally so far."""

from dataclasses import dataclass
from random import Random

from snakesaver.grid.board import Board
from snakesaver.solo.game import Game, Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.base import Player

STRATEGIES = ("auto", *PLAYERS)
STRATEGY_ALIASES = {"hamiltonian": "cycle"}


@dataclass
class Run:
    strategy: str
    games: int = 0
    wins: int = 0
    just_failed: bool = False

    @property
    def next_player(self) -> str:
        if self.strategy != "auto":
            return self.strategy
        return "cycle" if self.just_failed else "search"

    def count(self, outcome: Outcome) -> None:
        self.just_failed = outcome is not Outcome.FILLED
        self.games += 1
        self.wins += not self.just_failed


def new_game(
    player: str, board: Board, seed: int, stall_after: int | None = None
) -> tuple[Game, Player]:
    """The player's dice are its own, so that they tell it nothing about the food."""
    return Game(board, seed, stall_after), PLAYERS[player](board, Random(f"player {seed}"))
