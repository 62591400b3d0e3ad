"""Score routes by the board that they leave behind, and keep the best.

trail  the body from tail to head, then a route: cells in the order in which the tail leaves them
hug    a second pass through a junction, which lays the body against itself
"""

from collections.abc import Sequence
from itertools import accumulate, count
from math import inf
from operator import mul, or_

from snakesaver.solo.game import Position
from snakesaver.solo.players.planner.tables import SPREAD_SAMPLES, LookupTables
from snakesaver.solo.players.planner.weights import UNIT, weights_for

TIGHT_TURN = 12  # Steps. Hugging what was laid this recently is worth less.
TIGHT_TURN_SHARE = 0.81
SPREAD_MARGIN = 6  # A route this far behind before its spread is measured will not catch up.


class RouteEvaluator:
    """Compares routes to one food. `best` is a legal route from the start, and stays one."""

    def __init__(self, tables: LookupTables, position: Position) -> None:
        board = tables.board
        self.tables, self.free, self.food = tables, position.free, position.food
        self.head = position.body[0]
        self.trail = trail = list(reversed(position.body))
        self.weights = weights = weights_for(board.area, len(trail))
        self.releases = [board.bit[cell] for cell in trail]
        self.opens_at = [0] * len(board.bit)  # The first step that may enter each cell.
        for step, cell in enumerate(trail, 1):
            self.opens_at[cell] = step
        self.site_reward = [
            int(weights.rim * outwardness) + (weights.wall if by_wall else 0)
            for outwardness, by_wall in zip(tables.outwardness, tables.by_wall, strict=True)
        ]
        self.best = tables.streets.shortest_route(self.head, self.free, self.releases, self.food)
        self.shortest = len(self.best)
        self._best_score = self._best_before_spread = inf
        self._tight_hug = int(weights.hug * TIGHT_TURN_SHARE)
        self._body_rewards: list[int] = []
        self._body_tidiness: dict[int, int] = {}
        self._packed_from: list[int] = []
        self._landmarks: list[int] = []

    def prepare(self) -> None:
        """Work out what all routes have in common, and score the shortest one."""
        tables, trail, opens_at = self.tables, self.trail, self.opens_at
        twin, hug = tables.streets.twin, self.weights.hug
        for step, cell in enumerate(trail, 1):
            reward = self.site_reward[cell]
            gap = opens_at[twin[cell]] - step
            if gap >= 0:
                reward += self._tight_hug if gap < TIGHT_TURN else hug
            self._body_rewards.append(reward)
        packed = map(tables.reach_search.packed_bit.__getitem__, reversed(trail))
        self._packed_from = [*accumulate(packed, or_, initial=0)][::-1]
        then = self.shortest + self.weights.horizon
        if vacant := [cell for cell in tables.landmarks if opens_at[cell] <= then]:
            halves = 2 * SPREAD_SAMPLES
            self._landmarks = [vacant[n * len(vacant) // halves] for n in range(1, halves, 2)]
        self.offer(self.best)

    def offer(self, route: list[int]) -> bool:
        """Keep a legal `route` if it is the best so far, and return whether it was."""
        tables, weights = self.tables, self.weights
        trail = self.trail + route
        gone = len(route) - 1  # The tail stays put on the step that eats.
        reach = tables.reach_search.mean_distance(
            route[-1:], self._packed(route, gone), trail[gone:], tables.board.area
        )
        before_spread = len(route) - self._tidiness(route) + weights.reach * reach
        if before_spread > self._best_before_spread + SPREAD_MARGIN:
            return False
        gone += weights.horizon
        blocked, search = self._packed(route, gone), tables.spread_search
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

    def _tidiness(self, route: Sequence[int]) -> float:
        """Return the snake's rewards after `route`, each times the share of it yet to pass."""
        gone, length = len(route) - 1, len(self.trail)
        if gone not in self._body_tidiness:
            self._body_tidiness[gone] = sum(map(mul, self._body_rewards[gone:], count(1)))
        total = self._body_tidiness[gone]
        twin, site_reward, hug = self.tables.streets.twin, self.site_reward, self.weights.hug
        opens_at = self.opens_at.copy()
        for step, cell in enumerate(route, length + 1):
            opens_at[cell] = step
            if step > gone:
                total += site_reward[cell] * (step - gone)
                if (hugged := opens_at[twin[cell]]) > gone:
                    reward = self._tight_hug if step - hugged < TIGHT_TURN else hug
                    total += reward * (hugged - gone)
        return total / (UNIT * (length + 1))
