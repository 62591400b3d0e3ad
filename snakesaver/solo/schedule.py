"""Choose each game's level and size, so that it is over in a few minutes.

setup   a game's player, level and board
budget  the seconds that a game should last, by the estimate in `typical_steps`
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple, Protocol

from snakesaver.errors import UserError
from snakesaver.grid.board import MIN_SIDE, Board, fit_board
from snakesaver.grid.levels import FAMILIES, LEVELS, level_board
from snakesaver.solo import pace
from snakesaver.solo.strategies import (
    Picked,
    Rotation,
    can_play,
    players_of,
    typical_steps,
)

SIZES = range(6, 18, 2)  # Grid sizes.
LARGEST_SIZE = 20  # For a chosen level that has no room in any of those.
BESIDE_HUD = 0.94  # The share of a screen's height that a board gets.
# All in seconds, on a 16:9 screen.
FIRST_BUDGET = 80  # Most viewers see two minutes, and the first should see a finale.
BUDGET, LIMIT = 225, 330  # For variety a game may go over its budget, but not over its limit.
PLANNER_BUDGETS, PLANNER_LIMIT = (300, 390), 390  # It has each budget in turn.
TIME_LIMIT = 400
SHRINK_AFTER, LONGEST_SPAN = 570, 630  # Across monitors: a smaller size, and then more speed.
WIDEST_ALLOWANCE = 1.5  # The most by which a wider screen multiplies a budget or a limit.
LEAST_PATIENCE = 1.3  # Times the typical steps, for a game that was never going to be short.


class Span(Protocol):
    """Monitors that share a board."""

    def board(self, grid_size: int) -> Board: ...

    def cells_across(self, board: Board) -> float | None: ...


class SignPlacer(NamedTuple):
    added_to: Callable[[Board, int, str], Board | None]  # Given a seed and the level's name.
    is_on: Callable[[Board], bool]


class Setup(NamedTuple):
    player: str
    level: str  # "open", a family or a file's path.
    board: Board


@dataclass(frozen=True)
class Schedule:
    """The user's choices for the solo scene. A `grid_size` or a `speed` of None is left to it."""

    screen: tuple[int, int]
    strategy: Picked = "rotate"
    level: Picked = "rotate"
    grid_size: int | None = None
    speed: int | None = None
    slowing: float = 1  # By how much explanations lengthen a game.
    exact_board: Board | None = None
    span: Span | None = None
    sign: SignPlacer | None = None
    opens_short: bool = False  # Whether the very first game has a budget of its own.

    def setup(self, rotation: Rotation, seed: int, notice: Callable[[str], None]) -> Setup:
        """Return the game for a place in the rotation. Any choice not honoured gets a `notice`."""
        if self._is_first(rotation) and (narrower := self._narrowed()) != self.screen:
            return replace(self, screen=narrower).setup(rotation, seed, notice)
        plain = self.open_board(self.grid_size or SIZES[0])
        player = rotation.player(self.strategy, plain)
        if not can_play(self.strategy, plain):
            notice(f"Both sides must be even for that strategy, so {player} plays on {plain}")
        setup = self._setup_for(player, rotation, seed, notice)
        must_hurry = self.stride(player, setup.board) > self._cells_across(setup.board)
        if must_hurry and self.strategy == "rotate":
            return self._setup_for("planner", rotation, seed, notice)  # It takes the fewest steps.
        return setup

    def allows(
        self, saved: Setup, rotation: Rotation, seed: int, notice: Callable[[str], None]
    ) -> bool:
        """Return whether the settings let a saved game go on. The screen has no say."""
        player, level, board = saved
        if player not in players_of(self.strategy) or not can_play(player, board):
            return False
        if self.sign and not self.sign.is_on(board):
            has_no_room = level == "open" and not self.sign.added_to(board, seed, level)
            if not has_no_room:
                return False
        if self.level == "rotate":
            is_chosen = level in LEVELS
        elif level in rotation.levels(self.level):
            is_chosen = True
        else:
            is_chosen = level == "open" == self.setup(rotation, seed, notice).level
        if not is_chosen or self._chooses_size(level):
            return is_chosen
        if level in LEVELS:
            plain = self.open_board(self.grid_size or SIZES[0])
            return min(board.width, board.height) == min(plain.width, plain.height)
        try:
            drawn = level_board(level, board, seed)
        except UserError:
            return True
        return str(drawn) == str(board) and drawn.walls <= board.walls  # A sign adds some.

    def open_board(self, grid_size: int) -> Board:
        if self.exact_board:
            return self.exact_board
        return self.span.board(grid_size) if self.span else fit_board(self.screen, grid_size)

    def boards(self, level: str, seed: int) -> Iterator[Board]:
        """Yield the level's board at each size that is allowed and has room, smallest first."""
        if not self._chooses_size(level):
            if board := self._board(level, self.open_board(self.grid_size or SIZES[0]), seed):
                yield board
            return
        has_room = False
        smallest = FAMILIES[level].smallest if level in FAMILIES else SIZES[0]
        for size in range(smallest, LARGEST_SIZE + 1, 2):
            if size not in SIZES and (has_room or self.level == "rotate"):
                return
            for plain in self._open_boards(size):
                if board := self._board(level, plain, seed):
                    has_room = True
                    yield board

    def stride(self, player: str, board: Board) -> float:
        """Return the steps that the "auto" speed takes in the time allowed to cross a screen."""
        across = self._cells_across(board)
        if not self.span or self.grid_size or self.speed or self.level != "rotate":
            return across
        # Very unequal monitors have no board small enough, so there the snake must hurry.
        work = typical_steps(player, board) * pace.TYPICAL * self.slowing
        return max(across, work / LONGEST_SPAN)

    def seconds(self, player: str, board: Board) -> float:
        """Return about how long a game takes."""
        rate = self.speed or self.stride(player, board) / pace.TYPICAL
        return typical_steps(player, board) / rate * self.slowing

    def most_steps(self, setup: Setup) -> float:
        """Return the steps after which a snake that still plays for time has lost.

        In a few games `search` circles for minutes before each food. Only the defaults end them.
        """
        player, level, board = setup
        if self.speed or not self._chooses_size(level):
            return math.inf
        in_time = TIME_LIMIT * self._allowance() / self.seconds(player, board)
        return max(in_time, LEAST_PATIENCE) * typical_steps(player, board)

    def _chooses_size(self, level: str) -> bool:
        return level in LEVELS and not self.grid_size and not self.exact_board

    def _open_boards(self, grid_size: int) -> list[Board]:
        """Return the usual board, and any wider one that fills the margins left by the HUD."""
        usual, (width, height) = self.open_board(grid_size), self.screen
        if self.span or width <= height:
            return [usual]
        wider = fit_board((width, round(BESIDE_HUD * height)), grid_size)
        return [usual] if wider == usual else [usual, wider]

    def _is_first(self, rotation: Rotation) -> bool:
        return self.opens_short and rotation.number == 0

    def _narrowed(self) -> tuple[int, int]:
        """Return as much of the screen as a default game can fill within the first budget."""
        if self.grid_size or self.speed or self.level != "rotate":
            return self.screen
        longest = 2 * min(self.screen)
        return min(self.screen[0], longest), min(self.screen[1], longest)

    def _cells_across(self, board: Board) -> float:
        """Return how many of the board's cells would cross the screen's shorter side."""
        if self.span and (across := self.span.cells_across(board)):
            return across
        width, height = (max(1, pixels) for pixels in self.screen)
        across = min(width, height) * max(board.width / width, board.height / height)
        return max(min(board.width, board.height), across // 2 * 2)

    def _setup_for(
        self, player: str, rotation: Rotation, seed: int, notice: Callable[[str], None]
    ) -> Setup:
        plain = self.open_board(self.grid_size or SIZES[0])
        for level in dict.fromkeys([*rotation.levels(self.level), "open"]):
            try:
                if board := self._best_board(player, level, rotation, seed):
                    return Setup(player, level, board)
                if self.level != "rotate" and level != "open":
                    raise UserError(self._why_no_room(level, plain, seed))
            except UserError as error:
                notice(f"Playing without the level. {error}")
        notice(f"Playing without the sign. It has no room on {plain}; raise the grid size")
        return Setup(player, "open", plain)

    def _best_board(self, player: str, level: str, rotation: Rotation, seed: int) -> Board | None:
        """Return the largest board in the budget, or None if the level should be passed over."""
        boards = self.boards(level, seed)
        smallest = next(boards, None)
        if smallest is None or not self._chooses_size(level):
            return smallest
        budget, limit = self._budget_and_limit(player, rotation)
        seconds = partial(self.seconds, player)
        allowed = list(takewhile(lambda board: seconds(board) <= limit, chain([smallest], boards)))
        allowed = [board for board in allowed if not rotation.repeats(board)]
        within = [board for board in allowed if seconds(board) <= budget]
        is_optional = self.level == "rotate" and level != "open"
        if is_optional and not (allowed if rotation.lacks_walls else within):
            return None
        if level == "open" and seconds(smallest) > SHRINK_AFTER:
            return self._board(level, self.open_board(MIN_SIDE), seed) or smallest
        return within[-1] if within else next(iter(allowed), smallest)

    def _budget_and_limit(self, player: str, rotation: Rotation) -> tuple[float, float]:
        """Return the seconds that a game should take, and the most that it may for variety."""
        if self._is_first(rotation):
            return FIRST_BUDGET, FIRST_BUDGET
        allowance = self._allowance()
        budget = PLANNER_BUDGETS[rotation.number % 2] if player == "planner" else BUDGET
        return allowance * budget, allowance * (PLANNER_LIMIT if player == "planner" else LIMIT)

    def _allowance(self) -> float:
        board = self.open_board(SIZES[-1])
        shape = board.area / self._cells_across(board) ** 2
        return min(max(1, shape / (16 / 9)), WIDEST_ALLOWANCE)

    def _board(self, level: str, plain: Board, seed: int) -> Board | None:
        board = level_board(level, plain, seed)
        if level in FAMILIES and board is plain:
            return None
        if self.exact_board and str(board) != str(plain):
            raise UserError(f"{level} is {board}, not {plain}")
        return self.sign.added_to(board, seed, level) if self.sign else board

    def _why_no_room(self, level: str, plain: Board, seed: int) -> str:
        if plain.walls:
            return f"Uneven monitors have no room for {level}"
        if self.sign and any(replace(self, sign=None).boards(level, seed)):
            return f"The sign leaves no room for {level}"
        return f"{plain} has no room for {level}; raise the grid size, or let it rotate"
