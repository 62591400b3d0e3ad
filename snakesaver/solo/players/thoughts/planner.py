"""`planner` thinks by weighing routes. Its account names one way in which the winner did better.

gap  free cells that the snake would wall off from the largest open space
"""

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
)
from snakesaver.solo.players.planner.evaluator import RouteEvaluator, Weighed
from snakesaver.wording import counted

MOST_RIVALS = 8  # That are looked at, in search of a third route to show.
LEAST_DIFFERENCE = 4  # Cells. A route that differs by fewer is not worth showing.
NEARER = 3  # Steps. A smaller gain in the mean distance to a free cell would not show.


class Candidate(NamedTuple):
    route: list[int]
    gaps: list[int]  # Their cells.
    reach: float
    tidiness: float


class Reason(NamedTuple):
    """Why one route beat another: what the loser does, and what the winner does instead."""

    kind: str
    surprise: float
    fault: str
    merit: str


def weighing(evaluator: RouteEvaluator) -> Thought:
    head, streets = evaluator.head, Arrows(evaluator.tables.streets.exits)
    weighed = {tuple(each.route): each for each in evaluator.weighed}
    count = len(weighed)
    if count <= 1:
        return _only_route(evaluator, streets)
    winner = _candidate(evaluator, weighed.pop(tuple(evaluator.best)))
    extra = len(winner.route) - evaluator.shortest
    losers = list(weighed.values())  # The shortest is first, unless it won.
    first = losers[0] if extra else _most_different(losers, winner.route)[0]
    loser = _candidate(evaluator, first)
    reason = _reason(loser, winner)
    rivals = (
        _candidate(evaluator, each)
        for each in _most_different(losers, winner.route + loser.route)[:MOST_RIVALS]
        if len(set(each.route).difference(winner.route, loser.route)) >= LEAST_DIFFERENCE
    )
    third = next((each for each in rivals if _reason(each, winner).kind == reason.kind), None)

    def trying(words: str, candidate: Candidate, tone: Tone) -> Clause:
        label = counted(len(candidate.route), "step")
        figures: list[Figure] = [Ghost(candidate.route, tone)]
        if reason.kind == "gaps":
            figures.append(Crosses(candidate.gaps))
            label += f", {len(candidate.gaps):,} walled off" if candidate.gaps else ", no gaps"
        wipes = (Arrows, Ghost, Crosses, Label, *([Fan] if candidate is winner else []))
        return Clause(words, [*figures, Label(evaluator.food, label, tone)], wipes)

    lines = [Line([head, *winner.route], Tone.CHOSEN), Line([head, *loser.route], Tone.DOUBTED)]
    lines += [Line([head, *third.route])] if third else []
    choice = f"so I go {extra:,} steps further, which" if extra else "but the shortest"
    clauses = [
        Clause(f"Of {count:,} routes on one-way streets,", [streets, Fan(lines)]),
        *([trying("", third, Tone.PLAIN)] if third else []),
        trying(f"{'the shortest' if extra else 'one'} {reason.fault},", loser, Tone.DOUBTED),
        trying(f"{choice} {reason.merit}.", winner, Tone.CHOSEN),
    ]
    surprise = reason.surprise + min(0.4, extra / 30) if extra else reason.surprise / 4
    return Thought(f"{reason.kind}, further" if extra else reason.kind, surprise, clauses)


def _reason(loser: Candidate, winner: Candidate) -> Reason:
    if len(winner.gaps) < len(loser.gaps):
        fault = f"walls off {counted(len(loser.gaps), 'cell')}"
        if winner.gaps:
            return Reason("gaps", 0.3, fault, f"walls off only {len(winner.gaps):,}")
        return Reason("gaps", 0.45 + min(0.15, len(loser.gaps) / 40), fault, "leaves no gaps")
    if winner.reach + NEARER <= loser.reach:
        return Reason("reach", 0.35, "ends far from the free cells", "ends nearer them")
    if winner.tidiness > loser.tidiness:
        return Reason("tidiness", 0.25, "leaves me loosely coiled", "packs me tighter")
    return Reason("score", 0.02, "leaves a worse board", "scores best")


def _most_different(weighed: list[Weighed], cells: list[int]) -> list[Weighed]:
    """Return the routes in order of how far they stray from `cells`, for their length."""
    seen = set(cells)
    return sorted(weighed, key=lambda each: len(each.route) / 2 - len(set(each.route) - seen))


def _only_route(evaluator: RouteEvaluator, streets: Arrows) -> Thought:
    route = evaluator.best
    steps = counted(len(route), "step")
    taking = [Line([evaluator.head, *route], Tone.CHOSEN), Ghost(route, Tone.CHOSEN)]
    clauses = [
        Clause("On one-way streets I can never be trapped,", [streets]),
        Clause(f"and the food is {steps} away.", [*taking, Label(route[-1], steps, Tone.CHOSEN)]),
    ]
    return Thought("only route", 0, clauses)


def _candidate(evaluator: RouteEvaluator, weighed: Weighed) -> Candidate:
    board, route = evaluator.tables.board, weighed.route
    unseen = free = board.everywhere ^ board.mask((evaluator.trail + route)[len(route) - 1 :])
    largest = 0
    while unseen:
        space = sum(flood(board, unseen & -unseen, unseen))
        largest = max(largest, space, key=int.bit_count)
        unseen ^= space
    return Candidate(route, list(cells_in(free ^ largest)), weighed.reach, weighed.tidiness)
