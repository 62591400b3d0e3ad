"""The file from which a series of games carries on at the next launch."""

import base64
import struct
from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from snakesaver.documents import DamagedError, Format, field, whole
from snakesaver.grid.board import MAX_CELLS, Board
from snakesaver.grid.levels.blocks import drawing_of
from snakesaver.solo.game import MOVE_LETTERS, Game, Position
from snakesaver.solo.players.base import Player
from snakesaver.solo.strategies import Rotation, new_game

SAVED_GAME = Format("saved-game", 1, limit_kb=64)
MOST = 2**64
MOST_FOOD_DRAWS = 10**6  # A whole game on the largest board makes about 20,000.
RANDOM_STATE = struct.Struct("<625I")


class SoloGame(NamedTuple):
    """A game of a series, and what is needed to play it again."""

    game: Game
    player: Player
    player_name: str
    level: str  # "open", a family or a file's path.
    seed: int
    resumed: bool = False


class GameRecord(NamedTuple):
    """A game in progress as the file holds it. Paths are letters, as in `MOVE_LETTERS`."""

    player: str
    level: str
    seed: int
    board: str  # Its size and walls, to tell whether the game still fits.
    steps: int
    hunger: int
    food_draws: int
    food: int
    head: int
    behind: str  # From the head to the tail. A one-cell snake has the cell that it came from.
    length: int
    plan: str  # From the head to the food.
    random_state: str  # The player's.


class SavedSeries(NamedTuple):
    games: int
    wins: int
    rotation: Rotation
    game: GameRecord | None  # None if the game at this place in the rotation has yet to start.


def read_series(path: Path) -> SavedSeries:
    return SAVED_GAME.read(path, _series_from)


def write_series(path: Path, saved: SavedSeries) -> None:
    game = saved.game._asdict() if saved.game else None
    tally = {"games": saved.games, "wins": saved.wins}
    SAVED_GAME.write(path, tally | vars(saved.rotation) | {"game": game})


def _series_from(document: dict[str, Any]) -> SavedSeries:
    games = whole(document, "games", 0, MOST)
    rotation = Rotation(
        whole(document, "number", 0, MOST),
        field(document, "last_player", str),
        field(document, "last_failed", bool),
    )
    record = None
    if (game := field(document, "game", object)) is not None:
        kinds = GameRecord.__annotations__.items()
        record = GameRecord(*(field(game, f"game.{name}", kind) for name, kind in kinds))
    return SavedSeries(games, whole(document, "wins", 0, games), rotation, record)


def describe(board: Board) -> str:
    """Return a text that two boards share only if they are the same."""
    return " ".join([str(board), *drawing_of(board)]) if board.walls else str(board)


def record_of(solo: SoloGame) -> GameRecord:
    game, position = solo.game, solo.game.position
    board, body = position.board, list(position.body)
    if len(body) == 1 and position.came_from is not None:
        body.append(position.came_from)
    return GameRecord(
        player=solo.player_name,
        level=solo.level,
        seed=solo.seed,
        board=describe(board),
        steps=game.steps,
        hunger=position.hunger,
        food_draws=game.food_draws,
        food=position.food,
        head=body[0],
        behind=_letters(board, body),
        length=len(position.body),
        plan=_letters(board, [body[0], *solo.player.plan]),
        random_state=base64.b64encode(RANDOM_STATE.pack(*solo.player.rng.getstate()[1])).decode(),
    )


def resume(record: GameRecord, board: Board) -> SoloGame:
    """Return the recorded game, ready for its next move. Raise DamagedError if it is illegal."""
    game, player = new_game(record.player, board, record.seed)
    position = _position(record, board)
    plan = _path(board, record.head, record.plan)[1:]
    _check_plan(position, plan)
    if not player.can_resume(position, plan):
        raise DamagedError(f"{record.player} could not have got into this position")
    if not 0 <= record.hunger < game.stall_after or record.hunger > record.steps:
        raise DamagedError("its steps are out of range")
    if not game.food_draws <= record.food_draws <= MOST_FOOD_DRAWS:
        raise DamagedError("its food draws are out of range")
    game.resume(position, record.steps, record.food_draws)
    player.plan = plan
    _restore(player.rng, record.random_state)
    return SoloGame(game, player, record.player, record.level, record.seed, resumed=True)


def _position(record: GameRecord, board: Board) -> Position:
    cells = _path(board, record.head, record.behind)
    body = deque(cells[: max(1, record.length)])
    if len(set(body)) != record.length or len(cells) > max(2, record.length):
        raise DamagedError("the snake crosses itself, or is not its stated length")
    if record.food not in board.cells or record.food in body:
        raise DamagedError("the food is not on a free cell")
    came_from = cells[1] if len(cells) > 1 else None
    free = board.everywhere ^ board.mask(body)
    return Position(board, body, free, record.food, came_from, record.hunger)


def _check_plan(position: Position, plan: list[int]) -> None:
    """Raise DamagedError unless `plan` is empty or leads safely to the food."""
    if not plan:
        return
    length = len(position.body)
    last_entered = {cell: -index for index, cell in enumerate(position.body)}
    for step, cell in enumerate(plan, 1):
        if cell in last_entered and step - last_entered[cell] < max(3, length):
            raise DamagedError("the planned route runs into the snake")
        last_entered[cell] = step
    if plan[0] == position.came_from or plan[-1] != position.food or position.food in plan[:-1]:
        raise DamagedError("the planned route does not lead to the food")


def _letters(board: Board, cells: Iterable[int]) -> str:
    return "".join([MOVE_LETTERS[board.direction(a, b)] for a, b in pairwise(cells)])


def _path(board: Board, start: int, letters: str) -> list[int]:
    """Return `start` and the cells that `letters` lead through, which must all be floor."""
    if start not in board.cells or len(letters) > MAX_CELLS or set(letters) - set(MOVE_LETTERS):
        raise DamagedError("a path is not a list of moves from a floor cell")
    cells = [start]
    for letter in letters:
        cells.append(board.step(cells[-1], MOVE_LETTERS.index(letter)))
        if cells[-1] not in board.neighbours[cells[-2]]:
            raise DamagedError("a path leaves the floor")
    return cells


def _restore(rng: Random, text: str) -> None:
    try:
        rng.setstate((rng.VERSION, RANDOM_STATE.unpack(base64.b64decode(text)), None))
    except (ValueError, struct.error) as error:
        raise DamagedError("the player's random state is garbled") from error
