"""Improve the best route by taking the other exit at each of its forks."""

from collections.abc import Iterator

from snakesaver.solo.players.planner.judge import Judge

MOST_TRIES = 120  # Bounds one food's thinking on large boards.


def try_other_exits(judge: Judge) -> Iterator[None]:
    """Finish each alternative by the shortest way, pausing after every one."""
    streets, bit, releases = judge.town.streets, judge.town.board.bit, judge.releases
    cell, free, step, tries = judge.body[-1], judge.free, 0, 0
    while step < len(judge.best) and tries < MOST_TRIES:
        if step < len(releases):
            free |= releases[step]
        for other in streets.exits[cell]:
            if other != judge.best[step] and free & bit[other]:
                rest = streets.shortest_route(other, free, releases[step + 1 :], judge.food)
                if rest or other == judge.food:
                    judge.offer([*judge.best[:step], other, *rest])
                tries += 1
                yield
                break
        cell = judge.best[step]
        free ^= bit[cell]
        step += 1
