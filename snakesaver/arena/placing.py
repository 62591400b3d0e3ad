"""Where the snakes start, where food appears, and how the zone of royale closes in."""

from bisect import bisect_left
from itertools import combinations
from random import Random

from snakesaver.arena.rules import BoardState, hazard_map, new_snake
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, cells_in

MIN_SNAKES, MAX_SNAKES = 2, 8
START_LENGTH = 3
FOOD_CHANCE = 0.15
STANDARD_SIDE = 11


def check_line_up(board: Board, count: int) -> None:
    """Refuse too few or too many snakes, and a board on which their heads would touch."""
    if not MIN_SNAKES <= count <= MAX_SNAKES:
        raise UserError(f"the arena takes {MIN_SNAKES} to {MAX_SNAKES} snakes, not {count}")
    heads = _start_cells(board, count, Random(0))
    if min(board.distance(*pair) for pair in combinations(heads, 2)) < 2:
        raise UserError(f"{count} snakes do not fit on a {board} board")


def opening(board: Board, count: int, rng: Random, first_seat: int = 0) -> BoardState:
    """Return the first state of a game, in which every snake has food two steps away.

    Any seat may get any start. The snakes are listed from `first_seat` round.
    """
    check_line_up(board, count)
    heads = _start_cells(board, count, rng)
    rng.shuffle(heads)
    snakes = tuple(
        new_snake(board, seat % count, [head] * START_LENGTH)
        for seat, head in enumerate(heads, first_seat)
    )
    allowed = _open_to_food(BoardState(board, snakes, 0))
    food = 0
    for head in heads:
        food |= _first_food(board, head, allowed & ~food, rng)
    if board.width % 2 and board.height % 2:  # Otherwise no cell is central, and one side gains.
        food |= allowed & board.bit[board.cell(board.width // 2, board.height // 2)]
    return BoardState(board, snakes, food)


def minimum_food(board: Board) -> int:
    """Return one on the standard board, and as much for each cell on larger ones."""
    return max(1, round(board.area / STANDARD_SIDE**2))


def spawn_food(state: BoardState, rng: Random) -> BoardState:
    """Return the state with its food topped up to the minimum, or by chance with one more."""
    wanted = minimum_food(state.board) - state.food.bit_count()
    if wanted <= 0:
        if rng.random() >= FOOD_CHANCE:
            return state
        wanted = 1
    allowed = _open_to_food(state)
    count = allowed.bit_count()
    fresh = [_nth_cell(allowed, index) for index in rng.sample(range(count), min(wanted, count))]
    return state._replace(food=state.food | state.board.mask(fresh))


def shrink_zone(state: BoardState, rng: Random) -> BoardState:
    """Return the state with one more row or column of hazards, on a random side.

    As in Battlesnake, the last safe row or column is never taken.
    """
    board = state.board
    safe = [board.xy(cell) for cell in cells_in(board.everywhere & ~state.hazards)]
    axis, outermost = rng.choice([(0, min), (0, max), (1, min), (1, max)])
    edge = outermost(point[axis] for point in safe)
    kept = [point for point in safe if point[axis] != edge] or safe
    zone = board.everywhere & ~board.mask(board.cell(*point) for point in kept)
    return state._replace(hazard_map=hazard_map(board, cells_in(zone)))


def _nth_cell(mask: int, index: int) -> int:
    """Return the cell at `index` in `cells_in(mask)`, by bisection."""
    cells = range(mask.bit_length())
    return bisect_left(cells, -index, key=lambda cell: -(mask >> cell + 1).bit_count())


def _open_to_food(state: BoardState) -> int:
    """Return the mask of the cells that are empty and not beside a head."""
    board, taken = state.board, state.food
    for snake in state.snakes:
        taken |= snake.mask | board.around(board.bit[snake.body[0]])
    return board.everywhere & ~taken


def _start_cells(board: Board, count: int, rng: Random) -> list[int]:
    inset = min(board.width, board.height) // 6
    left, right, top, bottom = inset, board.width - 1 - inset, inset, board.height - 1 - inset
    corners = [(left, top), (right, bottom), (right, top), (left, bottom)]
    if board.width == board.height == STANDARD_SIDE:
        middle = STANDARD_SIDE // 2
        groups = [corners, [(left, middle), (right, middle), (middle, top), (middle, bottom)]]
        rng.shuffle(groups)
        points = [point for group in groups for point in rng.sample(group, len(group))]
    elif count <= len(corners):
        points = corners
    else:
        ring = [(x, top) for x in range(left, right)] + [(right, y) for y in range(top, bottom)]
        ring += [(left + right - x, top + bottom - y) for x, y in ring]
        # A quarter gap along, so that on a long board the two sides interleave.
        first = len(ring) // (4 * count) + (right - left if bottom - top > right - left else 0)
        points = [ring[(first + index * len(ring) // count) % len(ring)] for index in range(count)]
    return [board.cell(*point) for point in points[:count]]


def _first_food(board: Board, head: int, allowed: int, rng: Random) -> int:
    """Return the mask of a cell that is, if it can be, diagonally outwards and not a corner."""
    head_x, head_y = board.xy(head)

    def outwards(start: int, end: int, side: int) -> bool:
        centre = (side - 1) / 2
        return start != centre and abs(end - centre) > abs(start - centre)

    def merit(cell: int) -> tuple[bool, bool, bool]:
        x, y = board.xy(cell)
        away = outwards(head_x, x, board.width) or outwards(head_y, y, board.height)
        return len(board.neighbours[cell]) > 2, x != head_x and y != head_y, away

    nearby = list(cells_in(board.around(board.around(board.bit[head])) & allowed))
    rng.shuffle(nearby)
    return board.bit[max(nearby, key=merit)] if nearby else 0
