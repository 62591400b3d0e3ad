from collections import deque
from random import Random

import pytest

from snakesaver.grid.board import Board, Direction
from snakesaver.solo.game import Game, Outcome

UP, RIGHT, DOWN, LEFT = Direction
BOARD = Board(4, 4)


def game_with(body, food, stall_after=None):
    """`body` lists the cells in the order in which the head entered them."""
    game = Game(BOARD, 0, stall_after)
    position = game.position
    position.body = deque(BOARD.cell(*xy) for xy in reversed(body))
    position.free = BOARD.everywhere ^ BOARD.mask(position.body)
    position.food = BOARD.cell(*food)
    position.came_from = position.body[1] if len(body) > 1 else None
    return game


@pytest.mark.parametrize("seed", range(20))
def test_the_start_and_the_food_follow_the_documented_recipe(seed):
    board, rng = Board(6, 4), Random(seed)
    draws = (divmod(int(rng.random() * 24), 6)[::-1] for _ in range(99))
    position = Game(board, seed).position
    assert list(map(board.xy, position.body)) == [(3, 2)]
    assert board.xy(position.food) == next(xy for xy in draws if xy != (3, 2))


def test_it_grows_on_the_step_that_it_eats():
    game = game_with([(0, 0)], (1, 0))
    game.step(RIGHT)
    assert list(map(BOARD.xy, game.position.body)) == [(1, 0), (0, 0)]
    assert game.position.food not in game.position.body


@pytest.mark.parametrize(
    ("body", "moves", "outcome"),
    [
        ([(0, 0)], [UP], Outcome.CRASHED),
        ([(0, 0)], [LEFT], Outcome.CRASHED),
        ([(3, 0)], [RIGHT], Outcome.CRASHED),
        ([(0, 3)], [DOWN], Outcome.CRASHED),
        ([(0, 0)], [RIGHT, LEFT], Outcome.CRASHED),
        ([(0, 0), (1, 0)], [LEFT], Outcome.CRASHED),
        ([(0, 0), (1, 0), (1, 1), (0, 1)], [UP], None),
        ([(2, 0), (1, 0), (0, 0), (0, 1), (1, 1)], [UP], Outcome.CRASHED),
        ([(0, 0)], [RIGHT, DOWN, LEFT, UP] * 23 + [RIGHT, DOWN, LEFT], None),
        ([(0, 0)], [RIGHT, DOWN, LEFT, UP] * 24, Outcome.LOOPED),
    ],
)
def test_endings(body, moves, outcome):
    game = game_with(body, (3, 3))
    for move in moves:
        assert game.outcome is None
        game.step(move)
    assert game.outcome is outcome


def test_a_level_starts_on_the_floor_and_counts_only_floor_towards_a_loop():
    walls = [(x, y) for x in (2, 3) for y in (2, 3)]
    game = Game(Board(4, 4, walls), 0)
    assert game.position.board.xy(game.position.body[0]) == (2, 1)
    assert game.stall_after == 6 * 12
    game.step(DOWN)
    assert game.outcome is Outcome.CRASHED
