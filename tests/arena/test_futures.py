import sys
from collections import deque
from itertools import islice, pairwise, product
from math import inf

import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import DEFAULT_BUDGET, SLICE
from snakesaver.arena.bots.futures import Futures, deepening
from snakesaver.arena.bots.futures.deepening import IterativeDeepening
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import NO_RIVAL, MoveGenerator
from snakesaver.arena.bots.futures.search import PROVEN, AlphaBeta
from snakesaver.arena.match import Match
from snakesaver.arena.rules import advance
from snakesaver.arena.rulesets import RULES
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from tests.arena.positions import SYMMETRIES, drawn, played, scrambled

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


@pytest.mark.parametrize("budget", [SLICE, 8 * DEFAULT_BUDGET])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_right_move_in_every_rotation_and_reflection(puzzle, budget):
    for symmetry in SYMMETRIES:
        state, marked = drawn(PUZZLES[puzzle], symmetry, **CONDITIONS.get(puzzle, {"A": 60}))
        assert answers(state, budget)[-1].route[0] in marked, symmetry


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
    for state in duels(range(400)):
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
    for seed in range(12):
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
    for state in map(scrambled, range(1000)):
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
        after._replace(constrictor=True),
        after._replace(board=Board(11, 11, wrapped=True)),
    ]
    kept = []
    for variant in variants:
        search = AlphaBeta(variant, *variant.snakes, Meter(variant.board))
        search.inherit(earlier)
        kept.append(search.root.branches is not None)
    assert kept == [True, False, False, False]


@pytest.mark.parametrize("rules", RULES)
def test_a_seed_gives_one_game_however_its_slices_are_interleaved(rules):
    entrants = line_up(["futures", "futures", "hunter"])
    alone, *together = (Match(Board(12, 11), entrants, 3, 3000, RULES[rules]) for _ in range(3))
    expected = [turn.after for turn in islice(alone.play(), 15)]
    seen = [], []
    while len(seen[0]) < len(expected):
        for match, states in zip(together, seen, strict=True):
            if turn := match.step():
                states.append(turn.after)
    assert seen == (expected, expected)


@pytest.mark.parametrize("rules", RULES)
def test_futures_beats_the_simple_bots_even_on_a_small_budget(rules):
    rivals = ["hungry", "tail", "cautious", "hunter"] * 2
    matches = [
        Match(Board(9, 8), line_up(["futures", rival]), seed, SLICE, RULES[rules])
        for seed, rival in enumerate(rivals)
    ]
    for match in matches:
        list(match.play())
    assert sum(match.winner == 0 for match in matches) >= 7
