"""Keep to one-way streets, where every route is safe, and choose the one that leaves most room.

docs/planner.md has the proof.
"""

from collections.abc import Iterator
from random import Random

from snakesaver.grid.board import Board
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player
from snakesaver.solo.players.planner.forks import try_other_exits
from snakesaver.solo.players.planner.judge import Judge
from snakesaver.solo.players.planner.sweep import Sweep
from snakesaver.solo.players.planner.town import Town

DETOUR = 8  # Steps beyond the shortest route, or the straight line, that a watcher would notice.


class PlannerPlayer(Player):
    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        self._town = Town(board)
        self._meal: Iterator[Decision | None] = iter(())

    def decide(self, position: Position) -> Decision | None:
        for decision in self._meal:
            return decision
        self._meal = _plan_and_eat(self._town, position)
        return next(self._meal)


def _plan_and_eat(town: Town, position: Position) -> Iterator[Decision | None]:
    """Not a method: that would make a cycle, and keep a finished game's tables in memory."""
    judge = Judge(town, position)
    yield None
    if position.free.bit_count() > 1:  # After the last food no board is left to keep tidy.
        judge.open()
        yield None
        yield from Sweep(judge).run()
        yield from try_other_exits(judge)
    route, mode = judge.best, _mode(judge)
    for step, cell in enumerate(route):
        direction = town.board.direction(route[step - 1] if step else judge.body[-1], cell)
        yield Decision(direction, mode, route[step:])


def _mode(judge: Judge) -> str:
    if len(judge.best) > judge.shortest + DETOUR:
        return "tidying on the way"
    if any(judge.opens_at[cell] for cell in judge.best):
        return "timing the tail"
    if judge.shortest > judge.town.board.distance(judge.body[-1], judge.food) + DETOUR:
        return "going round"
    return "straight to the food"
