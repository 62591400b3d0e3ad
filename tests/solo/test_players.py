import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.lab.bench import play
from snakesaver.solo.game import Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.strategies import new_game
from tests.solo.games import boards, open_boards, referee, seeds

any_sides = st.integers(4, 9)


def decisions(name, board, seed):
    game, player = new_game(name, board, seed)
    while game.outcome is None:
        if decision := player.decide(game.position):
            yield game.position, decision
            game.step(decision.direction)


@pytest.mark.parametrize("name", PLAYERS)
@settings(max_examples=6)
@given(boards, seeds)
def test_every_player_shows_a_real_route_and_dies_only_when_it_must(name, board, seed):
    for position, decision in decisions(name, board, seed):
        head, safe = position.body[0], position.safe_cells()
        assert position.free == board.everywhere ^ board.mask(position.body)
        assert decision.route[0] == head + board.offsets[decision.direction]
        assert all(b - a in board.offsets for a, b in pairwise(decision.route))
        assert decision.route[0] in safe or not safe
        assert decision.mode


@pytest.mark.parametrize("name", PLAYERS)
def test_a_seed_gives_the_same_game(name):
    assert len({play(name, Board(8, 6), None, 5).moves for _ in range(2)}) == 1


@settings(max_examples=200)
@given(boards, seeds)
def test_cycle_always_fills_the_board(board, seed):
    assert referee(board, play("cycle", board, board.area, seed)) == "filled"


@settings(max_examples=150)
@given(boards | st.builds(Board, any_sides, any_sides), seeds)
def test_search_never_crashes(board, seed):
    assert referee(board, play("search", board, None, seed)) != "crashed"


@pytest.mark.parametrize("name", ["search", "cycle", "planner"])
@pytest.mark.parametrize("family", FAMILIES)
def test_the_good_players_play_every_family(name, family):
    boards = (level_board(family, Board(*size), 1) for size in ((12, 8), (14, 10), (16, 14)))
    board = next(each for each in boards if each.walls)  # The smallest, to be quick.
    allowed = ("filled", "looped") if name == "search" else ("filled",)
    assert referee(board, play(name, board, None, 1)) in allowed


@pytest.mark.parametrize("name", ["search", "cycle", "planner"])
def test_a_route_runs_all_the_way_to_the_food_and_is_then_taken(name):
    promised = []
    for position, decision in decisions(name, Board(10, 8), 3):
        assert not promised or decision.route == promised
        if not decision.stalling:
            assert decision.route[-1] == position.food
            promised = decision.route[1:]


def test_a_two_cell_search_does_not_reverse_through_its_old_head():
    for seed in range(300):
        for position, decision in decisions("search", Board(10, 6), seed):
            assert decision.route[0] != position.came_from
            if len(position.body) > 3:
                break


def test_search_fills_most_boards():
    outcomes = [play("search", Board(10, 8), None, seed).outcome for seed in range(40)]
    assert outcomes.count(Outcome.FILLED) >= 36


@given(boards, seeds)
def test_greedy_takes_the_nearest_cell_and_breaks_ties_clockwise_from_up(board, seed):
    for position, decision in decisions("greedy", board, seed):
        head = position.body[0]
        ranked = [
            (board.distance(cell, position.food), board.direction(head, cell))
            for cell in position.safe_cells()
        ]
        assert not ranked or decision.direction == min(ranked)[1]


@settings(max_examples=20)
@given(open_boards, seeds)
def test_wall_ends_on_the_edge_whenever_it_can(board, seed):
    def on_edge(cell):
        x, y = board.xy(cell)
        return x in (0, board.width - 1) or y in (0, board.height - 1)

    for position, decision in decisions("wall", board, seed):
        assert on_edge(decision.route[0]) or not any(map(on_edge, position.safe_cells()))


def test_the_manuals_example_player_beats_greedy(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/reference/strategies.md").read_text(
        encoding="utf-8"
    )
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], example)
    monkeypatch.setitem(PLAYERS, "roomy", example["RoomyPlayer"])
    roomy, greedy = (
        sum(len(play(name, Board(10, 10), None, seed).meals) for seed in range(20))
        for name in ("roomy", "greedy")
    )
    assert roomy > greedy
    game, player = new_game("roomy", Board(10, 10), 1)
    thought = player.why(game.position, player.decide(game.position))()
    assert thought.sentence == "This way I can reach 99 cells."
