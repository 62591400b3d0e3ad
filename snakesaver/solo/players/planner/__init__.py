"""Keep to one-way streets, where every route is safe, and choose the one that leaves most room.

docs/reference/planner.md has the proof.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.thoughts import Why, nothing_decided
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player
from snakesaver.solo.players.planner.beam_search import BeamSearch
from snakesaver.solo.players.planner.evaluator import RouteEvaluator
from snakesaver.solo.players.planner.local_search import head_for_food, rejoin_best, try_other_exits
from snakesaver.solo.players.planner.tables import LookupTables
from snakesaver.solo.players.planner.weights import WeightTable, table_for
from snakesaver.solo.players.thoughts.planner import weighing

DETOUR = 8  # Steps beyond the shortest route that a viewer would notice.
ON_STREETS, TIDYING = "keeping to one-way streets", "going further, to stay tidy"


class PlannerPlayer(Player):
    description = "Thinks ahead; fills the board fastest, and never loses"
    needs_even_sides = True

    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        self.weight_table = table_for(board)
        self._tables = LookupTables(board)
        self._thinking: Iterator[RouteEvaluator | None] | None = None
        self._mode = ON_STREETS
        self._evaluator: RouteEvaluator | None = None  # If the latest decision chose a route.

    def decide(self, position: Position) -> Decision | None:
        self._evaluator = None
        if not self.plan:
            self._thinking = self._thinking or _think(self._tables, self.weight_table, position)
            evaluator = next(self._thinking)
            if evaluator is None:
                return None
            self.plan, self._evaluator, self._thinking = evaluator.best, evaluator, None
            self._mode = TIDYING if len(self.plan) > evaluator.shortest + DETOUR else ON_STREETS
        return self.follow_plan(position, self._mode)

    def why(self, position: Position, decision: Decision) -> Why:
        return partial(weighing, self._evaluator) if self._evaluator else nothing_decided

    def can_resume(self, position: Position, plan: list[int]) -> bool:
        exits = self._tables.streets.exits
        trail = [*reversed(position.body), *plan]
        on_streets = all(onward in exits[cell] for cell, onward in pairwise(trail))
        return on_streets and position.came_from not in exits[position.body[0]]


def _think(
    tables: LookupTables, table: WeightTable, position: Position
) -> Iterator[RouteEvaluator | None]:
    """Yield None after each slice of work, and then the evaluator with its best route.

    As a method this would make a reference cycle, and keep a finished game's tables in memory.
    """
    evaluator = RouteEvaluator(tables, table, position)
    yield None
    if position.free.bit_count() > 1:  # After the last food no board is left to keep tidy.
        evaluator.prepare()
        yield None
        yield from BeamSearch(evaluator).run()
        yield from try_other_exits(evaluator, rejoin_best)
        yield from try_other_exits(evaluator, head_for_food)
    yield evaluator
