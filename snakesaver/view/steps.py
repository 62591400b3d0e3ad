"""What a scene tells the picture: the steps of a game, as plain data."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from snakesaver.grid.thoughts import Why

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


class Banner(NamedTuple):
    """Words over the board, as a match opens or ends."""

    title: str
    body: str
    seconds: float
    seat: int | None = None  # The winner's.
    tags: Sequence[tuple[int, str]] = ()  # Seats, each with a name to show at its head.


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
    banner: Banner | None = None
    hold: float = 0  # Seconds for which the snakes wait before they take this step.
    why: Why | None = None  # None if the players never report their thinking.
