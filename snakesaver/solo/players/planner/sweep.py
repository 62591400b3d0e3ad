"""Grow many routes a step at a time, keeping the most promising one at each junction."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from snakesaver.grid.floods import flood
from snakesaver.solo.players.planner.judge import TIGHT_TURN, Judge
from snakesaver.solo.players.planner.weights import UNIT

BEAM_WIDTH = 50
WORK_LIMIT = 220_000  # In layers of a flood. It bounds one food's thinking on large boards.
WORK_PER_SHOOT = 3
OWN_AGE = 5  # Steps: the assumed age of a route's own cell when the route meets it again.
TIGHT_HUG_SHARE = 0.72
POCKET_COST = 1.5  # For each step that the next food is expected to spend shut in a pocket.
POCKET_GRACE = 10  # Steps that it takes to get to a pocket anyway.

Chain = tuple[int, "Chain"] | tuple[()]  # A route's cells, newest first.
# Cost, newest cell, mask, when its latest wall cell opens, the cells before.
Stem = tuple[float, int, int, int, Chain]
# Rank, cell, cost, whether any pocket it shuts is paid for, the stem it grows from.
Shoot = tuple[float, int, float, bool, Stem]


class Sweep:
    """Its costs are a running estimate of the judge's score, cheap enough for every step."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.town = judge, judge.town
        self.deadline = judge.shortest + judge.weights.slack
        self.to_food = self._distances_to_food()

    def run(self) -> Iterator[None]:
        """Offer the judge each route that arrives, pausing after every small piece of work."""
        judge, town = self.judge, self.town
        bit, junction, by_wall = town.board.bit, town.junction, town.by_wall
        body, food, free = judge.body, judge.food, judge.free
        length = len(body)
        wall_opens = next((judge.opens_at[c] for c in reversed(body) if by_wall[c]), 0)
        stems: list[Stem] = [(0.0, body[-1], 0, wall_opens, ())]
        step, improved, work = 0, judge.shortest, 0
        while stems and step < improved + judge.weights.patience and work < WORK_LIMIT:
            yield
            if step < length:
                free |= judge.releases[step]
            step += 1
            arrival = max(step, judge.shortest + 4)
            shoots = self._shoots(stems, step, arrival)
            work += WORK_PER_SHOOT * len(shoots)
            stems = []
            taken = set()
            while shoots and len(stems) < BEAM_WIDTH:
                rank, cell, cost, paid, stem = heappop(shoots)
                if junction[cell] in taken and cell != food:
                    continue
                _, previous, mask, wall_opens, chain = stem
                mask |= bit[cell]
                if cell == food:
                    if judge.offer(_unchain((cell, (previous, chain)))[1:]):
                        improved = max(improved, step)
                    yield
                    continue
                if not paid and (cut := self._cut(stem, cell, step, arrival)):
                    entrance, opens = cut
                    goal = bit[food] if opens > judge.shortest else 0
                    pocket = flood(town.board, bit[entrance], free ^ free & mask, (), goal)
                    work += len(pocket)
                    if not pocket[-1] & goal:  # Shutting the food in is the end of a route.
                        share = sum(pocket).bit_count() / (town.board.area - length)
                        fine = POCKET_COST * share * (opens - arrival - POCKET_GRACE)
                        heappush(shoots, (rank + fine, cell, cost + fine, True, stem))
                    yield
                    continue
                taken.add(junction[cell])
                if by_wall[cell]:
                    wall_opens = length + step
                stems.append((cost, cell, mask, wall_opens, (previous, chain)))

    def _shoots(self, stems: list[Stem], step: int, arrival: int) -> list[Shoot]:
        """A heap of every legal next step that can still meet the deadline."""
        judge, streets, bit = self.judge, self.town.streets, self.town.board.bit
        exits, twin, to_food = streets.exits, streets.twin, self.to_food
        opens_at, site_reward = judge.opens_at, judge.site_reward
        now = len(judge.body) + step
        per_step_left = 1 / (UNIT * (len(judge.body) + 1))
        site_worth = per_step_left * max(0, now - arrival)
        hug = judge.weights.hug * per_step_left
        tight_hug, tight = hug * TIGHT_HUG_SHARE, now - TIGHT_TURN
        own_hug = tight_hug * max(0, now - OWN_AGE - arrival)
        time_left, least_left = self.deadline - step, judge.shortest - step
        shoots: list[Shoot] = []
        for stem in stems:
            _, previous, mask, _, _ = stem
            # The second pass through a junction leaves no exit behind, so it shuts no pocket.
            no_fork = opens_at[twin[previous]] >= step
            for cell in exits[previous]:
                left = to_food[cell]
                if opens_at[cell] > step or left > time_left or mask & bit[cell]:
                    continue
                cost = stem[0] - site_worth * site_reward[cell]
                if mask & bit[twin[cell]]:
                    cost -= own_hug
                elif (hugged := opens_at[twin[cell]]) > arrival:
                    cost -= (tight_hug if hugged > tight else hug) * (hugged - arrival)
                rank = cost + (left if left > least_left else least_left)
                shoots.append((rank, cell, cost, no_fork, stem))
        heapify(shoots)
        return shoots

    def _cut(self, stem: Stem, cell: int, step: int, arrival: int) -> tuple[int, int] | None:
        """If this step shuts a pocket until well after `arrival`: a cell of it, and when it opens.

        That happens when it passes a free exit to touch a square that the snake already touches.
        The walls count as one square.
        """
        town, opens_at = self.town, self.judge.opens_at
        _, previous, mask, opens, _ = stem
        fork = town.forks.get((previous, cell))
        if fork is None:
            return None
        other, bit = fork[0], town.board.bit
        if opens_at[other] > step or mask & bit[other]:
            return None
        if len(fork) > 1:
            _, ahead, aside, across = fork
            if mask & bit[ahead] or mask & bit[aside] or mask & bit[across]:
                opens = len(self.judge.body) + step - OWN_AGE
            else:
                opens = max(opens_at[ahead], opens_at[aside], opens_at[across])
        return (other, opens) if opens > arrival + POCKET_GRACE else None

    def _distances_to_food(self) -> list[int]:
        """Steps from each cell, through those that open in time for the deadline."""
        entries, opens_at = self.town.streets.entries, self.judge.opens_at
        never = self.deadline + 1
        distance = [never] * len(entries)
        distance[self.judge.food] = 0
        frontier = [self.judge.food]
        for cell in frontier:
            steps = distance[cell] + 1
            for entry in entries[cell]:
                if distance[entry] == never and opens_at[entry] + steps < never:
                    distance[entry] = steps
                    frontier.append(entry)
        return distance


def _unchain(chain: Chain) -> list[int]:
    cells = []
    while chain:
        cell, chain = chain
        cells.append(cell)
    return cells[::-1]
