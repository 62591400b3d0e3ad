"""Each of the planner's tables is held to the steps that it takes."""

from statistics import fmean

import pytest

from snakesaver.grid.board import Board
from snakesaver.solo.players.planner.fitted import TABLES
from snakesaver.solo.players.planner.weights import table_for
from tests.benchmarks.tune_planner import food_costs

# The weights scale with the board, so a small one shows a damaged table as well as a large one.
OPEN = Board(20, 12)
WALLED = Board(20, 12, [(x, y) for x in (4, 5, 14, 15) for y in (4, 5, 6, 7)])
# The mean steps of many games, less their luck. The mean of two varies by about 2%.
USUAL = {
    "tiny": (OPEN, 3660),
    "small": (OPEN, 3660),
    "large": (OPEN, 3660),
    "levels": (WALLED, 3530),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_as_strong_as_when_it_was_fitted(name):
    board, usual = USUAL[name]
    assert fmean(sum(food_costs(board, seed, TABLES[name])) for seed in range(2)) < 1.05 * usual


def test_each_kind_of_board_gets_its_table():
    boards = {
        "tiny": Board(14, 8),
        "small": Board(24, 14),
        "large": Board(30, 20),
        "levels": WALLED,
    }
    assert {name: table_for(board) for name, board in boards.items()} == TABLES
