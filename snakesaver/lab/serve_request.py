"""Read the requests of Battlesnake's v1 API, where y grows upwards. Unused fields are ignored."""

import json
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from snakesaver.arena.rules import FULL_HEALTH, BoardState, Snake, new_snake
from snakesaver.grid.board import MAX_CELLS, Board

Kind = TypeVar("Kind")

DEFAULT_TIMEOUT_MS = 500
LONGEST_TIMEOUT_MS = 10_000  # A longer one is accepted, but not used up.
MOST_SNAKES = 32
MOST_STACKED = 100
KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


class RequestError(Exception):
    """The message names the cause, and goes back to the client."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class Seat(NamedTuple):
    """One of our snakes in one game. A server may play several in the same game."""

    game_id: str
    snake_id: str


class Question(NamedTuple):
    seat: Seat
    position: BoardState
    snake: Snake
    timeout: float  # Seconds.


def read_end(body: bytes) -> Seat:
    """By now our snake may be dead and partly off the board, so the snakes are not looked at."""
    request = _decode(body)
    _board(request)
    return _seat(request)


def read_question(body: bytes) -> Question:
    request = _decode(body)
    board, seat = _board(request), _seat(request)
    game = _field(request, "game", dict, {})
    timeout_ms = _field(game, "game.timeout", int, DEFAULT_TIMEOUT_MS)
    if timeout_ms < 0:
        raise RequestError("game.timeout must not be negative")
    ruleset = _field(_field(game, "game.ruleset", dict, {}), "game.ruleset.name", str, "")
    snakes = _snakes(board, _field(request["board"], "board.snakes", list), ruleset)
    if seat.snake_id not in snakes:
        raise RequestError("you.id is not among board.snakes")
    food = _cells(board, _field(request["board"], "board.food", list, []), "board.food")
    position = BoardState(board, tuple(snakes.values()), board.mask(food))
    timeout = min(timeout_ms, LONGEST_TIMEOUT_MS) / 1000
    return Question(seat, position, snakes[seat.snake_id], timeout)


def _decode(body: bytes) -> Any:
    try:
        request = json.loads(body)
    except RecursionError as error:
        raise RequestError("malformed JSON: nested too deeply") from error
    except ValueError as error:
        raise RequestError(f"malformed JSON: {error}") from error
    if not isinstance(request, dict):
        raise RequestError("the request must be a JSON object")
    return request


def _field(parent: object, path: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    """The value that ends the dotted `path`. Go writes null for an empty list."""
    above, _, key = path.rpartition(".")
    if not isinstance(parent, dict):
        raise RequestError(f"{above} must be an object")
    value = default if parent.get(key) is None else parent[key]
    if value is None:
        raise RequestError(f"{path} is missing")
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RequestError(f"{path} must be {KINDS[kind]}")
    return value


def _seat(request: Any) -> Seat:
    game, you = _field(request, "game", dict, {}), _field(request, "you", dict)
    return Seat(_field(game, "game.id", str, ""), _field(you, "you.id", str))


_cached_board = lru_cache(maxsize=8)(Board)


def _board(request: Any) -> Board:
    fields = _field(request, "board", dict)
    width, height = _field(fields, "board.width", int), _field(fields, "board.height", int)
    if min(width, height) < 1 or width == height == 1:
        raise RequestError("impossible board: board.width and board.height leave no room to move")
    if width * height > MAX_CELLS:
        raise RequestError(f"the board is larger than the limit of {MAX_CELLS} cells")
    return _cached_board(width, height)


def _cells(board: Board, points: list[Any], path: str) -> list[int]:
    if len(points) > board.area + MOST_STACKED:
        raise RequestError(f"impossible board: {path} has more cells than a {board} board")
    cells = []
    for index, point in enumerate(points):
        x, y = (_field(point, f"{path}[{index}].{axis}", int) for axis in "xy")
        if not (0 <= x < board.width and 0 <= y < board.height):
            raise RequestError(f"impossible board: {path}[{index}] is off the {board} board")
        cells.append(board.cell(x, board.height - 1 - y))
    return cells


def _snakes(board: Board, entries: list[Any], ruleset: str) -> dict[str, Snake]:
    if len(entries) > MOST_SNAKES:
        raise RequestError(f"board.snakes has more than the limit of {MOST_SNAKES} snakes")
    snakes: dict[str, Snake] = {}
    filled = 0
    for index, entry in enumerate(entries):
        path = f"board.snakes[{index}]"
        name, health = _field(entry, f"{path}.id", str), _field(entry, f"{path}.health", int)
        body = _cells(board, _field(entry, f"{path}.body", list), f"{path}.body")
        snake = new_snake(board, index, body, health)
        fault = _fault(board, snake, wraps="wrapped" in ruleset)
        if name in snakes:
            fault = "has another snake's id"
        elif snake.mask & filled and ruleset != "squad":  # Team mates may cross.
            fault = "overlaps another snake"
        if fault:
            raise RequestError(f"impossible board: {path} {fault}")
        snakes[name] = snake
        filled |= snake.mask
    return snakes


def _fault(board: Board, snake: Snake, wraps: bool) -> str | None:
    if not 0 <= snake.health <= FULL_HEALTH:
        return f"has health outside 0 to {FULL_HEALTH}"
    if not snake.body:
        return "has no body"
    distinct = snake.mask.bit_count()
    if len(set(snake.body[distinct - 1 :])) > 1 or len(set(snake.body[:distinct])) < distinct:
        return "crosses itself"
    steps = {(0, 1), (1, 0)}
    if wraps:
        steps |= {(0, board.height - 1), (board.width - 1, 0)}
    for (x, y), (next_x, next_y) in pairwise(map(board.xy, snake.body[:distinct])):
        if (abs(x - next_x), abs(y - next_y)) not in steps:
            return "has a gap in its body"
    return None
