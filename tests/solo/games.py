"""Boards to test on, and a referee whose rules are written apart from the product's."""

from random import Random

from hypothesis import strategies as st

from snakesaver.grid.board import Board
from snakesaver.grid.levels.blocks import board_with_floor

STEPS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


def random_level(columns, rows, seed):
    """A board whose floor is a random connected set of at least two blocks."""
    rng = Random(seed)
    floor, size = [(rng.randrange(columns), rng.randrange(rows))], rng.randint(2, columns * rows)
    while len(floor) < size:
        (x, y), (across, down) = rng.choice(floor), rng.choice(list(STEPS.values()))
        if (
            0 <= x + across < columns
            and 0 <= y + down < rows
            and (x + across, y + down) not in floor
        ):
            floor.append((x + across, y + down))
    return board_with_floor(columns, rows, set(floor))


seeds = st.integers(0, 10**6)
even_sides = st.sampled_from([4, 6, 8, 10])
open_boards = st.builds(Board, even_sides, even_sides)
boards = open_boards | st.builds(random_level, st.integers(2, 6), st.integers(2, 5), seeds)


def referee(board, played):
    """Replay a game by the manual's rules, and return how it ended."""
    width, height, rng = board.width, board.height, Random(played.seed)
    floor = {(x, y) for x in range(width) for y in range(height)} - board.walls
    body, food, came_from, hunger = [played.start], None, None, 0
    assert played.start in floor
    for number, move in enumerate(played.moves, 1):
        while food not in floor or food in body:
            food = divmod(int(rng.random() * width * height), width)[::-1]
        head = (body[0][0] + STEPS[move][0], body[0][1] + STEPS[move][1])
        crashed = head not in floor or head in body[:-1] or head == came_from
        came_from, hunger = body[0], 0 if head == food else hunger + 1
        body = [head, *body] if head == food else [head, *body[:-1]]
        if crashed or len(body) == len(floor) or hunger == played.stall_after:
            assert number == len(played.moves)
            return "crashed" if crashed else "looped" if hunger else "filled"
    return "unfinished"
