"""Play the game forward with the simple policies.

future  one first move, then one policy for us and one that all the rivals share
round   the same pair of policies after each first move, so that the moves compare fairly
"""

from collections.abc import Generator, Iterator, Sequence
from math import isqrt
from statistics import fmean

from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.simple import Policy, cautious, hungry, hunter, tail
from snakesaver.arena.rules import FULL_HEALTH, BoardState, Snake, advance
from snakesaver.arena.senses import Senses

HORIZON = 8
POLICIES = (hungry, hunter, cautious, tail)
# An outcome is -1 for dying at once, and 0 for surviving with nothing to show.
LATE_DEATH, CRAMPED, THREATENED, KILL, MEAL = -0.7, -0.5, -0.25, 0.15, 0.2
POLICY_LAYERS = 8  # A policy floods about this many layers for each cell of a square board's side.


class Playouts:
    def __init__(self, senses: Senses, snake: Snake, firsts: Sequence[int], meter: Meter) -> None:
        self._start, self._snake, self._meter = senses, snake, meter
        self._rounds = [(ours, theirs) for ours in POLICIES for theirs in POLICIES]
        self._outcomes: dict[int, dict[Policy, list[float]]] = {first: {} for first in firsts}
        # Policies often agree, so many futures run through the same positions.
        self._senses: dict[BoardState, Senses] = {}
        self._heads: dict[tuple[Senses, Policy, int], int] = {}
        board = senses.board
        self._policy_cost = POLICY_LAYERS * isqrt(board.area) * meter.layer
        self.round_cost = len(firsts) * HORIZON * len(senses.snakes) * self._policy_cost
        self.spent = 0.0

    @property
    def finished(self) -> bool:
        return not self._rounds

    def outlook(self, first: int) -> float:
        """How our best policy fares after `first`, on average over the rivals' policies."""
        return max(map(fmean, self._outcomes[first].values()), default=0.0)

    def play_round(self) -> Iterator[None]:
        ours, theirs = self._rounds.pop(0)
        outcomes = {}
        for first in self._outcomes:
            outcomes[first] = yield from self._play(first, ours, theirs)
        for first, outcome in outcomes.items():
            self._outcomes[first].setdefault(ours, []).append(outcome)

    def _play(self, first: int, ours: Policy, theirs: Policy) -> Generator[None, None, float]:
        senses, seat = self._start, self._snake.seat
        gains = 0.0
        for turn in range(HORIZON):
            heads = []
            for snake in senses.snakes:
                if snake.seat != seat:
                    heads.append(self._head(senses, theirs, snake))
                else:
                    heads.append(self._head(senses, ours, snake) if turn else first)
                if self._meter.spent >= self._meter.pause_at:
                    yield
            position, deaths = advance(senses.position, heads)
            us = next((snake for snake in position.snakes if snake.seat == seat), None)
            if us is None:
                return -1 + (1 + LATE_DEATH) * turn / HORIZON
            gains += KILL * len(deaths)
            if deaths and len(position.snakes) == 1:
                return gains
            if us.health == FULL_HEALTH:
                gains += MEAL * (1 - self._snake.health / FULL_HEALTH) / (turn + 1)
            senses = self._sense(position)
        assert us
        return gains + self._beyond_horizon(senses, us)

    def _beyond_horizon(self, senses: Senses, snake: Snake) -> float:
        self._charge(self._policy_cost)
        cell = senses.safest_exits(snake)[0]
        if not senses.exits(snake) or senses.room(cell) < len(snake.body):
            return CRAMPED
        return THREATENED if senses.board.bit[cell] & senses.threats(snake) else 0.0

    def _head(self, senses: Senses, policy: Policy, snake: Snake) -> int:
        key = senses, policy, snake.seat
        if key not in self._heads:
            self._charge(self._policy_cost)
            self._heads[key] = policy(senses, snake)[0]
        return self._heads[key]

    def _sense(self, position: BoardState) -> Senses:
        self._charge(sum(10 + len(snake.body) / 4 for snake in position.snakes))
        if position not in self._senses:
            self._senses[position] = Senses(position)
        return self._senses[position]

    def _charge(self, units: float) -> None:
        self.spent += units
        self._meter.spent += units
