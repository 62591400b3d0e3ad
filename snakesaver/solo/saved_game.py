"""The file from which a series of games carries on at the next launch."""

import base64
import re
import struct
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from snakesaver.documents import DamagedError, Format, field, parse, whole
from snakesaver.errors import UserError
from snakesaver.files import read_text
from snakesaver.grid.board import MAX_CELLS, MIN_SIDE, Board
from snakesaver.grid.levels.blocks import board_from_drawing, drawing_of
from snakesaver.solo.game import MOVE_LETTERS, Game, Position
from snakesaver.solo.players.base import Player
from snakesaver.solo.schedule import Setup
from snakesaver.solo.strategies import Rotation, new_game

SAVED_GAME = Format("saved-game", 1, limit_kb=256)
MOST = 2**64
MOST_FOOD_DRAWS = 10**6  # A whole game on the largest board makes about 20,000.
RANDOM_STATE = struct.Struct("<625I")


class SoloGame(NamedTuple):
    """A game of a series, and what is needed to play it again."""

    game: Game
    player: Player
    setup: Setup
    seed: int


class Moment(NamedTuple):
    """A game between two moves. It is cheap to take, so that each step can carry one."""

    steps: int
    hunger: int
    food_draws: int
    food: int
    body: tuple[int, ...]
    came_from: int | None
    plan: Sequence[int]
    random_state: bytes  # As numbers it is ten times the size, and hundreds of steps may be queued.


class GameRecord(NamedTuple):
    """A game in progress as the file holds it. Paths are letters, as in `MOVE_LETTERS`."""

    player: str
    level: str
    seed: int
    board: str  # Its size and walls, as `describe` gives them.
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
    rotation = {name: value for name, value in vars(saved.rotation).items() if name != "offset"}
    tally = {"games": saved.games, "wins": saved.wins}
    SAVED_GAME.write(path, tally | rotation | {"game": game})


def salvage_tally(path: Path) -> tuple[int, int]:
    """Return the games and the wins in a damaged file, as far as they can be read."""
    games = wins = 0
    with suppress(UserError, DamagedError):
        document = parse(read_text(path, SAVED_GAME.limit_kb))
        games = wins = whole(document, "wins", 0, MOST)
        games = whole(document, "games", wins, MOST)
    return games, wins


def _series_from(document: dict[str, Any]) -> SavedSeries:
    games = whole(document, "games", 0, MOST)
    rotation = Rotation(
        whole(document, "number", 0, MOST),
        field(document, "last_player", str),
        field(document, "last_failed", bool),
        _names(document, "last_levels"),
        _names(document, "last_sizes"),
    )
    record = None
    if (game := field(document, "game", object)) is not None:
        kinds = GameRecord.__annotations__.items()
        record = GameRecord(*(field(game, f"game.{name}", kind) for name, kind in kinds))
    return SavedSeries(games, whole(document, "wins", 0, games), rotation, record)


def _names(document: dict[str, Any], key: str) -> tuple[str, ...]:
    """Return a list of strings that the first release did not write."""
    names = field(document, key, list, [])
    if not all(isinstance(name, str) for name in names):
        raise DamagedError(f'"{key}" must be a list of strings')
    return tuple(names)


def describe(board: Board) -> str:
    """Return a board's size and, if it has walls, the rows of its drawing."""
    return " ".join([str(board), *drawing_of(board)]) if board.walls else str(board)


def setup_of(record: GameRecord) -> Setup:
    """Return the recorded game's setup, on the board that it describes, whatever made that."""
    size, *rows = record.board.split(" ")
    board = None
    if rows:
        with suppress(ValueError):
            board = board_from_drawing(rows)
    elif match := re.fullmatch(r"([0-9]{1,4})x([0-9]{1,4})", size):
        width, height = map(int, match.groups())
        if min(width, height) >= MIN_SIDE and width * height <= MAX_CELLS:
            board = Board(width, height)
    if board is None or describe(board) != record.board:
        raise DamagedError("its board is garbled")
    return Setup(record.player, record.level, board)


def moment_of(solo: SoloGame, earlier: Moment | None = None) -> Moment:
    """Return the game as it stands. It shares the random state of an `earlier` one if it can."""
    game, position = solo.game, solo.game.position
    state = RANDOM_STATE.pack(*solo.player.rng.getstate()[1])
    if earlier and earlier.random_state == state:
        state = earlier.random_state
    counts = game.steps, position.hunger, game.food_draws
    body, plan = tuple(position.body), solo.player.plan
    return Moment(*counts, position.food, body, position.came_from, plan, state)


def record_of(solo: SoloGame, moment: Moment) -> GameRecord:
    board, body = solo.setup.board, list(moment.body)
    if len(body) == 1 and moment.came_from is not None:
        body.append(moment.came_from)
    return GameRecord(
        player=solo.setup.player,
        level=solo.setup.level,
        seed=solo.seed,
        board=describe(board),
        steps=moment.steps,
        hunger=moment.hunger,
        food_draws=moment.food_draws,
        food=moment.food,
        head=body[0],
        behind=_letters(board, body),
        length=len(moment.body),
        plan=_letters(board, [body[0], *moment.plan]),
        random_state=base64.b64encode(moment.random_state).decode(),
    )


def resume(record: GameRecord, setup: Setup) -> SoloGame:
    """Return the recorded game, ready for its next move. Raise DamagedError if it is illegal."""
    board = setup.board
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
    return SoloGame(game, player, setup, record.seed)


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
