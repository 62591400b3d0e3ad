"""Score routes by the board they leave behind, and keep the best."""

from collections.abc import Sequence
from itertools import accumulate, count
from math import inf
from operator import mul, or_

from snakesaver.solo.game import Position
from snakesaver.solo.players.planner.town import SPREAD_SAMPLES, Town
from snakesaver.solo.players.planner.weights import UNIT, weights_for

TIGHT_TURN = 12  # Steps. Hugging what was laid this recently is worth less.
TIGHT_TURN_SHARE = 0.81
SPREAD_MARGIN = 6  # A route this far behind before its spread is measured will not catch up.


class Judge:
    """One food's contest of routes. `best` is a legal route from the start, and stays one."""

    def __init__(self, town: Town, position: Position) -> None:
        board = town.board
        self.town, self.free, self.food = town, position.free, position.food
        self.body = body = list(position.body)
        self.weights = weights = weights_for(board.area, len(body))
        self.releases = [board.bit[cell] for cell in body]
        self.opens_at = [0] * len(board.bit)  # The first step that may enter each cell.
        for step, cell in enumerate(body, 1):
            self.opens_at[cell] = step
        self.site_reward = [
            int(weights.rim * outwardness) + weights.wall * by_wall
            for outwardness, by_wall in zip(town.outwardness, town.by_wall, strict=True)
        ]
        self.best = town.streets.shortest_route(body[-1], self.free, self.releases, self.food)
        self.shortest = len(self.best)
        self._best_score = self._best_before_spread = inf
        self._tight_hug = int(weights.hug * TIGHT_TURN_SHARE)
        self._body_rewards: list[int] = []
        self._body_tidiness: dict[int, int] = {}
        self._packed_from: list[int] = []
        self._landmarks: list[int] = []

    def open(self) -> None:
        """Prepare for scoring, and score the shortest route."""
        town, body, opens_at = self.town, self.body, self.opens_at
        twin, hug = town.streets.twin, self.weights.hug
        for step, cell in enumerate(body, 1):
            gap = opens_at[twin[cell]] - step
            hugged = 0 if gap < 0 else self._tight_hug if gap < TIGHT_TURN else hug
            self._body_rewards.append(self.site_reward[cell] + hugged)
        packed = map(town.reach_survey.packed_bit.__getitem__, reversed(body))
        self._packed_from = [*accumulate(packed, or_, initial=0)][::-1]
        then = self.shortest + self.weights.horizon
        if vacant := [cell for cell in town.landmarks if opens_at[cell] <= then]:
            halves = 2 * SPREAD_SAMPLES
            self._landmarks = [vacant[n * len(vacant) // halves] for n in range(1, halves, 2)]
        self.offer(self.best)

    def offer(self, route: list[int]) -> bool:
        """Keep a legal `route` if it is the best so far, and say whether it was."""
        town, weights = self.town, self.weights
        trail = self.body + route
        gone = len(route) - 1  # The tail stays put on the step that eats.
        reach = town.reach_survey.mean_distance(
            route[-1:], self._packed(route, gone), trail[gone:], town.board.area
        )
        before_spread = len(route) - self._tidiness(route) + weights.reach * reach
        if before_spread > self._best_before_spread + SPREAD_MARGIN:
            return False
        gone += weights.horizon
        blocked, survey = self._packed(route, gone), town.spread_survey
        starts = [c for c in self._landmarks if not blocked & survey.packed_bit[c]] or route[-1:]
        spread = survey.mean_distance(starts, blocked, trail[gone:], weights.rounds)
        score = before_spread + weights.spread * spread
        if score >= self._best_score:
            return False
        self.best, self._best_score, self._best_before_spread = route, score, before_spread
        return True

    def _packed(self, route: Sequence[int], gone: int) -> int:
        """What is left of the body and `route` once the tail has left `gone` cells."""
        length = len(self.body)
        laid = self.town.reach_survey.pack(route[max(0, gone - length) :])
        return self._packed_from[min(gone, length)] | laid

    def _tidiness(self, route: Sequence[int]) -> float:
        """The snake's rewards after `route`, each times the share of the snake yet to pass."""
        gone, length = len(route) - 1, len(self.body)
        if gone not in self._body_tidiness:
            self._body_tidiness[gone] = sum(map(mul, self._body_rewards[gone:], count(1)))
        total = self._body_tidiness[gone]
        twin, site_reward, hug = self.town.streets.twin, self.site_reward, self.weights.hug
        opens_at = self.opens_at.copy()
        for step, cell in enumerate(route, length + 1):
            opens_at[cell] = step
            if step > gone:
                total += site_reward[cell] * (step - gone)
                if (hugged := opens_at[twin[cell]]) > gone:
                    reward = self._tight_hug if step - hugged < TIGHT_TURN else hug
                    total += reward * (hugged - gone)
        return total / (UNIT * (length + 1))
