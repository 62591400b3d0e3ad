"""Estimate the logarithm of our odds of winning, from a position at the search's horizon.

These evaluations suit any board and any number of snakes. `duel.py` has the fitted ones.
"""

from collections.abc import Sequence
from math import log1p, sqrt
from typing import Protocol

from snakesaver.arena.bots.futures.position import NO_RIVAL, SearchNode, SearchSnake
from snakesaver.arena.bots.futures.territory import SIGHT, Territory, Voronoi
from snakesaver.arena.bots.futures.zone import urgency, zone_of
from snakesaver.arena.rules import BoardState, Snake
from snakesaver.grid.board import Board, Direction
from snakesaver.grid.caching import cached_per_board

STANDARD_AREA = 121
AREA_IN_SIGHT = 2 * SIGHT * (SIGHT + 1)
SPARE_HEALTH = 25  # A snake is hungry if it would reach its food with less than this.
UNOWNED_FOOD_STEPS = 15  # How far food is taken to be when a side's territory has none.

# The weights of GeneralEvaluator.
INLAND, LOG_CELLS, HUNGER, KILL = 1.5, 0.4, 1.5, 1.0
AMPLE = 1.5  # With this many cells of room for each segment, a snake need wait for no tail.
USABLE = 0.7  # The share of its room that a snake can expect to fill.
CRAMPED, RIVAL_CRAMPED = 16.0, 4.0
SHUT_IN, SHORTFALL = 1.25, 2.0  # For room that runs out too soon, and for the share that it lacks.
# Food one step away counts as NEAR_FOOD segments. Much more, and a snake would hover beside it.
SEGMENT, NEAR_FOOD = 0.7, 0.6
LEAD, HALF_LEAD = 2.0, 2.0  # A lead of HALF_LEAD segments is worth half of LEAD.

SAFE_CELL, HEALTH_AMID_HAZARDS, STRANDED = 4.0, 0.3, 1.5
CONSTRICTOR_CELL, CONSTRICTOR_LINK = 3.0, 5.0


class Evaluator(Protocol):
    """The static evaluation for one search."""

    def evaluate(self, node: SearchNode) -> float:
        """Return the logarithm of our odds of winning."""


class GeneralEvaluator:
    """Weighs territory, room, length, food and health."""

    def __init__(self, state: BoardState, bystanders: Sequence[Snake], voronoi: Voronoi) -> None:
        self._hazards, self._voronoi = state.hazards, voronoi
        self._inland, self._zone = inland(state.board), zone_of(state.board, state.hazard_map)
        self._edge_loss = urgency(state) / len(Direction)
        self._longest_bystander = max((len(snake.body) for snake in bystanders), default=0)
        self._cell, self._rival_share = _cell_worth(state.board), _rival_share(state)

    def evaluate(self, node: SearchNode) -> float:
        length = len(node.us.releases)
        rival_length = max(len(node.rival.releases), self._longest_bystander)
        ours, theirs = self._voronoi.territories(node, length - rival_length)
        score = self._space(ours.mask) - self._rival_share * self._space(theirs.mask)
        if ours.mask.bit_count() < AMPLE * length:
            room = self._voronoi.room(node, length - rival_length, ours, theirs, AMPLE * length)
            score -= self._confinement(node, room)
        if not theirs.frontier:
            score += RIVAL_CRAMPED * max(0, 1 - theirs.mask.bit_count() / rival_length)
        size = length + _next_meal(ours)
        lead = size - rival_length - self._rival_share * _next_meal(theirs)
        score += SEGMENT * size + LEAD * lead / (abs(lead) + HALF_LEAD)
        score -= HUNGER * hunger(node.us.health, ours.steps_to_food)
        if node.rival is NO_RIVAL:
            score += KILL
        return score + self._shelter(node, ours, theirs) if self._hazards else score

    def _space(self, mask: int) -> float:
        """Return a territory's worth. Cells by a wall are easily lost, and count for less."""
        inland = (mask & self._inland).bit_count()
        return INLAND * self._cell * inland + LOG_CELLS * log1p(mask.bit_count())

    def _confinement(self, node: SearchNode, room: int) -> float:
        """Return the danger that we use up `room` before a body on its border moves on."""
        cells = room.bit_count()
        if (lack := 1 - cells / (AMPLE * len(node.us.releases))) <= 0:
            return 0
        own_wait, wait = self._voronoi.waits(node, room)
        danger = CRAMPED * lack * own_wait / (own_wait + cells)  # A rival can guard its own tail.
        turns = USABLE * cells + 1
        return danger + SHUT_IN + SHORTFALL * (1 - turns / wait) if turns < wait else danger

    def _shelter(self, node: SearchNode, ours: Territory, theirs: Territory) -> float:
        """Return what our lead in health, and in territory outside the hazards, is worth."""
        share = self._rival_share
        cells = self._safe_cells(ours.mask) - share * self._safe_cells(theirs.mask)
        health = self._health_worth(node.us) - share * self._health_worth(node.rival)
        return SAFE_CELL * self._cell * cells + health

    def _safe_cells(self, mask: int) -> float:
        """Count the safe cells of `mask`, less those that the closing zone is expected to take."""
        safe, core = (mask & self._zone.safe).bit_count(), (mask & self._zone.core).bit_count()
        return safe - (safe - core) * self._edge_loss

    def _health_worth(self, snake: SearchSnake) -> float:
        """Return the worth of the health that `snake` will have left when it reaches safety."""
        left = snake.health - self._zone.exposures.get(snake.head, 0)
        return HEALTH_AMID_HAZARDS * sqrt(left) if left > 0 else -STRANDED


class ConstrictorEvaluator:
    """Only territory counts where there is no food and no tail moves."""

    def __init__(self, state: BoardState, voronoi: Voronoi) -> None:
        self._board, self._voronoi = state.board, voronoi
        self._cell, self._rival_share = _cell_worth(state.board), _rival_share(state)

    def evaluate(self, node: SearchNode) -> float:
        ours, theirs = self._voronoi.constrictor_territories(node)
        return self._space(ours.mask) - self._rival_share * self._space(theirs.mask)

    def _space(self, mask: int) -> float:
        """Return a territory's worth. Links between its cells show that it is no maze."""
        links = (mask & mask >> 1).bit_count() + (mask & mask >> self._board.stride).bit_count()
        return self._cell * (CONSTRICTOR_CELL * mask.bit_count() + CONSTRICTOR_LINK * links)


def _cell_worth(board: Board) -> float:
    """Return what one cell counts for, which is less where there are more in sight."""
    return 1 / min(max(board.area, STANDARD_AREA), AREA_IN_SIGHT)


def _rival_share(state: BoardState) -> float:
    return 1 / max(1, len(state.snakes) - 1)


def _next_meal(territory: Territory) -> float:
    """Return the part of a segment that a side's nearest food counts as."""
    steps = territory.steps_to_food
    return NEAR_FOOD * (1 - (steps - 1) / SIGHT) if steps else 0


def hunger(health: int, steps_to_food: int) -> float:
    """Return 0 for a snake with health to spare, and 1 for one that would only just reach food."""
    shortfall = 1 + ((steps_to_food or UNOWNED_FOOD_STEPS) - health) / SPARE_HEALTH
    return shortfall * shortfall if shortfall > 0 else 0


@cached_per_board
def inland(board: Board) -> int:
    """Return the mask of the cells with floor on all four sides."""
    return board.mask(cell for cell in board.cells if len(board.neighbours[cell]) == len(Direction))
