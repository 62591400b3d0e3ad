import sys
from collections import deque
from itertools import islice, pairwise, product
from math import inf
from pathlib import Path

import numpy as np
import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import DEFAULT_BUDGET, SLICE
from snakesaver.arena.bots.futures import Futures, deepening, duel, fitted
from snakesaver.arena.bots.futures.deepening import IterativeDeepening
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import NO_RIVAL, MoveGenerator
from snakesaver.arena.bots.futures.search import PROVEN, AlphaBeta
from snakesaver.arena.bots.futures.zone import zone_of
from snakesaver.arena.match import Match
from snakesaver.arena.rules import advance
from snakesaver.arena.rulesets import RULES
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from tests.arena.positions import SYMMETRIES, drawn, played, scrambled
from tests.benchmarks import fit_futures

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
    "a way out across the edge": """
        . . . . . . .
        v < < . . . .
        A . ^ . . . !
        > > ^ . . . .
        ^ < < < . . .
        . . . . . B <
    """,
    "a hazard that would be fatal": """
        . . ~ ~ * . .
        . ! A ~ . . .
        . . ^ . . . .
        . . ^ . . B <
    """,
    "food amid hazards, before it is too late": """
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        @ ~ ~ ~ . . . ! A . . . . . . . . .
        ~ ~ ~ ~ . . . . ^ . . . . . . . . .
        ~ ~ ~ ~ . . . . ^ . . . . . . . . .
        ~ ~ ~ ~ . . . . . . . . . . . . . .
        ~ ~ ~ ~ . . . . . . . . . . . . . .
        ~ ~ ~ ~ . . . . . . . . . . . B < <
    """,
    "food on a large board, however long the lead": """
        . . . . . . . . . . . . . . . . . . . . . . . .
        . > > > > > > > > > > > > v . . . . . . . . . .
        . ^ < < < < < < < < . . . v . . . . . . . . . .
        . . . . . . . . . . . . . > > > > A % . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . . . . . . . .
        . B < < . . . . . . . . . . . . . . . . . . . .
    """,
    "the smaller of two rooms, as only there a tail moves on in time": """
        . . . ! A . . . . .
        . . . . ^ . . . . .
        . . . . ^ . . . . .
        > > > v ^ < < < < <
        ^ . . > > > > > > ^
        ^ < < < < < . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . B < <
    """,
    "the larger of two rooms, as tails stay put": """
        . . . . ! A . . .
        . . . . . ^ . . .
        . . . . . ^ < < <
        > > > > > > > v .
        . . . . . . . v .
        . . . . . . B < .
    """,
}
CONDITIONS = {
    "starving": {"A": 3},
    "a way out across the edge": {"rules": "wrapped"},
    "a hazard that would be fatal": {"A": 15},
    "the larger of two rooms, as tails stay put": {"rules": "constrictor"},
}


def answers(state, budget, bot=None):
    return list((bot or Futures()).think(Senses(state), state.snakes[0], budget))


def duels(seeds):
    """Crowded positions in every mode, with two snakes."""
    states = map(scrambled, seeds)
    return [state._replace(snakes=state.snakes[:2]) for state in states if len(state.snakes) > 1]


def steps(state, snake):
    return [state.board.step(snake.body[0], direction) for direction in Direction]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_right_move_in_every_rotation_and_reflection_and_after_long_thought(puzzle):
    for symmetry, budget in [*product(SYMMETRIES, [SLICE]), (SYMMETRIES[0], 8 * DEFAULT_BUDGET)]:
        state, marked = drawn(PUZZLES[puzzle], symmetry, **CONDITIONS.get(puzzle, {"A": 60}))
        assert answers(state, budget)[-1].route[0] in marked, symmetry


CLOSING = """
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
    ~ ~ . . . . . . . . .
    ~ ~ . . . . . . . . .
    ~ @ . . ! A < < < < .
    ~ ~ . . . . . . . . .
    ~ ~ . . . . . . . . .
    ~ ~ . . . . . . . . .
    ~ ~ . . . . . . . . .
    ~ ~ . . . . B < < < <
    ~ ~ . . . . . . . . .
"""


def test_the_zone_says_what_may_close_next_and_what_the_way_out_costs():
    state, _ = drawn(CLOSING)
    zone, cell = zone_of(state.board, state.hazard_map), state.board.cell
    assert zone.core == state.board.mask(cell(x, y) for x in range(3, 10) for y in range(3, 10))
    assert [zone.threats[cell(2, 2)], zone.threats[cell(10, 5)]] == [0.5, 0.25]
    assert [zone.exposures[cell(*xy)] for xy in [(1, 4), (0, 4), (0, 0)]] == [0, 15, 45]
    assert state.food & zone.within_reach


def test_in_royale_a_hungry_snake_makes_for_food_in_the_zone_before_the_search_sees_it():
    for symmetry in SYMMETRIES:
        state, marked = drawn(CLOSING, symmetry, A=12)
        assert answers(state._replace(shrinks_in=20), 0)[-1].route[0] in marked


def test_the_estimate_allows_for_how_soon_the_zone_closes_in():
    rows = CLOSING.replace("A < < < <", ". . . . .").strip().splitlines()
    rows[2] = "~ ~ . . . A < < < < ."

    def estimate(rows, turns):
        state = drawn("\n".join(rows))[0]._replace(shrinks_in=turns)
        search = AlphaBeta(state, *state.snakes, Meter(state.board))
        return search.evaluator.evaluate(search.root)

    for board in rows, [f"{row} ." for row in rows]:  # The second is too large for fitted weights.
        assert estimate(board, 1) != estimate(board, 25)


def test_the_searchs_moves_match_the_rules_in_every_mode():
    def compare(generator, node, state, depth):
        vacant, expected = generator.vacant(node), {}
        for heads in product(*(steps(state, snake) for snake in state.snakes)):
            after, deaths = advance(state, heads)
            if not deaths:
                expected[heads] = after
        moves, replies = (
            generator.moves(each, vacant, node.food) for each in (node.us, node.rival)
        )
        pairs = {(a.head, b.head): (a, b) for a, b in product(moves, replies) if a.head != b.head}
        assert pairs.keys() == expected.keys()
        for heads, after in expected.items():
            child = generator.child(node, *pairs[heads])
            fresh = MoveGenerator(after, []).root(*after.snakes)
            for field in ("us", "rival", "free", "food"):
                assert getattr(child, field) == getattr(fresh, field)
            modes.add((state.board.wrapped, state.constrictor, bool(state.hazards)))
            if depth > 1:
                compare(generator, child, after, depth - 1)

    modes = set()
    for state in duels(range(200)):
        generator = MoveGenerator(state, [])
        compare(generator, generator.root(*state.snakes), state, 2)
    assert len(modes) == 8


def test_a_dead_rival_and_the_bystanders_tails_leave_the_board():
    state, _ = drawn("A < . . \n . . . . \n B < < . \n C < < .")
    us, rival, bystander = state.snakes
    generator = MoveGenerator(state, [bystander])
    root = generator.root(us, rival)
    move = generator.moves(root.us, generator.vacant(root), 0)[0]
    filled = state.board.mask([move.head, us.body[0], *bystander.body[:2]])
    assert generator.child(root, move, NO_RIVAL).free == state.board.everywhere ^ filled


def verdict(state, move, depth):
    """By the rules alone: 1 if the move forces a win, -1 if it can be made to lose, else 0."""
    outcomes = []
    for reply in steps(state, state.snakes[1]):
        after, deaths = advance(state, [move, reply])
        if deaths:
            outcomes.append(
                sum(-1 if death.seat == state.snakes[0].seat else 1 for death in deaths)
            )
        elif depth > 1:
            outcomes.append(
                max(verdict(after, m, depth - 1) for m in steps(after, after.snakes[0]))
            )
        else:
            outcomes.append(0)
    return min(outcomes)


@pytest.mark.parametrize("rules", RULES)
def test_without_pruning_the_search_proves_what_the_rules_do(rules, monkeypatch):
    monkeypatch.setattr("snakesaver.arena.bots.futures.search.FUTILITY_MARGIN", inf)
    seen = set()
    for seed in range(8):
        for state in played(Board(5, 5), 2, seed, rules=rules)[-4:]:
            search = AlphaBeta(state, *state.snakes, Meter(state.board))
            for branch in search.branches(search.root):
                score = search.score_move(search.root, branch, 2, -inf, inf)
                expected = verdict(state, branch.us.head, 2)
                assert (score > PROVEN) - (score < -PROVEN) == expected
                seen.add(expected)
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("budget", [0, SLICE + 500])
def test_no_answer_must_kill_it_when_another_move_need_not(budget):
    def must_die(state, cell):
        replies = product(*(steps(state, rival) for rival in state.snakes[1:]))
        turns = (advance(state, [cell, *heads]) for heads in replies)
        return all(any(death.seat == 0 for death in deaths) for _, deaths in turns)

    bot = Futures()  # What it remembers of other positions must do no harm.
    for state in map(scrambled, range(300)):
        cells = steps(state, state.snakes[0])
        for move in answers(state, budget, bot):
            if must_die(state, cells[move.direction]):
                assert all(must_die(state, cell) for cell in cells), state


def test_when_every_move_can_be_beaten_it_takes_the_one_that_needs_a_right_guess():
    # B can meet us at once on the marked cell. The other way lasts longer, but is a dead end.
    state, marked = drawn("""
        . . . . . . . . .
        . . . . . . . . .
        . . B < . . . . .
        . . ! ^ < < . . .
        > > A . . ^ < < <
    """)
    assert answers(state, DEFAULT_BUDGET)[-1].route[0] in marked


@pytest.mark.parametrize(("size", "count"), [((11, 11), 2), ((11, 11), 4), ((64, 36), 8)])
def test_thinking_comes_in_slices_and_ends_with_the_budget(size, count):
    state = played(Board(*size), count, 1, turns=10)[-1]
    moves = answers(state, 20 * SLICE)
    assert 5 <= len(moves) <= 21
    route = [state.snakes[0].body[0], *moves[-1].route]
    assert len(route) > 3 and all(b in state.board.neighbours[a] for a, b in pairwise(route))
    assert moves == answers(state, 20 * SLICE)


def test_a_forced_move_is_answered_at_once_and_a_quiet_one_sooner():
    forced, _ = drawn("A < < . \n . . . . \n . . B <")
    assert len(answers(forced, sys.maxsize)) == 1
    near, far = (played(Board(side, side), 2, 0, turns=1)[0] for side in (9, 40))
    assert len(answers(far, 20 * SLICE)) <= 6 < len(answers(near, 20 * SLICE))


def test_an_endless_budget_ends_when_the_tree_is_full(monkeypatch):
    monkeypatch.setattr(deepening, "MAX_NODES", 500)
    state = played(Board(11, 11), 2, 1, turns=10)[-1]
    moves = Futures().think(Senses(state), state.snakes[0], sys.maxsize)
    assert len(list(islice(moves, 100))) < 30


def test_the_tree_is_kept_only_for_a_position_that_it_foresaw():
    state = played(Board(11, 11), 2, 1, turns=10)[-1]
    first = IterativeDeepening(Senses(state), state.snakes[0])
    deque(first.run(DEFAULT_BUDGET), 0)
    (earlier,) = first.searches
    branch = earlier.root.branches[0]
    after, _ = advance(state, [branch.us.head, branch.replies[0].head])
    variants = [after, after._replace(food=after.food ^ 1 << after.board.cell(0, 0))]
    variants += [
        after._replace(shrinks_in=9),
        after._replace(constrictor=True),
        after._replace(board=Board(11, 11, wrapped=True)),
    ]
    kept = []
    for variant in variants:
        search = AlphaBeta(variant, *variant.snakes, Meter(variant.board))
        search.inherit(earlier)
        kept.append(search.root.branches is not None)
    assert kept == [True, False, True, False, False]


@pytest.mark.parametrize("rules", RULES)
def test_a_seed_gives_one_game_however_its_slices_are_interleaved(rules):
    entrants = line_up(["futures", "futures", "hunter"])
    alone, *together = (Match(Board(12, 11), entrants, 3, 2500, RULES[rules]) for _ in range(3))
    expected = [turn.after for turn in islice(alone.play(), 8)]
    seen = [], []
    while len(seen[0]) < len(expected):
        for match, states in zip(together, seen, strict=True):
            if turn := match.step():
                states.append(turn.after)
    assert seen == (expected, expected)


@pytest.mark.parametrize("rules", RULES)
def test_futures_beats_the_simple_bots_even_on_a_small_budget(rules):
    rivals = ["hungry", "tail", "cautious", "hunter"]
    matches = [
        Match(Board(7, 7), line_up(["futures", rival]), seed, SLICE // 2, RULES[rules])
        for seed, rival in enumerate(rivals)
    ]
    for match in matches:
        list(match.play())
    assert sum(match.winner == 0 for match in matches) >= 3


@pytest.fixture
def weights_put_back():
    shipped = dict(fitted.WEIGHTS)
    yield
    fitted.WEIGHTS.update(shipped)
    duel.blended_weights.cache_clear()


def test_the_shipped_file_is_in_the_fitters_own_form():
    assert fit_futures.source() == Path(fitted.__file__).read_text("utf-8")


def test_regression_finds_the_weights_behind_its_targets():
    rng = np.random.default_rng(0)
    truth, features = rng.normal(size=(3, 2)), rng.normal(size=(5000, 3))
    shares = rng.dirichlet([1, 1], 5000)
    targets = fit_futures.chance((features @ truth * shares).sum(axis=1))
    found = fit_futures.regress(features, shares, targets, np.zeros_like(truth))
    assert found == pytest.approx(truth, abs=0.05)


@pytest.mark.usefixtures("weights_put_back")
@pytest.mark.parametrize("table", fit_futures.GAMES)
def test_a_fit_replaces_every_weight_whatever_they_were_before(table):
    shipped = fitted.WEIGHTS[table]
    fit_futures.train(table, [2])
    first = fitted.WEIGHTS[table]
    fit_futures.train(table, [2])
    assert fitted.WEIGHTS[table] == first != shipped
    assert list(first) == list(shipped)
    for name in fit_futures.SIDES[table]:  # At level lengths, neither side is favoured.
        assert first[f"longer {name}"][:2] == tuple(-each for each in first[f"shorter {name}"][:2])
