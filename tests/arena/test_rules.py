from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakesaver.arena.placing import minimum_food, opening, spawn_food
from snakesaver.arena.rules import Cause, advance
from snakesaver.arena.senses import Senses
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, cells_in
from tests.arena.positions import ARROWS, drawn


def turn(picture, moves, **health):
    position, _ = drawn(picture, **health)
    offsets = [position.board.offsets[ARROWS.index(move)] for move in moves]
    heads = [snake.body[0] + offset for snake, offset in zip(position.snakes, offsets, strict=True)]
    return advance(position, heads)


@pytest.mark.parametrize(
    ("picture", "moves", "health", "deaths"),
    [
        ("> > A", ">", {}, {0: (Cause.WALL, None)}),
        ("> > A", ">", {"A": 1}, {0: (Cause.STARVED, None)}),
        ("> > A *", ">", {"A": 1}, {}),
        ("> > A .", "<", {}, {0: (Cause.SELF, None)}),
        ("> v \n A <", "^", {}, {}),
        ("> > A > > B .", ">>", {}, {}),
        ("> > A . \n > > > B", "v^", {}, {0: (Cause.BODY, 1)}),
        ("> > A . \n > > > B", "v>", {}, {1: (Cause.WALL, None)}),
        ("> > A . \n > > > B", "v^", {"B": 1}, {1: (Cause.STARVED, None)}),
        ("> > A . B < <", "><", {}, {0: (Cause.HEAD, 1), 1: (Cause.HEAD, 0)}),
        ("> > A * B < < <", "><", {}, {0: (Cause.HEAD, 1)}),
        ("> > A B < < <", "><", {}, {0: (Cause.BODY, 1), 1: (Cause.BODY, 0)}),
        ("> > A . \n > > > B", "v<", {}, {0: (Cause.BODY, 1), 1: (Cause.SELF, None)}),
    ],
)
def test_who_dies_and_why(picture, moves, health, deaths):
    after, died = turn(picture, moves, **health)
    assert {death.seat: (death.cause, death.by) for death in died} == deaths
    assert [snake.seat for snake in after.snakes] == [
        s for s in range(len(moves)) if s not in deaths
    ]


def test_eating_restores_health_and_holds_the_tail_for_a_turn():
    after, _ = turn("> v . \n A < . \n * . .", "v", A=7)
    (snake,) = after.snakes
    assert (snake.health, len(snake.body), after.food) == (100, 5, 0)
    assert snake.body[-1] == snake.body[-2]
    assert not Senses(after).free & after.board.bit[snake.body[-1]]
    (later,) = advance(after, [snake.body[0] + 1])[0].snakes
    assert (later.health, later.body[-1]) == (99, snake.body[-1])


@given(st.integers(5, 9), st.integers(5, 9), st.integers(2, 4), st.integers(0, 999))
def test_random_play_keeps_the_board_consistent(width, height, count, seed):
    board, rng = Board(width, height), Random(seed)
    position = opening(board, count, rng)
    for _ in range(60):
        senses = Senses(position)
        heads = [rng.choice(senses.exits(s) or board.neighbours[s.body[0]]) for s in senses.snakes]
        after, deaths = advance(position, heads)
        assert len(after.snakes) + len(deaths) == len(position.snakes)
        for death in deaths:
            if death.cause in (Cause.SELF, Cause.BODY):
                assert not board.bit[death.body[0]] & senses.free
        position = spawn_food(after, rng)
        assert all(snake.mask == board.mask(snake.body) for snake in position.snakes)
        masks = [position.food, *(snake.mask for snake in position.snakes)]
        assert not any(one & other for one, other in combinations(masks, 2))
        beside_heads = board.around(board.mask(snake.body[0] for snake in position.snakes))
        assert not position.food & ~after.food & beside_heads


def test_food_is_topped_up_and_otherwise_appears_by_chance():
    rng = Random(1)
    fed = opening(Board(11, 11), 2, rng)
    assert 250 < sum(spawn_food(fed, rng).food != fed.food for _ in range(2000)) < 350
    bare = opening(Board(24, 14), 2, rng)._replace(food=0)
    assert spawn_food(bare, rng).food.bit_count() == minimum_food(bare.board) == 3


@pytest.mark.parametrize("size", [(8, 8), (9, 8), (11, 11), (14, 24), (4, 600), (600, 4), (64, 36)])
@pytest.mark.parametrize("count", range(2, 9))
def test_snakes_start_stacked_and_apart_with_food_two_steps_away(size, count):
    board = Board(*size)
    _, snakes, food, *_ = opening(board, count, Random(count))
    heads = [snake.body[0] for snake in snakes]
    assert [snake.body for snake in snakes] == [(head,) * 3 for head in heads]
    assert min(board.distance(*pair) for pair in combinations(heads, 2)) >= 2
    assert {min(board.distance(head, cell) for cell in cells_in(food)) for head in heads} == {2}


def test_any_seat_gets_any_of_the_standard_starts():
    board = Board(11, 11)
    starts = {board.xy(opening(board, 2, Random(seed)).snakes[0].body[0]) for seed in range(80)}
    assert starts == {(x, y) for x in (1, 5, 9) for y in (1, 5, 9)} - {(5, 5)}


@pytest.mark.parametrize(("count", "message"), [(8, "do not fit on a 4x4"), (1, "takes 2 to 8")])
def test_an_impossible_line_up_is_refused(count, message):
    with pytest.raises(UserError, match=message):
        opening(Board(4, 4), count, Random(0))
