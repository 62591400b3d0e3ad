"""Estimate our odds of winning from a position at the search's horizon.

territory  the cells that a side reaches first, as tails move on; the longer snake takes ties
side       our snake, or all the others together
feature    a number that describes a position; the estimate is their weighted sum
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from math import log1p, sqrt
from operator import mul
from typing import NamedTuple

from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import NO_RIVAL, SearchNode
from snakesaver.arena.bots.futures.weights import WEIGHTS
from snakesaver.arena.rules import FULL_HEALTH, BoardState, Snake
from snakesaver.grid.board import Board, Direction

SIGHT = 12  # Layers of each flood. Both fewer and more play worse.
STEPS = range(1, SIGHT + 1)
STILL_TAILS = [(steps, 0, 0, 0) for steps in range(1, 31)]  # Constrictor looks further.
FITTED_AREA = 121  # The weights are fitted on the standard board.
AREA_IN_SIGHT = 2 * SIGHT * (SIGHT + 1)
SPARE_HEALTH = 25  # A snake is hungry if it would reach its food with less than this.
UNOWNED_FOOD_STEPS = 15  # How far food is taken to be when a side's territory has none.
# A duel's weights put little value on growing once the lead is clear. A crowd needs more.
SEGMENT_IN_CROWD, KILL = 0.3, 0.7
SAFE_CELL, HEALTH_AMID_HAZARDS = 4.0, 0.3
CONSTRICTOR_CELL, CONSTRICTOR_LINK = 3.0, 5.0
FEATURES_COST, LAYER_COST = 14, 1.5


class Territory(NamedTuple):
    mask: int
    steps_to_food: int  # 0 if it has none.
    frontier: int  # The last layer of its flood; empty if the flood came to a dead end.


def blend(longer: int, shorter: int, area: int) -> tuple[float, ...]:
    """Return the share of each column of WEIGHTS in a position with these two lengths.

    This is a tapered evaluation: it shifts from the early columns to the late ones as the snakes
    fill half the board, and from a lead of one towards a lead that cannot be caught.
    """
    late = min(1, 2 * (longer + shorter) / area)
    early = 1 - late
    if longer == shorter:
        return early, late, 0, 0, 0, 0
    narrow = 3 / (longer - shorter + 2)
    wide = 1 - narrow
    return 0, 0, early * narrow, late * narrow, early * wide, late * wide


@lru_cache(maxsize=256)
def blended_weights(longer: int, shorter: int, area: int) -> tuple[float, ...]:
    """Return one weight for each feature."""
    shares = blend(longer, shorter, area)
    return tuple(sum(map(mul, shares, row)) for row in WEIGHTS.values())


class Evaluator:
    """The static evaluation. Bystanders claim territory from where their heads are now."""

    def __init__(
        self, state: BoardState, bystanders: Sequence[Snake], releases: list[int], meter: Meter
    ) -> None:
        self._board = board = state.board
        self._meter, self._constrictor, self._hazards = meter, state.constrictor, state.hazards
        self._bystander_releases = releases
        self._bystander_heads = board.mask(snake.body[0] for snake in bystanders)
        self._longest_bystander = max((len(snake.body) for snake in bystanders), default=0)
        self._inland = _inland(board)
        self._passable = board.everywhere & ~(state.hazard_map.deadly & ~state.food)
        self._area, self._layer_cost = board.area, LAYER_COST * meter.layer_cost
        self._rival_share = 1 / max(1, len(state.snakes) - 1)
        # A cell counts for less where there are more in sight.
        self._cell = 1 / min(max(board.area, FITTED_AREA), AREA_IN_SIGHT)

    def evaluate(self, node: SearchNode) -> float:
        """Return the logarithm of our odds of winning."""
        if self._constrictor:
            ours, theirs = self._flood(node, 0, STILL_TAILS)
            return self._room(ours.mask) - self._rival_share * self._room(theirs.mask)
        length, rival_length = len(node.us.releases), len(node.rival.releases)
        if rival_length < self._longest_bystander:
            rival_length = self._longest_bystander
        ours, theirs = self.territories(node, length - rival_length)
        features = self.features(node, ours, theirs, length, rival_length)
        if length >= rival_length:
            score = sum(map(mul, blended_weights(length, rival_length, self._area), features))
        else:
            score = -sum(map(mul, blended_weights(rival_length, length, self._area), features))
        if self._bystander_heads:
            score += SEGMENT_IN_CROWD * length + (KILL if node.rival is NO_RIVAL else 0)
        if self._hazards:
            score += self._shelter(ours.mask, node.us.health)
            score -= self._rival_share * self._shelter(theirs.mask, node.rival.health)
        return score

    def territories(self, node: SearchNode, lead: int) -> tuple[Territory, Territory]:
        """Return our territory and theirs, when we are `lead` segments longer."""
        releases = zip_longest(
            STEPS,
            node.us.releases[:SIGHT],
            node.rival.releases[:SIGHT],
            self._bystander_releases[node.ply : node.ply + SIGHT],
            fillvalue=0,
        )
        return self._flood(node, lead, releases)

    def features(
        self, node: SearchNode, ours: Territory, theirs: Territory, length: int, rival_length: int
    ) -> tuple[float, ...]:
        """Return the features in the order of WEIGHTS. At level lengths, we count as the longer."""
        us, rival = node.us, node.rival
        our_side = self._side_features(ours, length, us.health, node.food)
        their_side = self._side_features(theirs, rival_length, rival.health, node.food)
        closeness = 0 if rival is NO_RIVAL else 2 / (1 + self._board.distance(us.head, rival.head))
        if length >= rival_length:
            return our_side + their_side + (1.0, closeness)
        return their_side + our_side + (1.0, closeness)

    def _side_features(
        self, territory: Territory, length: int, health: int, food: int
    ) -> tuple[float, ...]:
        mask, steps_to_food, frontier = territory
        cells, cell = mask.bit_count(), self._cell
        shortfall = 1 + ((steps_to_food or UNOWNED_FOOD_STEPS) - health) / SPARE_HEALTH
        return (
            cell * cells,
            cell * (mask & self._inland).bit_count(),
            cell * (mask & mask >> 1 & mask >> self._board.stride).bit_count(),
            log1p(cells),
            4 / (cells + 4),
            0 if frontier or cells >= length else 1 - cells / length,
            (mask & food).bit_count(),
            2 / (steps_to_food + 1) if steps_to_food else 0,
            health / FULL_HEALTH,
            shortfall * shortfall if shortfall > 0 else 0,
        )

    def _flood(
        self, node: SearchNode, lead: int, releases: Iterable[tuple[int, int, int, int]]
    ) -> tuple[Territory, Territory]:
        """Flood from both sides at once, and return our territory and theirs.

        Each item of `releases` is a layer's number and the three masks that tails leave then.
        """
        board, food, free = self._board, node.food, node.free & self._passable
        stride, diagonal, wrapped = board.stride, board.stride + 1, board.wrapped
        frontier, rival_frontier = board.bit[node.us.head], self._bystander_heads
        if node.rival is not NO_RIVAL:
            rival_frontier |= board.bit[node.rival.head]
        ours = theirs = steps = to_food = rival_to_food = 0
        for steps, our_tail, rival_tail, other_tails in releases:
            free |= our_tail | rival_tail
            if other_tails:
                free |= other_tails
            if wrapped:
                frontier = board.around(frontier) & free
                rival_frontier = board.around(rival_frontier) & free
            else:
                # `Board.around` written out, as in `grid.floods`: this loop is half of the search.
                frontier |= frontier << diagonal
                frontier = (frontier >> 1 | frontier >> stride) & free
                rival_frontier |= rival_frontier << diagonal
                rival_frontier = (rival_frontier >> 1 | rival_frontier >> stride) & free
            reached = frontier | rival_frontier
            if not reached:
                break
            free ^= reached
            if lead > 0:
                rival_frontier = reached ^ frontier
            elif lead < 0:
                frontier = reached ^ rival_frontier
            else:
                frontier, rival_frontier = reached ^ rival_frontier, reached ^ frontier
            ours |= frontier
            theirs |= rival_frontier
            if not to_food and frontier & food:
                to_food = steps
            if not rival_to_food and rival_frontier & food:
                rival_to_food = steps
        self._meter.spent += FEATURES_COST + steps * self._layer_cost
        return Territory(ours, to_food, frontier), Territory(theirs, rival_to_food, rival_frontier)

    def _shelter(self, mask: int, health: int) -> float:
        """Return what a side's health and its territory outside the hazards are worth."""
        safe = (mask & ~self._hazards).bit_count()
        return SAFE_CELL * self._cell * safe + HEALTH_AMID_HAZARDS * sqrt(health)

    def _room(self, mask: int) -> float:
        """Return a constrictor territory's worth. Links between its cells show it is no maze."""
        links = (mask & mask >> 1).bit_count() + (mask & mask >> self._board.stride).bit_count()
        return self._cell * (CONSTRICTOR_CELL * mask.bit_count() + CONSTRICTOR_LINK * links)


@lru_cache(maxsize=4)
def _inland(board: Board) -> int:
    """Return the mask of the cells with floor on all four sides."""
    return board.mask(cell for cell in board.cells if len(board.neighbours[cell]) == len(Direction))
