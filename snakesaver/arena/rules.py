"""One turn of Battlesnake's standard rules. Nothing here is random, and nothing is mutated.

seat      a snake's place in the line-up, which it keeps when others die
position  the living snakes and the food, between two turns
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from snakesaver.grid.board import Board

FULL_HEALTH = 100


class Snake(NamedTuple):
    seat: int
    body: tuple[int, ...]  # Head first. The last cell repeats while the snake is growing.
    health: int
    mask: int


class BoardState(NamedTuple):
    board: Board
    snakes: tuple[Snake, ...]
    food: int  # A mask.


class Cause(Enum):
    """The values are Battlesnake's own words."""

    STARVED = "out-of-health"
    WALL = "wall-collision"
    SELF = "snake-self-collision"
    BODY = "snake-collision"
    HEAD = "head-collision"


class Death(NamedTuple):
    seat: int
    cause: Cause
    by: int | None  # The rival's seat, for BODY and HEAD.
    body: tuple[int, ...]  # After the fatal move.

    @property
    def cell(self) -> int:
        """Where the head ended. Beyond a wall, `Board.xy` cannot place it: step from `body[1]`."""
        return self.body[0]


def new_snake(board: Board, seat: int, body: Iterable[int], health: int = FULL_HEALTH) -> Snake:
    cells = tuple(body)
    return Snake(seat, cells, health, board.mask(cells))


def advance(position: BoardState, heads: Sequence[int]) -> tuple[BoardState, list[Death]]:
    """Move each snake's head to its cell in `heads`, all at once. No new food appears."""
    board, snakes, food = position
    bit = board.bit
    deaths, moved = [], []
    eaten = 0
    for (seat, body, health, mask), head in zip(snakes, heads, strict=True):
        tail = body[-1]
        body = (head, *body[:-1])
        if len(body) == 1 or body[-1] != tail:
            mask ^= bit[tail]
        health -= 1
        if food & bit[head]:
            eaten |= bit[head]
            body, health = (*body, body[-1]), FULL_HEALTH
        if health <= 0:
            deaths.append(Death(seat, Cause.STARVED, None, body))
        elif not board.everywhere & bit[head]:
            deaths.append(Death(seat, Cause.WALL, None, body))
        else:
            moved.append((seat, body, health, mask))
    survivors = []
    for seat, body, health, trunk in moved:
        if death := _collision(seat, body, bit[body[0]], trunk, moved):
            deaths.append(death)
        else:
            survivors.append(Snake(seat, body, health, trunk | bit[body[0]]))
    return BoardState(board, tuple(survivors), food ^ eaten), deaths


def _collision(
    seat: int,
    body: tuple[int, ...],
    head: int,
    trunk: int,
    moved: Sequence[tuple[int, tuple[int, ...], int, int]],
) -> Death | None:
    """`trunk` is the mask of a body without its new head."""
    if head & trunk:
        return Death(seat, Cause.SELF, None, body)
    victor, longest = None, len(body)
    for rival, rival_body, _, rival_trunk in moved:
        if head & rival_trunk:
            return Death(seat, Cause.BODY, rival, body)
        if rival_body[0] == body[0] and rival != seat and len(rival_body) >= longest:
            victor, longest = rival, len(rival_body)
    return None if victor is None else Death(seat, Cause.HEAD, victor, body)
