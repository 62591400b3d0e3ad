"""`planner` thinks by weighing routes. Its account names one way in which the winner did better.

gap  free cells that the snake would wall off from the largest open space
"""

from collections.abc import Sequence
from typing import NamedTuple

from snakesaver.grid.board import cells_in
from snakesaver.grid.floods import flood
from snakesaver.grid.thoughts import (
    Arrows,
    Clause,
    Crosses,
    Fan,
    Figure,
    Ghost,
    Label,
    Line,
    Thought,
    Tone,
    Wave,
)
from snakesaver.solo.players.planner.evaluator import RouteEvaluator, Weighed
from snakesaver.wording import counted

MOST_RIVALS = 12  # That are looked at, in search of a third route to show.
LEAST_DIFFERENCE = 3  # Cells. A route that differs by fewer is not worth showing.
LONGEST_RIVAL = 12  # Steps more than the winner.
NEARER = 3  # Steps. A smaller gain in the mean distance to the next food would not show.


class Candidate(NamedTuple):
    route: list[int]
    gaps: list[int]  # Their cells.
    weighed: Weighed


class Side(NamedTuple):
    """What is said and shown of one route, after its ghost has run."""

    words: str
    label: str = ""
    figures: Sequence[Figure] = ()


class Comparison(NamedTuple):
    kind: str
    surprise: float
    loser: Side
    winner: Side


def weighing(evaluator: RouteEvaluator) -> Thought:
    head, streets = evaluator.head, Arrows(evaluator.tables.streets.exits)
    weighed = {tuple(each.route): each for each in evaluator.weighed}
    count = len(weighed)
    if count <= 1:
        return _only_route(evaluator, streets)
    winner = _candidate(evaluator, weighed.pop(tuple(evaluator.best)))
    extra = len(winner.route) - evaluator.shortest
    losers = list(weighed.values())  # The shortest is first, unless it won.
    loser = _candidate(evaluator, losers[0] if extra else _most_different(losers, winner.route)[0])
    kind, surprise, fault, merit = _compare(evaluator, loser, winner)
    # Two ghosts and their waves leave no time for a third.
    third = None if kind == "reach" else _third(evaluator, losers, loser, winner)

    def trying(opening: str, candidate: Candidate, side: Side, tone: Tone, stop: str) -> Clause:
        label = Label(evaluator.food, counted(len(candidate.route), "step") + side.label, tone)
        wipes = (Arrows, Ghost, Crosses, Wave, Label, *([Fan] if candidate is winner else []))
        figures = [Ghost(candidate.route, tone), *side.figures, label]
        return Clause(opening and f"{opening} {side.words}{stop}", figures, wipes)

    lines = [Line([head, *winner.route], Tone.CHOSEN), Line([head, *loser.route], Tone.DOUBTED)]
    clauses = []
    if third:
        lines.append(Line([head, *third.route]))
        clauses.append(
            trying("", third, _gaps(third) if "gaps" in kind else Side(""), Tone.PLAIN, "")
        )
    choice = f"so I go {extra:,} steps further, which" if extra else "and the shortest"
    clauses = [
        Clause(f"Of {count:,} routes on one-way streets,", [streets, Fan(lines)]),
        *clauses,
        trying("the shortest" if extra else "one", loser, fault, Tone.DOUBTED, ","),
        trying(choice, winner, merit, Tone.CHOSEN, "."),
    ]
    if extra:
        return Thought(f"{kind}, further", surprise * min(1, 0.55 + extra / 27), clauses)
    return Thought(kind, surprise / 4, clauses)


def _compare(evaluator: RouteEvaluator, loser: Candidate, winner: Candidate) -> Comparison:
    if len(winner.gaps) < len(loser.gaps):
        fault, merit = _gaps(loser), _gaps(winner)
        if winner.gaps:
            surprise = 0.9 - 0.7 * len(winner.gaps) / len(loser.gaps)
            words = f"walls off only {len(winner.gaps):,}"
            return Comparison("fewer gaps", surprise, fault, merit._replace(words=words))
        surprise = min(1, 0.8 + len(loser.gaps) / 40)
        return Comparison("no gaps", surprise, fault, merit._replace(words="leaves no gaps"))
    if winner.weighed.reach + NEARER <= loser.weighed.reach:
        (far, far_wave), (near, near_wave) = (_reach(evaluator, c.route) for c in (loser, winner))
        if 0 < near <= far - NEARER:
            words = f"leaves the next food about {far:,} steps off"
            return Comparison(
                "reach",
                0.8 if far - near >= len(winner.route) - len(loser.route) else 0.2,
                Side(words, f", then about {far:,}", [far_wave]),
                Side(f"makes it {near:,}", f", then about {near:,}", [near_wave]),
            )
    if winner.weighed.tidiness > loser.weighed.tidiness:
        return Comparison(
            "tidiness", 0.3, Side("leaves me loosely coiled"), Side("packs me tighter")
        )
    is_longer = len(loser.route) > len(winner.route)
    words = "is not worth its extra steps" if is_longer else "leaves a worse board"
    return Comparison("score", 0.05, Side(words), Side("scores best"))


def _gaps(candidate: Candidate) -> Side:
    gaps = candidate.gaps
    label = f", {len(gaps):,} walled off" if gaps else ", no gaps"
    return Side(f"walls off {counted(len(gaps), 'cell')}", label, [Crosses(gaps)])


def _reach(evaluator: RouteEvaluator, route: list[int]) -> tuple[int, Wave]:
    """Return the mean steps to a free cell after `route`, or 0 if unknown, and the wave to them.

    The score has the same mean, but taken over a sample of the cells.
    """
    board, trail = evaluator.tables.board, _trail_after(evaluator, route)
    free = board.everywhere ^ board.mask(trail)
    layers = evaluator.tables.streets.flood(trail[-1], free, map(board.bit.__getitem__, trail))
    layers = [layer & free for layer in layers]
    while layers and not layers[-1]:
        layers.pop()
    total = sum(steps * layer.bit_count() for steps, layer in enumerate(layers, 1))
    return round(total / free.bit_count()) if sum(layers) == free else 0, Wave(layers, counts=True)


def _third(
    evaluator: RouteEvaluator, losers: list[Weighed], loser: Candidate, winner: Candidate
) -> Candidate | None:
    """Return another route that looks different, and does not look better than the winner."""
    shown = winner.route + loser.route
    short = [each for each in losers if len(each.route) <= len(winner.route) + LONGEST_RIVAL]
    for each in _most_different(short, shown)[:MOST_RIVALS]:
        if len(set(each.route).difference(shown)) >= LEAST_DIFFERENCE:
            third = _candidate(evaluator, each)
            if (len(third.gaps), len(third.route)) > (len(winner.gaps), len(winner.route)):
                return third
    return None


def _most_different(weighed: list[Weighed], cells: list[int]) -> list[Weighed]:
    """Return the routes in order of how far they stray from `cells`, for their length."""
    seen = set(cells)
    return sorted(weighed, key=lambda each: len(each.route) / 2 - len(set(each.route) - seen))


def _only_route(evaluator: RouteEvaluator, streets: Arrows) -> Thought:
    route = evaluator.best
    steps = counted(len(route), "step")
    taking: list[Figure] = [Line([evaluator.head, *route], Tone.CHOSEN), Ghost(route, Tone.CHOSEN)]
    clauses = [
        Clause("On one-way streets I can never be trapped,", [streets]),
        Clause(f"and the food is {steps} away.", [*taking, Label(route[-1], steps, Tone.CHOSEN)]),
    ]
    return Thought("only route", 0, clauses)


def _candidate(evaluator: RouteEvaluator, weighed: Weighed) -> Candidate:
    board, route = evaluator.tables.board, weighed.route
    unseen = free = board.everywhere ^ board.mask(_trail_after(evaluator, route))
    largest = 0
    while unseen:
        space = sum(flood(board, unseen & -unseen, unseen))
        largest = max(largest, space, key=int.bit_count)
        unseen ^= space
    return Candidate(route, list(cells_in(free ^ largest)), weighed)


def _trail_after(evaluator: RouteEvaluator, route: list[int]) -> list[int]:
    return (evaluator.trail + route)[len(route) - 1 :]
