"""Improve the best route by taking the other exit at each of its forks."""

from collections.abc import Iterator

from snakesaver.solo.players.planner.evaluator import RouteEvaluator

MOST_TRIES = 120  # Bounds one food's thinking on large boards.


def try_other_exits(evaluator: RouteEvaluator) -> Iterator[None]:
    """Offer each alternative, finished by the shortest way, and pause after every one."""
    streets, bit = evaluator.tables.streets, evaluator.tables.board.bit
    releases, food = evaluator.releases, evaluator.food
    cell, free, step, tries = evaluator.head, evaluator.free, 0, 0
    while step < len(evaluator.best) and tries < MOST_TRIES:
        if step < len(releases):
            free |= releases[step]
        for other in streets.exits[cell]:
            if other != evaluator.best[step] and free & bit[other]:
                rest = streets.shortest_route(other, free, releases[step + 1 :], food)
                if rest or other == food:
                    evaluator.offer([*evaluator.best[:step], other, *rest])
                tries += 1
                yield
                break
        cell = evaluator.best[step]
        free ^= bit[cell]
        step += 1
