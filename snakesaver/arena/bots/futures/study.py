"""Weigh some first moves, one ply deeper each time, until the budget is spent.

A move's score is its worst duel, plus a bias for what duels cannot see: bystanders' heads,
food that is out of sight, and how the playouts went.
"""

from collections.abc import Iterator, Sequence
from math import inf, isqrt

from snakesaver.arena.bots.futures.appraisal import HUNGRY_BELOW
from snakesaver.arena.bots.futures.duel import Duel, Line, Search
from snakesaver.arena.bots.futures.findings import PROVEN, WIN, Findings
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.playouts import Playouts
from snakesaver.arena.bots.futures.runner import MAX_DEPTH, SIGHT
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses

NEAR = 12  # Steps between heads. A rival further off cannot interfere within any usual depth.
CLOSE = 4  # Within this, a second or third rival gets a duel too.
MOST_DUELS = 3
FORCED_DEPTH = 3  # With one exit, the search only finds a route to show.
THREATENED = 2000.0
FAR_FOOD, FAR_HUNGER = 30.0, 3.0
PLAYOUT_SHARE = 0.25
OUTLOOK = 60.0
LOST_OUTLOOK = 20.0  # In plies of delay.
SETUP_COST = 60


class Study:
    def __init__(self, senses: Senses, snake: Snake, firsts: Sequence[int], budget: int) -> None:
        self._senses, self._snake, self._firsts = senses, snake, firsts
        self._meter = Meter(senses.board, budget)
        self._playouts = Playouts(senses, snake, firsts, self._meter)
        self._far_meal: list[int] = []
        self._route: Sequence[int] = firsts[:1]
        self._scores: list[float] = []

    def slices(self) -> Iterator[Findings]:
        """The findings after each slice. However small the budget, one ply is searched."""
        meter = self._meter
        for _ in self._deepen():
            if meter.spent >= meter.budget and self._scores:
                break
            yield self._findings()
            meter.start_slice()
        yield self._findings()

    def _findings(self) -> Findings:
        route = self._far_meal if self._far_meal[:1] == [self._route[0]] else self._route
        return Findings(route, tuple(self._scores))

    def _deepen(self) -> Iterator[None]:
        senses, snake, meter, playouts = self._senses, self._snake, self._meter, self._playouts
        duels = [Duel(senses, snake, rival, meter) for rival in self._near_rivals() or [None]]
        meter.spent += len(duels) * (SETUP_COST + len(senses.releases) * len(senses.snakes) / 4)
        biases = self._biases()
        exits = len(senses.exits(snake))
        order = list(self._firsts)
        losses: dict[int, float] = {}
        for depth in range(1, (MAX_DEPTH if exits > 1 else FORCED_DEPTH) + 1):
            best = -inf
            for first in list(order):
                bias = biases[first] + OUTLOOK * playouts.outlook(first)
                score, line = yield from _worst_duel(duels, first, depth, best - bias)
                if score < -PROVEN:
                    losses[first] = score
                    order.remove(first)
                    if order and self._route[0] == first:
                        self._route = order[:1]
                elif score + bias > best + 1e-9:
                    best, self._route = score + bias, line or (first,)
                    self._scores[depth - 1 :] = [best]
                    order.remove(first)
                    order.insert(0, first)
            if not order:
                yield from self._gamble(losses, depth, exits)
            if not order or best > PROVEN:
                return
            while len(senses.snakes) > 2 and not playouts.finished and self._playouts_are_due():
                yield from playouts.play_round()

    def _playouts_are_due(self) -> bool:
        playouts = self._playouts
        return playouts.spent + playouts.round_cost <= PLAYOUT_SHARE * self._meter.spent

    def _gamble(self, losses: dict[int, float], depth: int, exits: int) -> Iterator[None]:
        """Every move loses to perfect play, so find the one that ordinary play would spare."""
        playouts = self._playouts
        while True:
            chances = {
                first: max(score, -WIN) + LOST_OUTLOOK * playouts.outlook(first)
                for first, score in losses.items()
            }
            first = max(chances, key=chances.__getitem__)
            self._route, self._scores[depth - 1 :] = [first], [chances[first]]
            if playouts.finished or exits <= 1:
                return
            yield from playouts.play_round()

    def _near_rivals(self) -> list[Snake | None]:
        board, head = self._senses.board, self._snake.body[0]
        rivals = self._senses.rivals(self._snake)
        ranked = sorted((board.distance(head, rival.body[0]), rival) for rival in rivals)
        near = [rival for steps, rival in ranked[:1] if steps <= NEAR or len(rivals) == 1]
        return [*near, *(rival for steps, rival in ranked[1:MOST_DUELS] if steps <= CLOSE)]

    def _biases(self) -> dict[int, float]:
        senses, snake, board = self._senses, self._snake, self._senses.board
        threats = senses.threats(snake) if len(senses.snakes) > 2 else 0
        biases = {first: -THREATENED * bool(board.bit[first] & threats) for first in self._firsts}
        exits = senses.exits(snake)
        route = senses.route(exits, senses.food & senses.territory(snake, exits))
        if not 0 < len(route) <= snake.health:
            route = senses.route(exits, senses.food)
        self._meter.spent += 8 * (len(route) + isqrt(board.area)) * self._meter.layer
        if len(route) > SIGHT and route[0] in biases:
            biases[route[0]] += FAR_FOOD + FAR_HUNGER * max(
                0, len(route) + HUNGRY_BELOW - snake.health
            )
            self._far_meal = route
        return biases


def _worst_duel(duels: Sequence[Duel], first: int, depth: int, alpha: float) -> Search:
    worst: tuple[float, Line] = inf, ()
    for duel in duels:
        result = yield from duel.search(first, depth, alpha, worst[0])
        if result[0] < worst[0]:
            worst = result
        if worst[0] <= alpha:
            break
    return worst
