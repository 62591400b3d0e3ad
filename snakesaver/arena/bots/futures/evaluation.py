"""Estimate the logarithm of our odds of winning, from a position at the search's horizon.

feature  a number that describes a position; an estimate is a weighted sum of them
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import log1p, sqrt
from operator import mul

from snakesaver.arena.bots.futures.position import NO_RIVAL, SearchNode, SearchSnake
from snakesaver.arena.bots.futures.territory import SIGHT, Territory, Voronoi
from snakesaver.arena.bots.futures.weights import blended_weights
from snakesaver.arena.rules import FULL_HEALTH, BoardState, HazardMap, Snake
from snakesaver.grid.board import Board, Direction, cells_in
from snakesaver.grid.caching import cached_per_board

STANDARD_AREA = 121
AREA_IN_SIGHT = 2 * SIGHT * (SIGHT + 1)
SPARE_HEALTH = 25  # A snake is hungry if it would reach its food with less than this.
UNOWNED_FOOD_STEPS = 15  # How far food is taken to be when a side's territory has none.

# The weights of GeneralEvaluator.
INLAND, LOG_CELLS, HUNGER, KILL = 1.5, 0.4, 1.5, 1.0
SHUT_IN, CRAMPED = 2.5, 4.0  # For less room than the body needs, and for the share that it lacks.
# Food one step away counts as NEAR_FOOD segments. Much more, and a snake would hover beside it.
SEGMENT, NEAR_FOOD = 0.7, 0.6
LEAD, HALF_LEAD = 2.0, 2.0  # A lead of HALF_LEAD segments is worth half of LEAD.

SAFE_CELL, HEALTH_AMID_HAZARDS, STRANDED = 4.0, 0.3, 1.5
CONSTRICTOR_CELL, CONSTRICTOR_LINK = 3.0, 5.0


class Evaluator(ABC):
    """The static evaluation for one search."""

    def __init__(self, state: BoardState, bystanders: Sequence[Snake], voronoi: Voronoi) -> None:
        self._board, self._hazards, self._voronoi = state.board, state.hazards, voronoi
        self._inland = _inland(state.board)
        self._exposures = _exposures(state.board, state.hazard_map) if state.hazards else {}
        self._longest_bystander = max((len(snake.body) for snake in bystanders), default=0)
        self._rival_share = 1 / max(1, len(state.snakes) - 1)
        # A cell counts for less where there are more in sight.
        self._cell = 1 / min(max(state.board.area, STANDARD_AREA), AREA_IN_SIGHT)

    @abstractmethod
    def evaluate(self, node: SearchNode) -> float:
        """Return the logarithm of our odds of winning."""

    def _shelter(self, node: SearchNode, ours: Territory, theirs: Territory) -> float:
        """Return what our lead in health, and in territory outside the hazards, is worth."""
        safe, share = ~self._hazards, self._rival_share
        cells = (ours.mask & safe).bit_count() - share * (theirs.mask & safe).bit_count()
        health = self._health_worth(node.us) - share * self._health_worth(node.rival)
        return SAFE_CELL * self._cell * cells + health

    def _health_worth(self, snake: SearchSnake) -> float:
        """Return the worth of the health that `snake` will have left when it reaches safety."""
        left = snake.health - self._exposures.get(snake.head, 0)
        return HEALTH_AMID_HAZARDS * sqrt(left) if left > 0 else -STRANDED


class DuelEvaluator(Evaluator):
    """A tapered evaluation with fitted weights, for two snakes on the standard board."""

    def evaluate(self, node: SearchNode) -> float:
        us, rival, board = node.us, node.rival, self._board
        length, rival_length = len(us.releases), len(rival.releases)
        ours, theirs = self._voronoi.territories(node, length - rival_length)
        our_side = self._features(ours, length, us.health, node.food)
        their_side = self._features(theirs, rival_length, rival.health, node.food)
        shared = 1.0, 2 / (1 + board.distance(us.head, rival.head))
        if length >= rival_length:
            weights = blended_weights(length, rival_length, board.area)
            score: float = sum(map(mul, weights, our_side + their_side + shared))
        else:
            weights = blended_weights(rival_length, length, board.area)
            score = -sum(map(mul, weights, their_side + our_side + shared))
        return score + self._shelter(node, ours, theirs) if self._hazards else score

    def _features(
        self, territory: Territory, length: int, health: int, food: int
    ) -> tuple[float, ...]:
        """Return one side's features, in the order of WEIGHTS."""
        mask, steps_to_food, frontier = territory
        cells, cell = mask.bit_count(), self._cell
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
            _hunger(health, steps_to_food),
        )


class GeneralEvaluator(Evaluator):
    """For any board and any number of snakes. More room, length or food never scores less."""

    def evaluate(self, node: SearchNode) -> float:
        length = len(node.us.releases)
        rival_length = max(len(node.rival.releases), self._longest_bystander)
        ours, theirs = self._voronoi.territories(node, length - rival_length)
        score = self._space(ours.mask) - self._rival_share * self._space(theirs.mask)
        room = self._voronoi.room(node, ours, theirs)
        if room < length:
            score -= SHUT_IN + CRAMPED * (1 - room / length)
        if not theirs.frontier:
            score += CRAMPED * max(0, 1 - theirs.mask.bit_count() / rival_length)
        size = length + _next_meal(ours)
        lead = size - rival_length - self._rival_share * _next_meal(theirs)
        score += SEGMENT * size + LEAD * lead / (abs(lead) + HALF_LEAD)
        score -= HUNGER * _hunger(node.us.health, ours.steps_to_food)
        if node.rival is NO_RIVAL:
            score += KILL
        return score + self._shelter(node, ours, theirs) if self._hazards else score

    def _space(self, mask: int) -> float:
        """Return a territory's worth. Cells by a wall are easily lost, and count for less."""
        inland = (mask & self._inland).bit_count()
        return INLAND * self._cell * inland + LOG_CELLS * log1p(mask.bit_count())


class ConstrictorEvaluator(Evaluator):
    """Only territory counts where there is no food and no tail moves."""

    def evaluate(self, node: SearchNode) -> float:
        ours, theirs = self._voronoi.constrictor_territories(node)
        return self._space(ours.mask) - self._rival_share * self._space(theirs.mask)

    def _space(self, mask: int) -> float:
        """Return a territory's worth. Links between its cells show that it is no maze."""
        links = (mask & mask >> 1).bit_count() + (mask & mask >> self._board.stride).bit_count()
        return self._cell * (CONSTRICTOR_CELL * mask.bit_count() + CONSTRICTOR_LINK * links)


def evaluator_for(state: BoardState, bystanders: Sequence[Snake], voronoi: Voronoi) -> Evaluator:
    """Return the evaluation that suits this game."""
    if state.constrictor:
        return ConstrictorEvaluator(state, bystanders, voronoi)
    if len(state.snakes) == 2 and state.board.area <= STANDARD_AREA:
        return DuelEvaluator(state, bystanders, voronoi)
    return GeneralEvaluator(state, bystanders, voronoi)


def _next_meal(territory: Territory) -> float:
    """Return the part of a segment that a side's nearest food counts as."""
    steps = territory.steps_to_food
    return NEAR_FOOD * (1 - (steps - 1) / SIGHT) if steps else 0


def _hunger(health: int, steps_to_food: int) -> float:
    """Return 0 for a snake with health to spare, and 1 for one that would only just reach food."""
    shortfall = 1 + ((steps_to_food or UNOWNED_FOOD_STEPS) - health) / SPARE_HEALTH
    return shortfall * shortfall if shortfall > 0 else 0


@cached_per_board
def _exposures(board: Board, hazards: HazardMap) -> dict[int, int]:
    """Return, for a head on each hazard, about how much more health it takes to reach safety."""
    exposures: dict[int, int] = {}
    reached, steps = board.everywhere & ~hazards.hurting, 0
    while layer := board.around(reached) & ~reached:
        exposures |= {cell: steps * (1 + hazards.damage[cell]) for cell in cells_in(layer)}
        reached, steps = reached | layer, steps + 1
    return exposures


@cached_per_board
def _inland(board: Board) -> int:
    """Return the mask of the cells with floor on all four sides."""
    return board.mask(cell for cell in board.cells if len(board.neighbours[cell]) == len(Direction))
