"""Read the requests of Battlesnake's v1 API, where y grows upwards. Unused fields are ignored.

A request that cannot be used raises DamagedError, whose text goes back to the client.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from snakesaver.arena.remote.api import DEFAULT_TIMEOUT_MS
from snakesaver.arena.rules import (
    FULL_HEALTH,
    HAZARD_DAMAGE,
    BoardState,
    HazardMap,
    Snake,
    hazard_map,
    new_snake,
)
from snakesaver.documents import DamagedError, field, parse
from snakesaver.grid.board import MAX_CELLS, Board

LONGEST_TIMEOUT_MS = 10_000  # A longer one is accepted, but not used up.
LONGEST_SHRINK_TURNS = 10_000
MOST_SNAKES = 32
MOST_STACKED = 100


class SnakeKey(NamedTuple):
    """One of our snakes in one game. A server may play several in the same game."""

    game_id: str
    snake_id: str


class MoveRequest(NamedTuple):
    key: SnakeKey
    state: BoardState
    snake: Snake
    timeout: float  # Seconds.
    latency: float  # Seconds that the engine says our last answer took; 0 if it does not say.


def read_end(body: bytes) -> SnakeKey:
    """Return whose game has ended. The snakes are not read, as a dead one may be off the board."""
    request = _decode(body)
    _board(request, wrapped=False)
    return _key(request)


def read_move(body: bytes) -> MoveRequest:
    """Return the contents of a request to /start or /move."""
    request = _decode(body)
    game = field(request, "game", dict, {})
    ruleset = field(game, "game.ruleset", dict, {})
    mode = field(ruleset, "game.ruleset.name", str, "")
    board, key = _board(request, wrapped="wrapped" in mode), _key(request)
    timeout_ms = field(game, "game.timeout", int, DEFAULT_TIMEOUT_MS)
    if timeout_ms < 0:
        raise DamagedError('"game.timeout" must not be negative')
    contents = request["board"]
    snakes = _snakes(board, field(contents, "board.snakes", list), may_overlap=mode == "squad")
    if key.snake_id not in snakes:
        raise DamagedError('"you.id" is not among "board.snakes"')
    food = board.mask(_cells(board, field(contents, "board.food", list, []), "board.food"))
    hazards = _hazards(board, contents, ruleset)
    shrinks_in = _shrinks_in(request, ruleset) if "royale" in (mode, game.get("map")) else 0
    constrictor = "constrictor" in mode
    state = BoardState(board, tuple(snakes.values()), food, hazards, constrictor, shrinks_in)
    timeout = min(timeout_ms, LONGEST_TIMEOUT_MS) / 1000
    return MoveRequest(key, state, snakes[key.snake_id], timeout, _latency(request["you"]))


def _decode(body: bytes) -> dict[str, Any]:
    try:
        request = parse(body.decode("utf-8-sig", errors="replace"))
    except DamagedError as error:
        raise DamagedError(f"malformed JSON: {error}") from error
    if not isinstance(request, dict):
        raise DamagedError("the request must be a JSON object")
    return request


def _key(request: dict[str, Any]) -> SnakeKey:
    game, you = field(request, "game", dict, {}), field(request, "you", dict)
    return SnakeKey(field(game, "game.id", str, ""), field(you, "you.id", str))


def _latency(you: dict[str, Any]) -> float:
    """Return the latency in seconds. It is only advice, so an odd one never costs a move."""
    milliseconds = str(you.get("latency"))
    return float(milliseconds) / 1000 if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", milliseconds) else 0


def _shrinks_in(request: dict[str, Any], ruleset: dict[str, Any]) -> int:
    """Return the turns until royale's zone closes in. Like the latency, this is only advice."""
    match ruleset, request:
        case {"settings": {"royale": {"shrinkEveryNTurns": int(every)}}}, {"turn": int(turn)}:
            return every - turn % every if 0 < every <= LONGEST_SHRINK_TURNS else 0
    return 0


_cached_board = lru_cache(maxsize=8)(Board)


def _board(request: dict[str, Any], wrapped: bool) -> Board:
    contents = field(request, "board", dict)
    width, height = field(contents, "board.width", int), field(contents, "board.height", int)
    if min(width, height) < 1 or width == height == 1:
        raise DamagedError("impossible board: its width and height leave no room to move")
    if width * height > MAX_CELLS:
        raise DamagedError(f"the board is larger than the limit of {MAX_CELLS} cells")
    return _cached_board(width, height, (), wrapped)


def _cell(board: Board, point: object, path: str) -> int | None:
    """Return the cell at a point, or None if that is off the board."""
    x, y = field(point, f"{path}.x", int), field(point, f"{path}.y", int)
    if 0 <= x < board.width and 0 <= y < board.height:
        return board.cell(x, board.height - 1 - y)
    return None


def _cells(board: Board, points: list[Any], path: str) -> list[int]:
    if len(points) > board.area + MOST_STACKED:
        raise DamagedError(f"impossible board: {path} has more cells than a {board} board")
    cells = []
    for index, point in enumerate(points):
        if (cell := _cell(board, point, f"{path}[{index}]")) is None:
            raise DamagedError(f"impossible board: {path}[{index}] is off the {board} board")
        cells.append(cell)
    return cells


def _hazards(board: Board, contents: dict[str, Any], ruleset: dict[str, Any]) -> HazardMap:
    """Return the hazards, which any rules and map may have. Some may be off the board."""
    settings = field(ruleset, "game.ruleset.settings", dict, {})
    damage = field(settings, "game.ruleset.settings.hazardDamagePerTurn", int, HAZARD_DAMAGE)
    points = enumerate(field(contents, "board.hazards", list, []))
    cells = (_cell(board, point, f"board.hazards[{index}]") for index, point in points)
    damage = max(-FULL_HEALTH, min(FULL_HEALTH, damage))  # More would do no more.
    return hazard_map(board, (cell for cell in cells if cell is not None), damage)


def _snakes(board: Board, entries: list[Any], may_overlap: bool) -> dict[str, Snake]:
    """Return the snakes by their ids."""
    if len(entries) > MOST_SNAKES:
        raise DamagedError(f"board.snakes has more than the limit of {MOST_SNAKES} snakes")
    snakes: dict[str, Snake] = {}
    filled = 0
    for index, entry in enumerate(entries):
        path = f"board.snakes[{index}]"
        name, health = field(entry, f"{path}.id", str), field(entry, f"{path}.health", int)
        body = _cells(board, field(entry, f"{path}.body", list), f"{path}.body")
        snake = new_snake(board, index, body, health)
        fault = _fault(board, snake)
        if name in snakes:
            fault = "has another snake's id"
        elif snake.mask & filled and not may_overlap:
            fault = "overlaps another snake"
        if fault:
            raise DamagedError(f"impossible board: {path} {fault}")
        snakes[name] = snake
        filled |= snake.mask
    return snakes


def _fault(board: Board, snake: Snake) -> str | None:
    """Return what makes a snake impossible, if anything does."""
    if not 0 <= snake.health <= FULL_HEALTH:
        return f"has health outside 0 to {FULL_HEALTH}"
    if not snake.body:
        return "has no body"
    distinct = snake.mask.bit_count()
    if len(set(snake.body[distinct - 1 :])) > 1 or len(set(snake.body[:distinct])) < distinct:
        return "crosses itself"
    if any(after not in board.neighbours[cell] for cell, after in pairwise(snake.body[:distinct])):
        return "has a gap in its body"
    return None
