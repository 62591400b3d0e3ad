from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings

from snakesaver.grid.board import Board
from snakesaver.grid.streets import Streets
from snakesaver.lab.bench import play
from snakesaver.solo.game import Outcome
from snakesaver.solo.players.planner.evaluator import RouteEvaluator
from snakesaver.solo.players.planner.tables import WALLS, LookupTables
from snakesaver.solo.strategies import new_game
from tests.solo.games import boards, referee, seeds

ISLAND = Board(10, 8, [(4, 4), (4, 5), (5, 4), (5, 5)])


@settings(max_examples=25)
@given(boards, seeds)
def test_it_fills_the_board_with_no_route_longer_than_the_board(board, seed):
    assert referee(board, play("planner", board, board.area, seed)) == "filled"


@pytest.mark.parametrize("size", [(4, 30), (30, 4)])
def test_it_fills_a_narrow_board(size):
    assert play("planner", Board(*size), None, 1).outcome is Outcome.FILLED


def test_it_beats_the_best_published_mean_on_10x10():
    assert mean(len(play("planner", Board(10, 10), None, seed).moves) for seed in range(12)) < 920


@settings(max_examples=15)
@given(boards, seeds)
def test_it_fills_the_board_whatever_its_weights(board, seed):
    (game, player), rng = new_game("planner", board, seed, board.area), Random(seed)
    player.weight_table = {
        name: [value * rng.uniform(-5, 5) for value in values]
        for name, values in player.weight_table.items()
    }
    while game.outcome is None:
        if decision := player.decide(game.position):
            game.step(decision.direction)
    assert game.outcome is Outcome.FILLED


def test_the_cells_round_an_island_are_one_square_and_not_the_outer_wall():
    tables = LookupTables(ISLAND)
    ring = {(x, y) for x in range(3, 7) for y in range(3, 7)} - ISLAND.walls
    (square,) = {tables.crossing[ISLAND.cell(x, y)] for x, y in ring}
    assert tables.square_mask[square].bit_count() == len(ring)
    assert tables.square_mask[WALLS].bit_count() == 32


@pytest.mark.parametrize("board", [Board(10, 8), ISLAND], ids=["open", "island"])
def test_every_route_considered_is_legal_whether_or_not_it_wins(monkeypatch, board):
    offer, offered = RouteEvaluator.offer, []
    exits = Streets(board).exits

    def checked_offer(evaluator, route):
        assert len(set(route)) == len(route)
        assert route[-1] == evaluator.food
        snake = evaluator.trail
        for cell in route:
            assert cell in exits[snake[-1]]
            assert cell not in snake[1:]
            snake = [*snake[1:], cell]
        offered.append(route)
        return offer(evaluator, route)

    monkeypatch.setattr(RouteEvaluator, "offer", checked_offer)
    for seed in range(2):
        play("planner", board, None, seed)
    assert len(offered) > 6 * board.area
