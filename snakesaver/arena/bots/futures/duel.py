"""The evaluation of two snakes on a board no larger than the standard one. Its weights are fitted.

feature  a number that describes a position; an estimate is a weighted sum of them
side     here, one snake with its territory

Each side has the same features, which `fitted.py` names. A weight depends on whether the side is
the longer one, on its lead and on how full the board is: this is a tapered evaluation.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from math import log1p, sqrt
from operator import mul

from snakesaver.arena.bots.futures.evaluation import STANDARD_AREA, hunger, inland
from snakesaver.arena.bots.futures.fitted import WEIGHTS
from snakesaver.arena.bots.futures.position import SearchNode, SearchSnake
from snakesaver.arena.bots.futures.territory import Territory, Voronoi
from snakesaver.arena.bots.futures.zone import urgency, zone_of
from snakesaver.arena.rules import FULL_HEALTH, BoardState
from snakesaver.grid.board import Board, cells_in
from snakesaver.grid.caching import cached_per_board

CELL = 1 / STANDARD_AREA
CENTRE_MARGIN = 3  # Cells between the board's centre and its walls.
HALF_LEAD = 1.5  # A lead of this many segments is worth half of one that cannot be caught.

Features = tuple[float, ...]


class DuelEvaluator(ABC):
    table: str  # Its key in WEIGHTS.

    def __init__(self, state: BoardState, voronoi: Voronoi) -> None:
        self._board, self._voronoi = state.board, voronoi
        self._centre = _centre(state.board)
        self._worth_fetching = state.board.everywhere

    def evaluate(self, node: SearchNode) -> float:
        longer, shorter, sign = node.us, node.rival, 1
        if len(longer.releases) < len(shorter.releases):
            longer, shorter, sign = shorter, longer, -1
        lengths = len(longer.releases), len(shorter.releases)
        weights = blended_weights(self.table, *lengths, self._board.area)
        score: float = sum(map(mul, weights, self.features(node)))
        return sign * score

    def features(self, node: SearchNode) -> Features:
        """Return the longer side's features, the shorter one's, and then those that they share."""
        longer, shorter = node.us, node.rival
        lead = len(longer.releases) - len(shorter.releases)
        longers, shorters = self._voronoi.territories(node, lead)
        if lead < 0:
            longer, shorter, longers, shorters, lead = shorter, longer, shorters, longers, -lead
        food = node.food & self._worth_fetching
        lead += (longers.mask & food).bit_count() - (shorters.mask & food).bit_count()
        return (
            *self._side(node, longer, longers, shorter),
            *self._side(node, shorter, shorters, longer),
            lead / (abs(lead) + HALF_LEAD),  # Once each has eaten the food in its territory.
            2 / (1 + self._board.distance(longer.head, shorter.head)),
            1.0,
        )

    @abstractmethod
    def _side(
        self, node: SearchNode, snake: SearchSnake, territory: Territory, rival: SearchSnake
    ) -> Features:
        """Return one side's features, in the order of its table."""

    def _stuck(self, snake: SearchSnake, rival: SearchSnake, mask: int) -> tuple[bool, bool]:
        """Return whether a territory is used up before its owner's body, or any, opens it."""
        turns, room = mask.bit_count() + 1, mask | snake.releases[-1]
        if not self._voronoi.stays_shut(room, snake.releases[:turns]):
            return False, False
        return True, self._voronoi.stays_shut(room, rival.releases[:turns])


class StandardEvaluator(DuelEvaluator):
    table = "standard"

    def __init__(self, state: BoardState, voronoi: Voronoi) -> None:
        super().__init__(state, voronoi)
        self._inland, self._stride = inland(state.board), state.board.stride

    def _side(
        self, node: SearchNode, snake: SearchSnake, territory: Territory, rival: SearchSnake
    ) -> Features:
        mask, steps = territory.mask, territory.steps_to_food
        cells, length, food = mask.bit_count(), len(snake.releases), mask & node.food
        cut_off, trapped = self._stuck(snake, rival, mask) if cells < length else (False, False)
        return (
            CELL * cells,
            log1p(cells),
            CELL * (mask & self._centre).bit_count(),
            CELL * (mask & mask >> 1 & mask >> self._stride).bit_count(),
            CELL * (cells - (mask & node.free).bit_count()),
            0.0 if territory.frontier or cells >= length else 1 - cells / length,
            1.0 if cut_off else 0.0,
            1.0 if trapped else 0.0,
            0.0 if snake.releases[-1] & self._inland else 1.0,
            food.bit_count(),
            (food & self._inland).bit_count(),
            2 / (steps + 1) if steps else 0.0,
            snake.health / FULL_HEALTH,
            hunger(snake.health, steps),
        )


class RoyaleEvaluator(DuelEvaluator):
    """For any duel that has hazards, or is about to."""

    table = "royale"

    def __init__(self, state: BoardState, voronoi: Voronoi) -> None:
        super().__init__(state, voronoi)
        self._zone = zone = zone_of(state.board, state.hazard_map)
        self._worth_fetching = zone.within_reach | zone.shallow
        self._urgency = urgency(state)

    def _side(
        self, node: SearchNode, snake: SearchSnake, territory: Territory, rival: SearchSnake
    ) -> Features:
        mask, steps = territory.mask, territory.steps_to_food
        zone, soon = self._zone, self._urgency
        cells, safe, food = mask.bit_count(), (mask & zone.safe).bit_count(), mask & node.food
        outlying = food & ~zone.within_reach
        health_left = max(0, snake.health - zone.exposures.get(snake.head, 0))
        trapped = cells < len(snake.releases) and self._stuck(snake, rival, mask)[1]
        return (
            CELL * cells,
            log1p(cells),
            CELL * (mask & self._centre).bit_count(),
            CELL * (cells - (mask & node.free).bit_count()),
            1.0 if trapped else 0.0,
            CELL * safe,
            log1p(safe),
            CELL * (mask & zone.core).bit_count() * soon,
            zone.threats.get(snake.head, 0.0) * soon * soon,
            (food & zone.within_reach).bit_count(),
            (food & zone.shallow).bit_count(),
            (food & zone.deep).bit_count(),
            2 / (steps + 1) if steps else 0.0,
            self._nearness(snake.head, outlying) if outlying else 0.0,
            snake.health / FULL_HEALTH,
            sqrt(health_left / FULL_HEALTH),
            hunger(health_left, steps),
        )

    def _nearness(self, head: int, food: int) -> float:
        return 2 / (1 + min(self._board.distance(head, cell) for cell in cells_in(food)))


def duel_evaluator(state: BoardState, voronoi: Voronoi) -> DuelEvaluator:
    kind = RoyaleEvaluator if state.hazards or state.shrinks_in else StandardEvaluator
    return kind(state, voronoi)


def blend(longer: int, shorter: int, area: int) -> tuple[float, ...]:
    """Return the share of each column of a table in a position with these two lengths.

    It shifts from the early columns to the late ones as the snakes fill half the board, and
    from a lead of one towards a lead that cannot be caught.
    """
    late = min(1, 2 * (longer + shorter) / area)
    early = 1 - late
    if longer == shorter:
        return early, late, 0, 0, 0, 0
    narrow = 3 / (longer - shorter + 2)
    wide = 1 - narrow
    return 0, 0, early * narrow, late * narrow, early * wide, late * wide


@lru_cache(maxsize=256)
def blended_weights(table: str, longer: int, shorter: int, area: int) -> Features:
    """Return one weight for each feature."""
    shares = blend(longer, shorter, area)
    return tuple(sum(map(mul, shares, row)) for row in WEIGHTS[table].values())


@cached_per_board
def _centre(board: Board) -> int:
    """Return the mask of the cells far from any wall. A wrapped board has no such advantage."""
    outskirts = board.everywhere & ~inland(board)
    for _ in range(CENTRE_MARGIN - 1):
        outskirts |= board.around(outskirts)
    return board.everywhere & ~outskirts if outskirts else 0
