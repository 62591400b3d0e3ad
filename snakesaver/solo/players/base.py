"""What a player is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board, Direction
from snakesaver.solo.game import Position


class Decision(NamedTuple):
    direction: Direction
    mode: str  # A few words for the HUD.
    route: Sequence[int]  # From the cell about to be entered. Not to be changed afterwards.
    stalling: bool = False  # The route plays for time instead of leading to the food.


class Player(ABC):
    """One game's player."""

    track: Sequence[int] = ()  # A closed loop of cells to trace underneath the game.

    def __init__(self, board: Board, rng: Random) -> None:
        self.board, self.rng = board, rng

    @abstractmethod
    def decide(self, position: Position) -> Decision | None:
        """The next move, which is always played, or None for "still thinking, ask again".

        A call should take under a millisecond, so that thinking can be spread over frames.
        """

    def along(
        self, position: Position, route: Sequence[int], mode: str, stalling: bool = False
    ) -> Decision:
        """The decision to take the first step of `route`."""
        return Decision(self.board.direction(position.body[-1], route[0]), mode, route, stalling)
