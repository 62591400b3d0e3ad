"""Hold what each player says and shows to the moves that follow, by searches written afresh."""

import re
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from snakesaver.grid.board import Board, cells_in
from snakesaver.grid.streets import Streets
from snakesaver.grid.thoughts import Arrows, Crosses, Fan, Ghost, Label, Line, Loop, Tone, Wave
from snakesaver.lab.bench import play
from snakesaver.solo.game import MOVE_LETTERS
from snakesaver.solo.strategies import new_game
from tests.solo.games import boards, seeds

odd_boards = st.builds(Board, st.sampled_from([5, 7]), st.integers(4, 7))


class Moment(NamedTuple):
    body: list
    food: int
    decision: object
    thought: object
    following: list  # The cells that the head really entered, up to the food.


def moments(name, board, seed):
    """Play a whole game, and only then ask about each move, as the picture lags the game."""
    (game, player), asked, heads = new_game(name, board, seed), [], []
    while game.outcome is None:
        if decision := player.decide(position := game.position):
            asked.append(
                (list(position.body), position.food, decision, player.why(position, decision))
            )
            game.step(decision.direction)
            heads.append(position.body[0])
    for step, (body, food, decision, why) in enumerate(asked):
        if food in heads[step:]:  # Otherwise the game ended in a loop.
            yield Moment(body, food, decision, why(), heads[step : heads.index(food, step) + 1])


def figures(thought, kind):
    return [each for clause in thought.clauses for each in clause.figures if isinstance(each, kind)]


def numbers(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d|\d", text)]


def after(board, body, route):
    """Return the body once it has taken `route` and eaten, having checked every step."""
    for cell in route:
        assert cell in board.neighbours[body[0]] and cell not in body[:-1]
        body = [cell, *body] if cell == route[-1] else [cell, *body[:-1]]
    return body


def spreading(ways, body):
    """Yield the cells first reached on each step, as the tail moves on."""
    frontier, seen, step = {body[0]}, set(), 0
    while frontier:
        step += 1
        frontier = {c for cell in frontier for c in ways[cell]} - seen - set(body[:-step])
        seen |= frontier
        yield frontier


def region(board, start, cells):
    found = [start]
    for cell in found:
        found += [each for each in board.neighbours[cell] if each in cells and each not in found]
    return set(found)


@pytest.mark.parametrize("name", ["search", "cycle", "planner"])
def test_reporting_changes_no_move(name):
    board = Board(8, 6)
    game, player = new_game(name, board, 3)
    moves = ""
    while game.outcome is None:
        if decision := player.decide(game.position):
            player.why(game.position, decision)()
            moves += MOVE_LETTERS[decision.direction]
            game.step(decision.direction)
    assert moves == play(name, board, None, 3).moves


@settings(max_examples=12)
@given(boards | odd_boards, seeds)
@example(Board(14, 8), 1)
def test_search_shows_its_two_waves_and_does_as_they_say(board, seed):
    for body, food, decision, thought, following in moments("search", board, seed):
        if thought is None:
            assert not decision.stalling and decision.route == following
            continue
        wave, *tail_wave = figures(thought, Wave)
        arrows = figures(thought, Arrows)
        assert bool(arrows) == ("one-way" in thought.sentence)
        if len(body) > 2:
            ways = arrows[0].exits if arrows else board.neighbours
            for layer, cells in zip(wave.layers, spreading(ways, body), strict=False):
                assert set(cells_in(layer)) == cells
        if decision.stalling:
            assert figures(thought, Line)[-1].cells[:2] == [body[0], following[0]]
            assert ("play for time" in thought.sentence) == (following[0] != food)
            if "leave the streets" in thought.sentence:
                assert food not in arrows[0].exits[body[0]]
        if thought.kind == "no route":
            assert decision.stalling and not any(layer & board.bit[food] for layer in wave.layers)
            continue
        ((route, _),) = figures(thought, Ghost)
        assert numbers(thought.sentence) == [len(route)] == [len(wave.layers)] and route[-1] == food
        assert decision.stalling == (thought.kind == "refusal")
        assert decision.stalling or route == following
        fed = after(board, body, route)
        if thought.kind == "last food":
            assert len(fed) == board.area
            continue
        reachable = region(board, food, set(board.cells) - set(fed[:-1]))
        shown = set(cells_in(sum(tail_wave[0].layers)))
        assert figures(thought, Label)[-1].cell == fed[-1]
        assert (fed[-1] in shown) == ("can still reach" in thought.sentence) != decision.stalling
        assert shown == reachable if decision.stalling else shown <= reachable


@settings(max_examples=10)
@given(boards, seeds)
def test_cycle_shows_its_loop_and_the_true_reason_for_each_shortcut_or_none(board, seed):
    for body, food, _, thought, following in moments("cycle", board, seed):
        if thought is None:
            continue
        ((loop,),), sentence = figures(thought, Loop), thought.sentence
        assert sorted(loop) == list(board.cells)
        assert [cell for cell in loop if cell in body] == body[::-1] and loop[0] == body[-1]
        onward = (loop * 2)[loop.index(body[0]) :][: len(loop)]
        *stretch, taken = figures(thought, Line)
        assert taken.cells == [body[0], *following]
        assert numbers(figures(thought, Label)[-1].words) == [len(following)]
        assert (thought.kind == "shortcut") == (following[0] != onward[1])
        assert ("half full" in sentence) == (2 * len(body) >= board.area)
        if thought.kind == "shortcut":
            skipped = onward[1 : onward.index(following[0])]
            assert stretch[0].cells[1:-1] == skipped and numbers(sentence) == [len(skipped)]
            assert food not in skipped and not set(body) & set(skipped)
        elif "would" in sentence:
            (((refused,),),) = figures(thought, Crosses)
            assert refused in board.neighbours[body[0]]
            assert stretch[0].cells == onward[: onward.index(refused) + 1]
            assert (food if "food" in sentence else body[-1]) in stretch[0].cells[1:]
        elif numbers(sentence):
            assert numbers(sentence) == [board.distance(body[0], food), len(following)]


@settings(max_examples=8)
@given(boards, seeds)
@example(Board(12, 10), 1)
def test_planner_shows_real_routes_and_counts_what_each_leaves(board, seed):
    exits = Streets(board).exits
    for body, food, _, thought, following in moments("planner", board, seed):
        if thought is None:
            continue
        ghosts = figures(thought, Ghost)
        assert ghosts[-1] == Ghost(following, Tone.CHOSEN)
        if thought.kind == "only route":
            assert numbers(thought.sentence) == [len(following)]
            continue
        ((lines,),) = figures(thought, Fan)
        assert sorted(line.cells for line in lines) == sorted([body[0], *g.route] for g in ghosts)
        assert numbers(thought.sentence)[0] >= len({tuple(g.route) for g in ghosts}) == len(ghosts)
        measures = []
        for clause in thought.clauses[1:]:
            (route, _), *shown, label = clause.figures
            assert route[-1] == food and all(b in exits[a] for a, b in pairwise([body[0], *route]))
            fed = after(board, body, route)
            free, measure = set(board.cells) - set(fed), []
            if "gaps" in thought.kind:
                gaps = set(shown[0].cells)
                room = region(board, min(free - gaps), free)
                assert room == free - gaps
                assert all(len(region(board, cell, gaps)) <= len(room) for cell in gaps)
                measure = [len(gaps)] if gaps else []
            elif thought.kind.startswith("reach"):
                layers = enumerate(spreading(exits, fed), 1)
                measure = [round(mean(steps for steps, cells in layers for _ in cells & free))]
            assert numbers(label.words) == [len(route), *measure]
            measures.append(measure)
        shortest = next(n for n, cells in enumerate(spreading(exits, body), 1) if food in cells)
        extra = len(following) - shortest
        assert not extra or len(ghosts[-2].route) == shortest
        assert ("further" in thought.sentence) == bool(extra)
        loser, winner = measures[-2:]
        assert numbers(thought.sentence)[1:] == [*loser, *[extra][:extra], *winner]
        assert winner < loser or not loser


@pytest.mark.parametrize("name", ["search", "cycle", "planner"])
@settings(max_examples=4)
@given(boards, seeds)
@example(Board(10, 10), 2)
def test_the_huds_words_are_true_of_the_route_on_show(name, board, seed):
    exits, (game, player) = Streets(board).exits, new_game(name, board, seed)
    next_on_loop = dict(pairwise([*player.track, *player.track[:1]]))
    shortest = length = 0
    while game.outcome is None:
        is_new = not player.plan
        if (decision := player.decide(game.position)) is None:
            continue
        body, food, route = list(game.position.body), game.position.food, decision.route
        moves = list(pairwise([body[0], *route]))
        if is_new and not decision.stalling and len(body) > 2:
            layers = enumerate(spreading(exits if name == "planner" else board.neighbours, body), 1)
            shortest, length = next((n for n, cells in layers if food in cells), 0), len(route)
        assert {
            "taking the shortest safe way": length == shortest,
            "keeping to one-way streets": all(b in exits[a] for a, b in moves),
            "going further, to stay tidy": length > shortest + 8 or len(body) <= 3,
            "following its loop": all(next_on_loop.get(a) == b for a, b in moves),
            "using its loop as a guide": name == "cycle" and route[-1] == food,
            "waiting for room": decision.stalling,
            "trying another way": decision.stalling,
        }[decision.mode]
        game.step(decision.direction)
