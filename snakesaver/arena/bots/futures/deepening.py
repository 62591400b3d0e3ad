"""Choose a move by iterative deepening: search one ply deeper each time, while the budget lasts.

Each near rival gets a search of its own, and a move is as good as its worst result.
"""

from collections.abc import Iterator, Sequence
from math import inf, tanh
from statistics import fmean

from snakesaver.arena.bots.base import SLICE, Move, follow
from snakesaver.arena.bots.futures.duel import DuelEvaluator
from snakesaver.arena.bots.futures.evaluation import SPARE_HEALTH
from snakesaver.arena.bots.futures.meter import Meter, SliceSpentError
from snakesaver.arena.bots.futures.position import Branch
from snakesaver.arena.bots.futures.search import (
    MAX_DEPTH,
    MAX_NODES,
    NULL_WINDOW,
    PROVEN,
    REDUCTION,
    WIN,
    AlphaBeta,
    principal_variation,
)
from snakesaver.arena.bots.futures.territory import SIGHT
from snakesaver.arena.rules import Snake
from snakesaver.arena.safety import survivable
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import cells_in

NEAR = 10  # Steps between heads. In a crowd, the nearest rival is searched only within this.
CLOSE = 4  # Within this, every rival is searched.
QUIET_SHARE = 4  # With no rival near, the budget is divided by this.
FAR_FOOD, FAR_HUNGER = 0.3, 0.03  # The bonus for heading to food, and more for each health short.
THROUGH_HAZARDS = 2.0  # More again, or we would turn back for the health that the way costs.
DELAY = 0.005  # When every move loses, the chance of a slip by the rival on each ply.
ALIVE = 0.2  # Added to the chance of a line that is not proven lost, however bad it looks.
INSTANT_KILL_ODDS = 4  # How much likelier than another a reply is if it kills us at once.
SETUP_COST, ROUTE_COST, TERRITORY_COST = 70, 3, 40


class Futures:
    """Keeps its tree from one turn to the next. It plays any position correctly without it."""

    def __init__(self) -> None:
        self.last: IterativeDeepening | None = None

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        """Yield the best move after each slice. However small the budget, one ply is searched."""
        deepening = IterativeDeepening(senses, snake)
        if self.last:
            deepening.searches[0].inherit(self.last.searches[0])
        self.last = deepening
        for route in deepening.run(budget):
            yield follow(senses, snake, route)


class IterativeDeepening:
    """The thinking for one move. `score` is the best move's, once `depth` plies are searched."""

    def __init__(self, senses: Senses, snake: Snake) -> None:
        self._senses, self._snake, self._meter = senses, snake, Meter(senses.board)
        rivals = _rivals_to_search(senses, snake)
        self.searches = [AlphaBeta(senses.state, snake, rival, self._meter) for rival in rivals]
        self._meter.spent += len(rivals) * (SETUP_COST + len(senses.releases))
        self.depth, self.score = 0, 0.0
        self._cells: list[int] = []  # Our moves, the best first.
        self._far_meal: list[int] = []
        self._far_bonus = 0.0

    def run(self, budget: int) -> Iterator[Sequence[int]]:
        """Yield the best route after each slice, until the budget is spent or the move is clear."""
        search, meter = self.searches[0], self._meter
        self._cells = [branch.us.head for branch in search.branches(search.root)]
        if not self._cells:
            yield [self._last_resort()]
            return
        if len(self._cells) > 1:
            if self._is_quiet():
                budget //= QUIET_SHARE
            self._find_far_meal()
            self._deepen()
            meter.pause_at = min(SLICE, budget)
            while not self._finish() and meter.spent < budget and meter.nodes < MAX_NODES:
                yield self._route()
                meter.pause_at = min(meter.spent + SLICE, budget)
        yield self._route()

    def _finish(self) -> bool:
        """Search on, and return whether there is nothing left to learn, or the slice ran out."""
        try:
            while abs(self.score) < PROVEN and self.depth < MAX_DEPTH:
                self._deepen()
            if self.score < -PROVEN:
                self._cells = sorted(self._cells, key=self._chance_of_escape, reverse=True)
        except SliceSpentError:
            return False
        return True

    def _deepen(self) -> None:
        """Search one ply deeper. A better move counts at once, even if the rest is interrupted."""
        depth, best = self.depth + 1, -inf
        for index, cell in enumerate(self._cells):
            score = inf
            if index and depth > 2:  # Late move reduction.
                score = self._score(cell, depth - REDUCTION, best, best + NULL_WINDOW)
            if score > best:
                score = self._score(cell, depth, best, inf)
            if score > best + NULL_WINDOW:
                best = score
                self._cells.insert(0, self._cells.pop(index))
        self.depth, self.score = depth, best - self._bonus(self._cells[0])

    def _score(self, cell: int, depth: int, alpha: float, beta: float) -> float:
        """Return the worst score of the move into `cell`, over the rivals that are searched."""
        bonus = self._bonus(cell)
        alpha, beta, worst = alpha - bonus, beta - bonus, inf
        for search in self.searches:
            score = search.score_move(search.root, _branch(search, cell), depth, alpha, beta)
            worst, beta = min(worst, score), min(beta, score)
            if worst <= alpha:
                break
        return worst + bonus

    def _bonus(self, cell: int) -> float:
        return self._far_bonus if cell in self._far_meal[:1] else 0

    def _chance_of_escape(self, cell: int) -> float:
        """Return how likely a lost move is to succeed if the rivals can fail to guess it."""
        chance = 1.0
        for search in self.searches:
            root, branch = search.root, _branch(search, cell)
            children = [search.outcome(root, branch, reply) for reply in branch.replies]
            scores = [search.score_node(child, self.depth - 1, -inf, inf) for child in children]
            odds = [INSTANT_KILL_ODDS if score == root.ply - WIN else 1 for score in scores]
            chance *= fmean([_chance(score, root.ply) for score in scores], odds)
        return chance

    def _is_quiet(self) -> bool:
        """Return whether no rival is near, and the snakes fill less than a quarter of the board."""
        board, head = self._senses.board, self._snake.body[0]
        if 4 * self._senses.free.bit_count() < 3 * board.area:
            return False
        rivals = self._senses.rivals(self._snake)
        return all(board.distance(head, rival.body[0]) > max(NEAR, SIGHT) for rival in rivals)

    def _find_far_meal(self) -> None:
        """Favour the way to food that the evaluation cannot see, or that we must fight for."""
        senses, snake, meter = self._senses, self._snake, self._meter
        if senses.state.shrinks_in and isinstance(self.searches[0].evaluator, DuelEvaluator):
            return  # Its weights know better what food in the zone is worth.
        if not (food := self._food_to_seek()):
            return
        nearest = min(senses.board.distance(snake.body[0], cell) for cell in cells_in(food))
        meter.spent += food.bit_count()
        in_sight = nearest <= SIGHT and food & ~senses.state.hazards
        if in_sight and snake.health >= nearest + SPARE_HEALTH:
            return
        route = senses.route(self._cells, food)
        route = route or senses.route(self._cells, senses.food, through_hazards=True)
        meter.spent += ROUTE_COST * len(route) * meter.layer_cost
        damage = sum(senses.state.hazard_map.damage.get(cell, 0) for cell in route[:-1])
        shortfall = max(0, len(route) + damage + SPARE_HEALTH - snake.health)
        if damage <= 0 or (shortfall and senses.health_along(snake.health, route)):
            self._far_meal, self._far_bonus = route, FAR_FOOD + FAR_HUNGER * shortfall
            self._far_bonus += THROUGH_HAZARDS if damage > 0 else 0

    def _food_to_seek(self) -> int:
        """Return the mask of the food. In a crowd, that in our territory if it has any."""
        senses = self._senses
        if not senses.food or len(senses.snakes) <= 2:
            return senses.food
        self._meter.spent += TERRITORY_COST * self._meter.layer_cost
        return senses.food & senses.territory(self._snake, self._cells) or senses.food

    def _last_resort(self) -> int:
        """Return a cell for a snake with no way out. A rival that dies first may open one."""
        senses, snake = self._senses, self._snake
        wish = follow(senses, snake, senses.safest_exits(snake)).direction
        return senses.board.step(snake.body[0], survivable(senses.state, snake, [wish]))

    def _route(self) -> Sequence[int]:
        cell = self._cells[0]
        if cell in self._far_meal[:1]:
            return self._far_meal
        return principal_variation(_branch(self.searches[0], cell))


def _rivals_to_search(senses: Senses, snake: Snake) -> Sequence[Snake | None]:
    """Return the rivals that get a search, the nearest first; just None if we search alone."""

    def distance(rival: Snake) -> int:
        return senses.board.distance(snake.body[0], rival.body[0])

    rivals = sorted(senses.rivals(snake), key=distance)
    if not rivals or (len(rivals) > 1 and distance(rivals[0]) > NEAR):
        return [None]
    return [rivals[0], *(rival for rival in rivals[1:] if distance(rival) <= CLOSE)]


def _branch(search: AlphaBeta, cell: int) -> Branch:
    return next(branch for branch in search.branches(search.root) if branch.us.head == cell)


def _chance(score: float, ply: int) -> float:
    """Return the chance of winning that `score` stands for, in a search that began at `ply`."""
    if score < -PROVEN:
        return DELAY * (score + WIN - ply + 1)
    return (1 + tanh(score / 2)) / 2 + ALIVE
