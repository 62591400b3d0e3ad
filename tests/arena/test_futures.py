from math import inf

import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import DEFAULT_BUDGET, SLICE
from snakesaver.arena.bots.futures import Futures
from snakesaver.arena.bots.futures.duel import Duel
from snakesaver.arena.bots.futures.findings import PROVEN, WIN, Findings, best_of
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.playouts import Playouts
from snakesaver.arena.match import Match
from snakesaver.arena.rules import advance
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board
from tests.arena.positions import SYMMETRIES, drawn, played

# A is to move, to a marked cell.
PUZZLES = {
    "food down a dead end": """
        ! A . * . v < . . . .
        . ^ < < < < ^ . . . .
        . . . . . . ^ . . . .
        . . . . . . ^ . . . .
        . . . . . . ^ . . . .
        . . . . . . ^ . . . .
        . . . . . . ^ . B < <
    """,
    "a tunnel longer than the horizon": """
        . . ! A . * . . . . . . . . . . . . . . . . . v <
        . . . ^ < < < < < < < < < < < < < < < < < < < < ^
        . . . . . > > > > > > > > > > > > > > > > > > > ^
        . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . B < < .
    """,
    "cornered by a longer head": """
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . v < <
        ! . . . v . .
        A * B < < . .
        ^ < . . . . .
    """,
    "food where a longer head can corner us": """
        * . . . . . .
        . . . . . . .
        . . v v . . !
        . . v > > > A
        v < < . . . *
        v . . . . . .
        > > > B . . .
    """,
    "starving": """
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . B <
        . . . . . . ^
        . v < . . . .
        . A ! . * . .
    """,
    "a forced kill": """
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . * . .
        . . . . . . . . .
        > > > > > > A . .
        . > > > > B ! . .
    """,
    "a kill that takes several turns": """
        . . . . . . . . .
        . . . . . . . . .
        . . . * . . . . .
        . . . . . . . . .
        > > > A ! . . . .
        . > > B . . . . .
    """,
    "two longer heads": """
        . . . . . . . . .
        . . . . . . . . .
        . . . . ! . . . .
        v . B * A * C . v
        > > ^ . ^ . ^ < <
        . . . . ^ . . . .
    """,
}
HEALTH = {"starving": 3}


@pytest.mark.parametrize("budget", [DEFAULT_BUDGET, 8 * DEFAULT_BUDGET])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_right_move_in_every_rotation_and_reflection(puzzle, budget):
    for symmetry in SYMMETRIES:
        position, marked = drawn(PUZZLES[puzzle], symmetry, A=HEALTH.get(puzzle, 60))
        *_, decision = Futures().think(Senses(position), position.snakes[0], budget)
        assert decision.route[0] in marked, symmetry


def finish(search):
    try:
        while True:
            next(search)
    except StopIteration as stop:
        return stop.value


def verdict(position, move, depth):
    """By the rules alone: 1 if the move forces a win, -1 if it can be made to lose, else 0."""
    outcomes = []
    for reply in position.board.neighbours[position.snakes[1].body[0]]:
        after, deaths = advance(position, [move, reply])
        if deaths:
            outcomes.append(sum(1 if death.seat else -1 for death in deaths))
        else:
            moves = after.board.neighbours[move]
            outcomes.append(max(verdict(after, m, depth - 1) for m in moves) if depth > 1 else 0)
    return min(outcomes)


def test_the_search_proves_what_the_rules_do():
    seen = set()
    for seed in range(12):
        for position in played(Board(5, 5), 2, seed)[-5:]:
            senses = Senses(position)
            duel = Duel(senses, *position.snakes, Meter(position.board, inf))
            for move in senses.exits(position.snakes[0]):
                score, _ = finish(duel.search(move, 3, -inf, inf))
                expected = verdict(position, move, 3)
                assert (score > PROVEN) - (score < -PROVEN) == expected
                seen.add(expected)
    assert seen == {-1, 0, 1}


def test_playouts_see_a_dead_end():
    position, (way_out,) = drawn(PUZZLES["food down a dead end"])
    senses, snake = Senses(position), position.snakes[0]
    playouts = Playouts(senses, snake, senses.exits(snake), Meter(position.board, inf))
    while not playouts.finished:
        finish(playouts.play_round())
    (dead_end,) = set(senses.exits(snake)) - {way_out}
    assert playouts.outlook(dead_end) < -0.7 < 0 <= playouts.outlook(way_out)


@pytest.mark.parametrize(("size", "count"), [((11, 11), 2), ((64, 36), 8)])
def test_thinking_comes_in_slices_and_ends_with_the_budget(size, count):
    position = played(Board(*size), count, 1, turns=10)[-1]
    decisions = list(Futures().think(Senses(position), position.snakes[0], 20 * SLICE))
    assert 15 <= len(decisions) <= 21
    assert len(decisions[-1].route) >= 3


def test_studies_are_compared_at_the_same_depth_unless_proven():
    deep, shallow = Findings([1], (0, 5, 90)), Findings([2], (0, 8))
    lost, won = Findings([3], (0, 70, 70, -WIN)), Findings([4], (-9, -9, -9, WIN))
    assert best_of([deep, shallow, lost]) == shallow
    assert best_of([deep, won]) == won


def test_futures_beats_the_simple_bots_even_on_a_small_budget():
    rivals = ["hungry", "tail", "cautious", "hunter"] * 2
    matches = [
        Match(Board(7, 7), line_up(["futures", rival]), seed, DEFAULT_BUDGET // 4)
        for seed, rival in enumerate(rivals)
    ]
    for match in matches:
        list(match.play())
    assert sum(match.winner == 0 for match in matches) >= 7
