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
SLICE = 2000


class Move(NamedTuple):
    direction: Direction
    route: Sequence[int]  # What to show, from the next cell on. It may be empty.


class Bot(Protocol):
    """The player of one snake in one game. It may remember its earlier turns."""

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        """Yield the best move so far after each slice, at least once. The last one counts.

        A caller that thinks against a clock gives a huge budget, and stops reading in time.
        """


class Entrant(NamedTuple):
    """A bot as a line-up lists it."""

    name: str
    make: Callable[[], Bot]  # Called for each game. Picklable, so that a worker can be sent it.
    description: str = ""
    searches: bool = False  # Whether it spends its budget, and plays better with more.


def follow(senses: Senses, snake: Snake, route: Sequence[int]) -> Move:
    """Return the move that starts along `route`."""
    return Move(senses.board.direction(snake.body[0], route[0]), route)
