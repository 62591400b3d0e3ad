"""What a player is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board, Direction
from snakesaver.grid.thoughts import Why
from snakesaver.solo.game import Position


class Decision(NamedTuple):
    direction: Direction
    mode: str  # What the snake is doing, in a viewer's words.
    route: Sequence[int]  # From the cell about to be entered. Not to be changed afterwards.
    stalling: bool = False  # The route plays for time instead of leading to the food.


class Player(ABC):
    """One game's player."""

    description = ""  # One line, for someone who is choosing a strategy.
    needs_even_sides = False
    track: Sequence[int] = ()  # A closed loop of cells to trace underneath the game.

    def __init__(self, board: Board, rng: Random) -> None:
        self.board, self.rng = board, rng
        self.plan: list[int] = []  # The rest of a route to the food that it has settled on.

    @abstractmethod
    def decide(self, position: Position) -> Decision | None:
        """Return the next move, which is always played, or None for "still thinking, ask again".

        A call should take under a millisecond, so that thinking can be spread over frames.
        """

    def why(self, position: Position, decision: Decision) -> Why | None:
        """Return the reason for the latest decision, or None if this player never gives one.

        The game will have moved on by the time that the result is called.
        """
        return None

    def can_resume(self, position: Position, plan: list[int]) -> bool:
        """Return whether it can carry on from a legal position and plan that were saved."""
        return True

    def along(
        self, position: Position, route: Sequence[int], mode: str, stalling: bool = False
    ) -> Decision:
        """Return the decision to take the first step of `route`."""
        return Decision(self.board.direction(position.body[0], route[0]), mode, route, stalling)

    def follow_plan(self, position: Position, mode: str) -> Decision:
        """Return the decision to take the first step of `plan`, and keep the rest."""
        route, self.plan = self.plan, self.plan[1:]
        return self.along(position, route, mode)


def snapshot(position: Position) -> Position:
    """Return a copy that stays as it is while the game goes on."""
    return replace(position, body=position.body.copy())
