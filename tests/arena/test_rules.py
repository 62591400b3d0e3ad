from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakesaver.arena.placing import minimum_food, opening, shrink_zone, spawn_food
from snakesaver.arena.rules import Cause, advance, hazard_map
from snakesaver.arena.senses import Senses
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, cells_in
from tests.arena.positions import ARROWS, drawn, played


def turn(picture, moves, **options):
    position, _ = drawn(picture, **options)
    heads = [snake.body[0] for snake in position.snakes]
    return advance(position, list(map(position.board.step, heads, map(ARROWS.index, moves))))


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
        ("> > A ~", ">", {"A": 15}, {0: (Cause.HAZARD, None)}),
        ("> > A ~", ">", {"A": 16}, {}),
        ("> > A @", ">", {"A": 1, "damage": 100}, {}),
        ("> > A ~", ">", {"A": 1, "damage": -10}, {}),
        ("> > A . . \n > > > B ~", "v>", {"B": 9}, {1: (Cause.HAZARD, None)}),
        (". > > A", ">", {"rules": "wrapped"}, {}),
        ("> > A \n . . . \n . . B", "^^", {"rules": "wrapped"}, {}),
        (". > > A \n B < . .", ">^", {"rules": "wrapped"}, {1: (Cause.HEAD, 0)}),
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


@pytest.mark.parametrize(("listed", "damage", "health"), [(1, 14, 45), (3, 14, 17), (5, -10, 100)])
def test_a_hazard_counts_each_time_that_it_is_listed(listed, damage, health):
    position, (cell,) = drawn("> > A !", A=60)
    position = position._replace(hazard_map=hazard_map(position.board, [cell] * listed, damage))
    assert advance(position, [cell])[0].snakes[0].health == health
    assert bool(position.hazards) == (damage > 0)


def test_a_constrictor_is_always_fed_and_its_tail_moves_only_once():
    position, _ = drawn("> > A . . . *", rules="constrictor", A=50)
    tail = position.snakes[0].body[-2]
    for length in (4, 5, 6):
        position, _ = advance(position, [position.snakes[0].body[0] + 1])
        (snake,) = position.snakes
        assert (len(snake.body), snake.body[-1], snake.health) == (length, tail, 100)
        assert not position.food
        assert not Senses(position).free & snake.mask and not Senses(position).releases


def test_the_zone_takes_one_side_every_25_turns():
    board = Board(11, 11)
    positions = played(board, 2, seed=1, turns=101, rules="royale")
    assert len(positions) == 101
    for number, position in enumerate(positions):
        safe = [board.xy(cell) for cell in cells_in(board.everywhere & ~position.hazards)]
        width, height = (len(set(axis)) for axis in zip(*safe, strict=True))
        assert (len(safe), width + height) == (width * height, 22 - number // 25)


def test_the_zone_closes_from_every_side_and_leaves_one_cell():
    board, rng, last_cells = Board(4, 4), Random(0), set()
    for _ in range(20):
        position = opening(board, 2, rng)
        for _ in range(40):
            position = shrink_zone(position, rng)
        (cell,) = cells_in(board.everywhere & ~position.hazards)
        last_cells.add(board.xy(cell))
    assert all(len(set(axis)) > 2 for axis in zip(*last_cells, strict=True))


def test_food_may_appear_on_every_open_cell():
    position, marked = drawn("! ! . ! \n ! . A . \n ! ! ^ !")
    rng = Random(0)
    assert {spawn_food(position, rng).food.bit_length() - 1 for _ in range(99)} == marked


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
