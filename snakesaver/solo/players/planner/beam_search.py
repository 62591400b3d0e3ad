"""Grow many routes a step at a time, keeping the most promising one at each junction.

node       a partial route that is in the beam
candidate  a node and one more step, which competes for a place in the next beam
pocket     free cells that a route shuts in
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import sqrt

from snakesaver.grid.floods import flood
from snakesaver.grid.streets import PHASES
from snakesaver.solo.players.planner.evaluator import TIGHT_TURN, RouteEvaluator
from snakesaver.solo.players.planner.tables import WALLS, Fork
from snakesaver.solo.players.planner.weights import UNIT

BEAM_WIDTH = 50
WORK_LIMIT = 220_000  # In layers of a flood. It bounds one food's thinking on large boards.
WORK_PER_CANDIDATE = 3
OWN_AGE = 5  # Steps: the assumed age of a route's own cell when the route meets it again.
TIGHT_HUG_SHARE = 0.72
USUAL_ASIDE = 0.4  # A cell's mean distance from the middle of the free cells, in board sides.
POCKET_GRACE = 10  # Steps that it takes to get to a pocket anyway.


@dataclass(slots=True)
class BeamNode:
    cost: float
    cell: int
    visited: int  # The mask of the route's cells.
    wall_opens_at: int  # The step on which the snake's last cell by the outer wall is free.
    parent: "BeamNode | None"

    def route(self) -> list[int]:
        """Return the cells from the head's first step to this node."""
        cells, node = [], self
        while node.parent:
            cells.append(node.cell)
            node = node.parent
        return cells[::-1]


# Rank, cell, cost, the fork if it has yet to be checked for a pocket, and the parent node.
# As a NamedTuple this would slow the whole planner by a tenth.
Candidate = tuple[float, int, float, Fork | None, BeamNode]


class BeamSearch:
    """Its costs are a running estimate of the evaluator's score, cheap enough for every step."""

    def __init__(self, evaluator: RouteEvaluator) -> None:
        self.evaluator, self.tables = evaluator, evaluator.tables
        self.deadline = evaluator.shortest + evaluator.weights.slack
        self.to_food = self._distances_to_food()
        self.square_opens_at = self._squares_open_at()
        self.site_reward = self._site_rewards()
        self.free = evaluator.free
        self.step = 0
        self.arrival = 0  # The step on which the routes are assumed to eat.
        self.improved_at = evaluator.shortest
        self.work = 0

    def run(self) -> Iterator[None]:
        """Offer the evaluator each route that arrives, pausing after every small piece of work."""
        evaluator = self.evaluator
        beam = [BeamNode(0.0, evaluator.head, 0, self.square_opens_at[WALLS], None)]
        patience = evaluator.weights.patience
        while beam and self.step < self.improved_at + patience and self.work < WORK_LIMIT:
            yield
            if self.step < len(evaluator.releases):
                self.free |= evaluator.releases[self.step]
            self.step += 1
            self.arrival = max(self.step, evaluator.shortest + PHASES)
            candidates = self._expand(beam)
            self.work += WORK_PER_CANDIDATE * len(candidates)
            beam = []
            yield from self._select(candidates, beam)

    def _expand(self, beam: list[BeamNode]) -> list[Candidate]:
        """Return a heap of every legal next step that can still meet the deadline."""
        evaluator, streets, bit = self.evaluator, self.tables.streets, self.tables.board.bit
        exits, twin, to_food = streets.exits, streets.twin, self.to_food
        opens_at, site_reward, weights = evaluator.opens_at, self.site_reward, evaluator.weights
        by_wall, neck, neck_length = self.tables.by_wall, weights.beam_neck, weights.neck_length
        step, arrival, forks = self.step, self.arrival, self.tables.forks
        now = len(evaluator.trail) + step
        per_step_left = 1 / (UNIT * (len(evaluator.trail) + 1))
        site_worth = per_step_left * max(0, now - arrival)
        hug = weights.beam_hug * per_step_left
        tight_hug, tight = hug * TIGHT_HUG_SHARE, now - TIGHT_TURN
        own_hug = tight_hug * max(0, now - OWN_AGE - arrival)
        time_left, least_left = self.deadline - step, evaluator.shortest - step
        candidates: list[Candidate] = []
        for node in beam:
            visited = node.visited
            # The second pass through a junction leaves no exit behind, so it shuts no pocket.
            second_pass = opens_at[twin[node.cell]] >= step
            for cell in exits[node.cell]:
                left = to_food[cell]
                if opens_at[cell] > step or left > time_left or visited & bit[cell]:
                    continue
                cost = node.cost - site_worth * site_reward[cell]
                if visited & bit[twin[cell]]:
                    cost -= own_hug
                    is_covered = True
                elif (hugged := opens_at[twin[cell]]) > arrival:
                    cost -= (tight_hug if hugged > tight else hug) * (hugged - arrival)
                    is_covered = True
                else:
                    is_covered = by_wall[cell]
                if is_covered and left < neck_length:
                    cost += neck
                rank = cost + (left if left > least_left else least_left)
                candidates.append(
                    (rank, cell, cost, None if second_pass else forks[node.cell].get(cell), node)
                )
        heapify(candidates)
        return candidates

    def _select(self, candidates: list[Candidate], beam: list[BeamNode]) -> Iterator[None]:
        """Fill `beam` with the best candidate at each junction, and offer those that eat."""
        evaluator, tables = self.evaluator, self.tables
        bit, junction, crossing = tables.board.bit, tables.junction, tables.crossing
        food, now = evaluator.food, len(evaluator.trail) + self.step
        taken = set()
        while candidates and len(beam) < BEAM_WIDTH:
            rank, cell, cost, fork, parent = heappop(candidates)
            if cell == food:
                if evaluator.offer([*parent.route(), food]):
                    self.improved_at = max(self.improved_at, self.step)
                yield
            elif junction[cell] in taken:
                continue
            elif fork and (opens_at := self._pocket_opens_at(parent, fork)):
                penalty = self._pocket_penalty(parent.visited | bit[cell], fork, opens_at)
                if penalty is not None:
                    heappush(candidates, (rank + penalty, cell, cost + penalty, None, parent))
                yield
            else:
                taken.add(junction[cell])
                wall_opens_at = now if crossing[cell] == WALLS else parent.wall_opens_at
                beam.append(BeamNode(cost, cell, parent.visited | bit[cell], wall_opens_at, parent))

    def _pocket_opens_at(self, parent: BeamNode, fork: Fork) -> int | None:
        """Return when the pocket that a step shuts will open, if that is late enough to matter.

        A step shuts a pocket when it passes a free exit to touch a square that the snake already
        touches.
        """
        if fork.square == WALLS:
            opens = parent.wall_opens_at
        elif parent.visited & self.tables.square_mask[fork.square]:
            opens = len(self.evaluator.trail) + self.step - OWN_AGE
        else:
            opens = self.square_opens_at[fork.square]
        if opens <= self.arrival + POCKET_GRACE:
            return None
        other = fork.other_exit
        if (
            self.evaluator.opens_at[other] > self.step
            or parent.visited & self.tables.board.bit[other]
        ):
            return None
        return opens

    def _pocket_penalty(self, visited: int, fork: Fork, opens_at: int) -> float | None:
        """Return the cost of the pocket behind the other exit, or None if the food is in it."""
        evaluator, board = self.evaluator, self.tables.board
        goal = board.bit[evaluator.food] if opens_at > evaluator.shortest else 0
        pocket = flood(board, board.bit[fork.other_exit], self.free ^ visited, (), goal)
        self.work += len(pocket)
        if pocket[-1] & goal:
            return None
        share = sum(pocket).bit_count() / (board.area - len(evaluator.trail))
        return evaluator.weights.pocket * share * (opens_at - self.arrival - POCKET_GRACE)

    def _site_rewards(self) -> list[int]:
        """Return the evaluator's rewards, plus one for keeping away from where the room is.

        That stands in for the spread, which is too slow to measure at every step.
        """
        evaluator, places = self.evaluator, self.tables.places
        vacant = [places[cell] for cell in evaluator.vacant or [evaluator.food]]
        middle_x, middle_y = (sum(values) // len(vacant) for values in zip(*vacant, strict=True))
        aside, area = evaluator.weights.beam_aside, self.tables.board.area
        squared = [(x - middle_x) ** 2 + (y - middle_y) ** 2 for x, y in places]
        return [
            reward + int(aside * (sqrt(distance / area) - USUAL_ASIDE))
            for reward, distance in zip(evaluator.site_reward, squared, strict=True)
        ]

    def _squares_open_at(self) -> list[int]:
        """Return the step on which the body leaves each square."""
        block, crossing = self.tables.block, self.tables.crossing
        opens_at = [0] * len(block)
        for step, cell in enumerate(self.evaluator.trail, 1):
            opens_at[block[cell]] = opens_at[crossing[cell]] = step
        return opens_at

    def _distances_to_food(self) -> list[int]:
        """Return the steps from each cell, through those that open in time for the deadline."""
        entries, opens_at = self.tables.streets.entries, self.evaluator.opens_at
        never = self.deadline + 1
        distance = [never] * len(entries)
        distance[self.evaluator.food] = 0
        frontier = [self.evaluator.food]
        for cell in frontier:
            steps = distance[cell] + 1
            for entry in entries[cell]:
                if distance[entry] == never and opens_at[entry] + steps < never:
                    distance[entry] = steps
                    frontier.append(entry)
        return distance
