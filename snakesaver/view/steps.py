"""What a scene tells the picture: the steps of a game, as plain data."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

Facts = TypeVar("Facts")


class SnakeStep(NamedTuple):
    seat: int
    direction: int
    tail_moves: bool
    route: Sequence[int] = ()  # From the cell about to be entered.
    stalling: bool = False
    body: Sequence[int] = ()  # Head first. It is given with a snake's first step only.


class Casualty(NamedTuple):
    seat: int
    caption: str


class Result(Enum):
    FILLED = auto()
    WON = auto()
    CRASHED = auto()
    UNDECIDED = auto()


class Step(NamedTuple, Generic[Facts]):
    snakes: Sequence[SnakeStep]
    food: Sequence[int]
    facts: Facts  # Whatever the scene needs to write its HUD.
    result: Result | None = None  # In the last step, which stops half way.
    hazards: int = 0  # A mask.
    casualties: Sequence[Casualty] = ()  # The snakes that do not survive this step.
