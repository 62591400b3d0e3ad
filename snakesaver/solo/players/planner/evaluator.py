"""Score routes by the board that they leave behind, and keep the best.

trail  the body from tail to head, then a route: cells in the order in which the tail leaves them
hug    a second pass through a junction, which lays the body against itself
neck   the cells just behind the head. The next route often runs back along them, if they are bare.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import inf
from operator import or_
from typing import NamedTuple

from snakesaver.solo.game import Position
from snakesaver.solo.players.planner.tables import SPREAD_SAMPLES, LookupTables
from snakesaver.solo.players.planner.weights import UNIT, WeightTable, weights_for

TIGHT_TURN = 12  # Steps. Hugging what was laid this recently is worth less.
SPREAD_MARGIN = 7  # A route this far behind before its spread is measured will not catch up.


class Weighed(NamedTuple):
    """A route that was offered, and two terms of its score."""

    route: list[int]
    reach: float
    tidiness: float


class RouteEvaluator:
    """Compares routes to one food. `best` is a legal route from the start, and stays one."""

    def __init__(self, tables: LookupTables, table: WeightTable, position: Position) -> None:
        board = tables.board
        self.tables, self.free, self.food = tables, position.free, position.food
        self.head = position.body[0]
        self.trail = trail = list(reversed(position.body))
        self.releases = [board.bit[cell] for cell in trail]
        self.opens_at = [0] * len(board.bit)  # The first step that may enter each cell.
        for step, cell in enumerate(trail, 1):
            self.opens_at[cell] = step
        food = board.bit[self.food]
        self.best = tables.streets.shortest_route(self.head, self.free, self.releases, food)
        self.shortest = len(self.best)
        self.weighed: list[Weighed] = []
        self._best_score = self._best_before_spread = inf
        # Like the other lists named "from", this is indexed by how many cells the tail has left.
        packed = map(tables.reach_search.packed_bit.__getitem__, reversed(trail))
        self._packed_from = [*accumulate(packed, or_, initial=0)][::-1]
        reach = self._reach(trail, self._packed_from[0])
        self.weights = weights_for(table, board.area, len(trail), reach)
        then = self.shortest + self.weights.horizon
        self.vacant = [cell for cell in tables.landmarks if self.opens_at[cell] <= then]
        halves = 2 * SPREAD_SAMPLES
        samples = {n * len(self.vacant) // halves for n in range(1, halves, 2)}
        self._landmarks = [cell for index, cell in enumerate(self.vacant) if index in samples]
        self.site_reward: list[int] = []
        self._food_distance: list[int] = []
        self._tidiness_from: list[int] = []
        self._food_distance_from: list[int] = []

    def prepare(self) -> None:
        """Work out what all routes have in common, and score the shortest one."""
        tables, weights, opens_at = self.tables, self.weights, self.opens_at
        rim, wall, twin = weights.rim, weights.wall, tables.streets.twin
        self.site_reward = [
            int(rim * outwardness) + (wall if by_wall else 0)
            for outwardness, by_wall in zip(tables.outwardness, tables.by_wall, strict=True)
        ]
        rewards = []
        for step, cell in enumerate(self.trail, 1):
            gap = opens_at[twin[cell]] - step
            rewards.append(self.site_reward[cell] + (self._hug_reward(cell, gap) if gap > 0 else 0))
        # Summing twice counts each reward once for every step that its cell stays.
        self._tidiness_from = _suffix_sums(_suffix_sums(rewards))
        food_x, food_y = tables.places[self.food]
        self._food_distance = [abs(x - food_x) + abs(y - food_y) for x, y in tables.places]
        self._food_distance_from = _suffix_sums([self._food_distance[c] for c in self.trail])
        self.offer(self.best)

    def offer(self, route: list[int]) -> bool:
        """Keep a legal `route` if it is the best so far, and return whether it was."""
        weights, trail = self.weights, self.trail + route
        gone = len(route) - 1  # The tail stays put on the step that eats.
        tidiness, stretch = self._tidiness(route), self._stretch(route)
        reach = self._reach(trail[gone:], self._packed(route, gone))
        self.weighed.append(Weighed(route, reach, tidiness))
        before_spread = len(route) - tidiness - weights.stretch * stretch + weights.reach * reach
        if before_spread > self._best_before_spread + SPREAD_MARGIN:
            return False
        gone += weights.horizon
        blocked, search = self._packed(route, gone), self.tables.spread_search
        starts = [c for c in self._landmarks if not blocked & search.packed_bit[c]] or route[-1:]
        spread = search.mean_distance(starts, blocked, trail[gone:], weights.rounds)
        score = before_spread + weights.spread * spread
        if score >= self._best_score:
            return False
        self.best, self._best_score, self._best_before_spread = route, score, before_spread
        return True

    def _packed(self, route: Sequence[int], gone: int) -> int:
        """Return what is left of the body and `route` once the tail has left `gone` cells."""
        length = len(self.trail)
        laid = self.tables.reach_search.pack(route[max(0, gone - length) :])
        return self._packed_from[min(gone, length)] | laid

    def _reach(self, trail: list[int], packed: int) -> float:
        """Return the mean steps from the head of `trail` to a free cell."""
        tables = self.tables
        return tables.reach_search.mean_distance(trail[-1:], packed, trail, tables.board.area)

    def _stretch(self, route: Sequence[int]) -> float:
        """Return the mean Manhattan distance from the head to the body after `route`."""
        gone, length = len(route) - 1, len(self.trail)
        laid = sum(map(self._food_distance.__getitem__, route[max(0, gone - length) :]))
        return (self._food_distance_from[min(gone, length)] + laid) / (length + 1)

    def _hug_reward(self, cell: int, gap: int) -> int:
        """Return the reward for passing the junction after `cell` again, `gap` steps later."""
        weights = self.weights
        hug = weights.hug * (1 + weights.outer_hug * self.tables.outwardness[cell])
        if gap < TIGHT_TURN:
            return int(hug * weights.tight_hug)
        return int(hug * (1 - weights.old_hug * gap / len(self.trail)))

    def _tidiness(self, route: list[int]) -> float:
        """Return the snake's rewards after `route`, less the cost of its neck.

        Each reward is multiplied by the share of the snake that has yet to pass there.
        """
        gone, length = len(route) - 1, len(self.trail)
        total = self._tidiness_from[min(gone, length)]
        twin, by_wall, site_reward = self.tables.streets.twin, self.tables.by_wall, self.site_reward
        opens_at = self.opens_at.copy()
        for step, cell in enumerate(route, length + 1):
            opens_at[cell] = step
            if step > gone:
                total += site_reward[cell] * (step - gone)
                if (hugged := opens_at[twin[cell]]) > gone:
                    total += self._hug_reward(twin[cell], step - hugged) * (hugged - gone)
        neck_length = self.weights.neck_length
        neck = (self.trail[-neck_length:] + route)[-neck_length:]
        covered = [cell for cell in neck if by_wall[cell] or opens_at[twin[cell]] > gone]
        return total / (UNIT * (length + 1)) - self.weights.neck * len(covered)


def _suffix_sums(values: list[int]) -> list[int]:
    """Return the sum from each index to the end, and then 0."""
    return [*accumulate(reversed(values), initial=0)][::-1]
