"""One turn of Battlesnake, as a list of stages. Nothing here is random.

seat    a snake's place in the line-up, which it keeps when others die
state   the board with its living snakes, food and hazards, between two turns
hazard  a cell that changes the health of a head that ends a turn on it

Wrapped edges are the board's concern, and the closing zone of royale is in `placing`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from snakesaver.grid.board import Board

FULL_HEALTH = 100
HAZARD_DAMAGE = 14  # Battlesnake's default.


class Snake(NamedTuple):
    seat: int
    body: tuple[int, ...]  # Head first. The last cell repeats while the snake is growing.
    health: int
    mask: int


@dataclass(frozen=True)
class HazardMap:
    """The health that each hazard takes, besides the turn's usual 1. A negative figure heals."""

    damage: Mapping[int, int] = field(hash=False)  # By cell.
    hurting: int  # The mask of the cells whose damage is positive.
    deadly: int  # The mask of those that kill a snake in full health. Maps use them as walls.


NO_HAZARDS = HazardMap({}, 0, 0)


class BoardState(NamedTuple):
    board: Board
    snakes: tuple[Snake, ...]
    food: int  # A mask.
    hazard_map: HazardMap = NO_HAZARDS
    constrictor: bool = False  # Every snake grows, and has full health, after every turn.
    shrinks_in: int = 0  # Turns until royale's zone next closes in; 0 if it never does.

    @property
    def hazards(self) -> int:
        """The mask of the cells that hurt."""
        return self.hazard_map.hurting


class Cause(Enum):
    """Why a snake died. The values are Battlesnake's own words."""

    STARVED = "out-of-health"
    WALL = "wall-collision"
    SELF = "snake-self-collision"
    BODY = "snake-collision"
    HEAD = "head-collision"
    HAZARD = "hazard"


class Death(NamedTuple):
    seat: int
    cause: Cause
    by: int | None  # The rival's seat, for BODY and HEAD.
    body: tuple[int, ...]  # After the fatal move. `Board.xy` cannot place a head beyond a wall.


def new_snake(board: Board, seat: int, body: Iterable[int], health: int = FULL_HEALTH) -> Snake:
    cells = tuple(body)
    return Snake(seat, cells, health, board.mask(cells))


def hazard_map(board: Board, cells: Iterable[int], damage: int = HAZARD_DAMAGE) -> HazardMap:
    """Return the map in which a cell does `damage` for each time that it is listed."""
    totals: dict[int, int] = {}
    for cell in cells:
        totals[cell] = totals.get(cell, 0) + damage
    deadly = [cell for cell, total in totals.items() if not health_after(FULL_HEALTH, total, False)]
    return HazardMap(totals, board.mask(totals) if damage > 0 else 0, board.mask(deadly))


def health_after(health: int, damage: int, eats: bool) -> int:
    """Return a snake's health after a step onto a cell that does `damage`. At 0 it is dead."""
    if eats:
        return FULL_HEALTH
    health -= 1 + damage
    return 0 if health < 0 else FULL_HEALTH if health > FULL_HEALTH else health


def advance(state: BoardState, heads: Sequence[int]) -> tuple[BoardState, list[Death]]:
    """Move each snake's head to its cell in `heads`, all at once. No new food appears."""
    turn = _Resolution(state, heads)
    for stage in CONSTRICTOR_STAGES if state.constrictor else STANDARD_STAGES:
        stage(turn)
    board = state.board
    survivors = [
        Snake(snake.seat, snake.body, snake.health, snake.trunk | board.bit[snake.head])
        for snake in turn.snakes
    ]
    after = BoardState(board, tuple(survivors), turn.food, state.hazard_map, state.constrictor)
    return after, turn.deaths


class _MovingSnake:
    """A snake during a turn. `trunk` is the mask of its body without its new `head`."""

    __slots__ = ("body", "head", "health", "seat", "trunk")

    def __init__(self, snake: Snake, head: int) -> None:
        self.seat, self.body, self.health, self.trunk = snake
        self.head = head


class _Resolution:
    """A turn while its stages work on it. `snakes` are those that are still alive."""

    __slots__ = ("board", "damage", "deaths", "food", "snakes")

    def __init__(self, state: BoardState, heads: Sequence[int]) -> None:
        self.board, self.food, self.damage = state.board, state.food, state.hazard_map.damage
        self.snakes = list(map(_MovingSnake, state.snakes, heads))
        self.deaths: list[Death] = []

    def eliminate(self, snake: _MovingSnake, cause: Cause, by: int | None = None) -> None:
        """Record a death. A loop over `snakes` that has begun still sees the old list."""
        self.deaths.append(Death(snake.seat, cause, by, snake.body))
        self.snakes = [other for other in self.snakes if other is not snake]


def _move(turn: _Resolution) -> None:
    """Add each head and drop each tail."""
    for snake in turn.snakes:
        tail = snake.body[-1]
        snake.body = body = (snake.head, *snake.body[:-1])
        if len(body) == 1 or body[-1] != tail:
            snake.trunk ^= turn.board.bit[tail]


def _feed_or_starve(turn: _Resolution) -> None:
    """Settle each snake's health, hazards included. One that eats has its last segment doubled."""
    food, bit = turn.food, turn.board.bit
    for snake in turn.snakes:
        meal = food & bit[snake.head]
        snake.health = health_after(snake.health, turn.damage.get(snake.head, 0), meal != 0)
        if meal:
            snake.body += snake.body[-1:]
            turn.food &= ~meal


def _eliminate_starved_and_strayed(turn: _Resolution) -> None:
    """Remove the snakes that are out of health or off the board, so that they block nobody."""
    board = turn.board
    for snake in turn.snakes:
        if not snake.health:
            turn.eliminate(snake, Cause.HAZARD if snake.head in turn.damage else Cause.STARVED)
        elif not board.everywhere & board.bit[snake.head]:
            turn.eliminate(snake, Cause.WALL)


def _eliminate_collided(turn: _Resolution) -> None:
    """Remove the snakes that hit something. These still block each other."""
    snakes = turn.snakes
    for snake in snakes:
        if collision := _collision(snake, turn.board.bit[snake.head], snakes):
            turn.eliminate(snake, *collision)


def _collision(
    snake: _MovingSnake, head_mask: int, snakes: Sequence[_MovingSnake]
) -> tuple[Cause, int | None] | None:
    """Return how `snake` collides, and with which seat. Only a longer head survives a meeting."""
    if head_mask & snake.trunk:
        return Cause.SELF, None
    victor = None
    for rival in snakes:
        if head_mask & rival.trunk:
            return Cause.BODY, rival.seat
        meets = rival.head == snake.head and rival is not snake
        if meets and len(rival.body) >= len((victor or snake).body):
            victor = rival
    return (Cause.HEAD, victor.seat) if victor else None


def _grow_always(turn: _Resolution) -> None:
    """Clear the food, restore every snake's health and hold its tail still."""
    turn.food = 0
    for snake in turn.snakes:
        snake.health = FULL_HEALTH
        if len(snake.body) == 1 or snake.body[-1] != snake.body[-2]:
            snake.body += snake.body[-1:]


STANDARD_STAGES: tuple[Callable[[_Resolution], None], ...] = (
    _move,
    _feed_or_starve,
    _eliminate_starved_and_strayed,
    _eliminate_collided,
)
CONSTRICTOR_STAGES = (*STANDARD_STAGES, _grow_always)
