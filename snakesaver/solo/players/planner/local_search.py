"""Improve the best route by taking the other exit at each of its forks."""

from collections.abc import Callable, Iterator

from snakesaver.solo.players.planner.evaluator import RouteEvaluator

MOST_TRIES = 120  # Bounds one food's thinking on large boards.

# Given the evaluator, a route's first cells and the free cells, it returns a whole route or [].
Finish = Callable[[RouteEvaluator, list[int], int], list[int]]


def try_other_exits(evaluator: RouteEvaluator, finish: Finish) -> Iterator[None]:
    """Offer each alternative, completed by `finish`, and pause after every one."""
    streets, bit = evaluator.tables.streets, evaluator.tables.board.bit
    releases = evaluator.releases
    cell, free, step, tries = evaluator.head, evaluator.free, 0, 0
    while step < len(evaluator.best) and tries < MOST_TRIES:
        if step < len(releases):
            free |= releases[step]
        for other in streets.exits[cell]:
            if other != evaluator.best[step] and free & bit[other]:
                start = [*evaluator.best[:step], other]
                if route := start if other == evaluator.food else finish(evaluator, start, free):
                    evaluator.offer(route)
                tries += 1
                yield
                break
        cell = evaluator.best[step]
        free ^= bit[cell]
        step += 1


def head_for_food(evaluator: RouteEvaluator, start: list[int], free: int) -> list[int]:
    """Return `start` and the shortest way on to the food, or [] if there is none."""
    tables, releases = evaluator.tables, evaluator.releases[len(start) :]
    food = tables.board.bit[evaluator.food]
    rest = tables.streets.shortest_route(start[-1], free, releases, food)
    return start + rest if rest else []


def rejoin_best(evaluator: RouteEvaluator, start: list[int], free: int) -> list[int]:
    """Return `start`, the shortest way back to the best route and the rest of that, if legal."""
    tables, releases = evaluator.tables, evaluator.releases[len(start) :]
    ahead = evaluator.best[len(start) :]
    if start[-1] not in ahead:
        way_back = tables.streets.shortest_route(
            start[-1], free, releases, tables.board.mask(ahead)
        )
        if not way_back:
            return []
        start = start + way_back
    route = start + ahead[ahead.index(start[-1]) + 1 :]
    # A shorter route can come to a cell before the tail has left it.
    opens_at = evaluator.opens_at
    return [] if any(opens_at[cell] > step for step, cell in enumerate(route, 1)) else route
