"""Choose each game's level and size, so that it is over in a few minutes.

setup   a game's player, level and board
budget  the seconds that a game should last, by the estimate in `typical_steps`
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from snakesaver.errors import UserError
from snakesaver.grid.board import MIN_SIDE, Board, fit_board
from snakesaver.grid.levels import FAMILIES, LEVELS, level_board
from snakesaver.solo import pace
from snakesaver.solo.strategies import (
    Picked,
    Rotation,
    can_play,
    new_game,
    players_of,
    typical_steps,
)

SIZES = range(6, 18, 2)  # Grid sizes.
LARGEST_SIZE = 48  # For a chosen level or a sign that has no room in any of those.
# All in seconds, on a 16:9 screen.
FIRST_BUDGET = 80  # Most viewers see two minutes, and the first should see a finale.
BUDGET = 260
PLANNER_BUDGETS = 300, 395  # In turn.
LIMIT = 410  # Variety may go over the budget, but not over this.
WIDEST_ALLOWANCE = 1.5  # The most by which a wider screen multiplies them.
LONGEST_DITHER = 1.4  # Times the typical steps.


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
    spanning_board: Callable[[int], Board] | None = None  # Across monitors, for a grid size.
    sign: SignPlacer | None = None
    opens_short: bool = False  # Whether the very first game has a budget of its own.

    def setup(self, rotation: Rotation, seed: int, notice: Callable[[str], None]) -> Setup:
        """Return the game for a place in the rotation. Any choice not honoured gets a `notice`."""
        plain = self.open_board(self.grid_size or SIZES[0])
        player = rotation.player(self.strategy, plain)
        if not can_play(self.strategy, plain):
            notice(f"Both sides must be even for that strategy, so {player} plays on {plain}")
        for level in rotation.levels(self.level):
            try:
                setup = self._sized(player, level, rotation, seed)
            except UserError as error:
                notice(f"Playing without the level. {error}")
                continue
            if setup:
                return setup
            if self.level != "rotate" and level != "open":
                notice(f"Playing without the level. {self._why_no_room(level, plain, seed)}")
        if setup := self._sized(player, "open", rotation, seed):
            return setup
        notice(f"Playing without the sign. It has no room on {plain}; raise the grid size")
        return Setup(player, "open", plain)

    def allows(
        self, saved: Setup, rotation: Rotation, seed: int, notice: Callable[[str], None]
    ) -> bool:
        """Return whether the settings let a saved game go on. The screen has no say."""
        player, level, board = saved
        if player not in players_of(self.strategy) or not can_play(player, board):
            return False
        if self.sign and not self.sign.is_on(board):
            return self.setup(rotation, seed, notice).board == board  # If it still has no room.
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
        return repr(drawn) == repr(board) and drawn.walls <= board.walls  # A sign adds some.

    def open_board(self, grid_size: int) -> Board:
        if self.exact_board:
            return self.exact_board
        if self.spanning_board:
            return self.spanning_board(grid_size)
        return fit_board(self.screen, grid_size)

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
            if board := self._board(level, self.open_board(size), seed):
                has_room = True
                yield board

    def cells_across(self, board: Board) -> float:
        """Return how many of the board's cells would cross the screen's shorter side."""
        if self.spanning_board:
            for size in range(MIN_SIDE, LARGEST_SIZE + 1, 2):
                if repr(self.spanning_board(size)) == repr(board):
                    return size
        width, height = (max(1, pixels) for pixels in self.screen)
        return min(width, height) * max(board.width / width, board.height / height)

    def seconds(self, player: str, board: Board) -> float:
        """Return about how long a game takes."""
        rate = self.speed or self.cells_across(board) / pace.TYPICAL
        return typical_steps(player, board) / rate * self.slowing

    def is_tedious(self, setup: Setup, seed: int) -> bool:
        """Return whether this is one of the few games in which `search` circles for minutes.

        No estimate foresees them, but it is quick to play one out. Only the defaults ask.
        """
        if setup.player != "search" or self.speed or not self._chooses_size(setup.level):
            return False
        game, player = new_game(setup.player, setup.board, seed)
        most = LONGEST_DITHER * typical_steps(setup.player, setup.board)
        while game.outcome is None and game.steps < most:
            if decision := player.decide(game.position):
                game.step(decision.direction)
        return game.outcome is None

    def _chooses_size(self, level: str) -> bool:
        return level in LEVELS and not self.grid_size and not self.exact_board

    def _sized(self, player: str, level: str, rotation: Rotation, seed: int) -> Setup | None:
        """Return the largest game in the budget, or None if the level should be passed over."""
        if not self._chooses_size(level):
            board = next(self.boards(level, seed), None)
            return Setup(player, level, board) if board else None
        budget, limit = self._budget_and_limit(player, rotation)
        within, over = [], []
        for board in self.boards(level, seed):
            if self.seconds(player, board) > budget:
                over.append(board)
                break
            within.append(board)
        boards = within[::-1] + [each for each in over if self.seconds(player, each) <= limit]
        if self.level == "rotate" and level != "open" and not within:
            boards = boards if rotation.lacks_walls else []
        elif not boards and over:
            boards = [self._last_resort(level, over[0], seed)]
        if not boards:
            return None
        board = next((each for each in boards if not rotation.repeats(each)), boards[0])
        if budget == FIRST_BUDGET and level == "open" and not within and not self.spanning_board:
            narrower = fit_board(_at_most_twice_as_long(self.screen), SIZES[0])
            board = self._board(level, narrower, seed) or board
        return Setup(player, level, board)

    def _last_resort(self, level: str, smallest: Board, seed: int) -> Board:
        """Return a board for a game that is too long at any usual size, as across many monitors."""
        return self._board(level, self.open_board(MIN_SIDE), seed) or smallest

    def _budget_and_limit(self, player: str, rotation: Rotation) -> tuple[float, float]:
        board = self.open_board(SIZES[-1])
        shape = board.area / self.cells_across(board) ** 2
        allowance = min(max(1, shape / (16 / 9)), WIDEST_ALLOWANCE)
        if self.opens_short and rotation.number == 0:
            return FIRST_BUDGET, allowance * LIMIT
        budget = PLANNER_BUDGETS[rotation.number % 2] if player == "planner" else BUDGET
        return allowance * budget, allowance * LIMIT

    def _board(self, level: str, plain: Board, seed: int) -> Board | None:
        board = level_board(level, plain, seed)
        if level in FAMILIES and board is plain:
            return None
        if self.exact_board and repr(board) != repr(plain):
            raise UserError(f"{level} is {board}, not {plain}")
        return self.sign.added_to(board, seed, level) if self.sign else board

    def _why_no_room(self, level: str, plain: Board, seed: int) -> str:
        if plain.walls:
            return f"{level} cannot be drawn across uneven monitors"
        if self.sign and (
            self._chooses_size(level) or level_board(level, plain, seed) is not plain
        ):
            return f"{level} has no room for the sign"
        return f"{level} has no room on {plain}; raise the grid size, or let it rotate"


def _at_most_twice_as_long(screen: tuple[int, int]) -> tuple[int, int]:
    return min(screen[0], 2 * screen[1]), min(screen[1], 2 * screen[0])
