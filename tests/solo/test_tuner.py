from pathlib import Path
from statistics import fmean

import pytest

from snakesaver.grid.board import Board, cells_in
from snakesaver.grid.streets import Streets
from snakesaver.lab.workers import start_workers
from snakesaver.solo.players.planner import fitted
from snakesaver.solo.strategies import new_game
from tests.benchmarks.tune_planner import COURSES, GUESSES, Course, food_costs, luck, source, tune


def tuned(board, table, rounds, trials, jobs=1):
    with start_workers(jobs) as workers:
        *_, (_, last) = tune(Course(board, ("open",), None, rounds, 0), table, workers, trials)
    return last


def test_luck_is_zero_on_average():
    board = Board(8, 8)
    game, player = new_game("planner", board, 1)
    position, streets = game.position, Streets(board)
    while len(position.body) < 30:
        if decision := player.decide(position):
            game.step(decision.direction)
    lucks = []
    for food in cells_in(position.free):
        position.food = food
        lucks.append(luck(streets, position))
    assert max(lucks) > 1
    assert fmean(lucks) == pytest.approx(0)


def test_it_mends_a_weight_that_is_wrong():
    board, wrong = Board(6, 6), GUESSES | {"reach": (0.0, 0.0, 0.0)}
    mended = tuned(board, wrong, rounds=2, trials=40)
    before, after = (
        sum(sum(food_costs(board, seed, table)) for seed in range(1000, 1020))
        for table in (wrong, mended)
    )
    assert sum(mended["reach"]) > 0.5
    assert after < 0.99 * before


def test_the_weights_are_the_same_whatever_the_jobs():
    one, two = (tuned(Board(6, 4), GUESSES, 2, 4, jobs) for jobs in (1, 2))
    assert one == two != GUESSES


def test_the_shipped_tables_are_as_the_tuner_writes_them():
    assert Path(fitted.__file__).read_text(encoding="utf-8") == source(fitted.TABLES)
    assert {kind: set(table) for kind, table in fitted.TABLES.items()} == {
        kind: set(GUESSES) for kind in COURSES
    }
