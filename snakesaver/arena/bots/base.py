"""What a bot is.

unit   the measure of thinking: about one layer of a flood on a small board
slice  the work that a bot does between two answers, short enough to fit between two frames
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Direction

DEFAULT_BUDGET = 8000  # Units for one move.
SCREEN_BUDGET = 14000  # For one turn on screen, to be shared by the bots that look ahead.
SLICE = 2000


class Move(NamedTuple):
    direction: Direction
    route: Sequence[int]  # What to show, from the next cell on.


class Bot(Protocol):
    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        """Yield the best decision so far after each slice, at least once. The last one counts."""


class Entrant(NamedTuple):
    name: str
    make: Callable[[], Bot]  # Picklable, so that it can be sent to a worker.


def follow(senses: Senses, snake: Snake, route: Sequence[int]) -> Move:
    return Move(senses.board.direction(snake.body[0], route[0]), route)
