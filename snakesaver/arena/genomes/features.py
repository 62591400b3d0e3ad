"""The features that a genome reads. Each is between -1 and 1, whatever the board's size.

Stored genomes depend on exactly these meanings under the standard rules: add features, but
never change one.
"""

from collections.abc import Callable, Sequence

from snakesaver.arena.rules import FULL_HEALTH, Snake
from snakesaver.arena.senses import Senses
from snakesaver.grid.floods import steps_to_each

AMPLE_ROOM = 2  # In body lengths.
AMPLE_HEALTH = 15
AMPLE_LEAD = 5  # In segments.


class Features(dict[str, Sequence[float]]):
    """Each feature's value at each of a snake's exits, worked out when it is first read."""

    __slots__ = ("_territories", "exits", "senses", "snake")

    def __init__(self, senses: Senses, snake: Snake, exits: Sequence[int]) -> None:
        self.senses, self.snake, self.exits = senses, snake, exits
        self._territories: list[int] = []

    def __missing__(self, name: str) -> Sequence[float]:
        values = self[name] = FEATURES[name](self)
        return values

    def food(self) -> list[float]:
        """Return the nearness of the nearest food."""
        return self._nearness(self.senses.food)

    def famine(self) -> list[float]:
        """Return how far the health left on reaching the nearest food would fall short of ample."""
        senses = self.senses
        span = senses.board.width + senses.board.height
        if self.snake.health > span + AMPLE_HEALTH:  # However far the food is.
            return [0.0] * len(self.exits)
        spare = [self.snake.health - (1 - nearness) * span for nearness in self["food"]]
        return [max(0.0, min(1.0, 1 - health / AMPLE_HEALTH)) for health in spare]

    def rival(self) -> list[float]:
        """Return the nearness of the nearest rival's head."""
        senses = self.senses
        heads = [rival.body[0] for rival in senses.snakes if rival.seat != self.snake.seat]
        return self._nearness(senses.board.mask(heads))

    def room(self) -> list[float]:
        """Return the room, as a share of what is ample."""
        ample = AMPLE_ROOM * len(self.snake.body)
        return [self.senses.room(cell, ample) / ample for cell in self.exits]

    def territory(self) -> list[float]:
        """Return the share of the board, hazards aside, that the snake reaches first."""
        return self._share_won(self.senses.board.everywhere & ~self.senses.hurting)

    def claim(self) -> list[float]:
        """Return the share of the food that the snake reaches first."""
        return self._share_won(self.senses.food)

    def contested(self) -> list[float]:
        """Return 1 where a rival's head can go next turn."""
        return self._inside(self.senses.reach(self.senses.rivals(self.snake)))

    def danger(self) -> list[float]:
        """Return 1 where a longer or equal rival's head can go next turn."""
        return self._inside(self.senses.threats(self.snake))

    def centre(self) -> list[float]:
        """Return 0 in a corner and 1 in the middle, which on a wrapped board is everywhere."""
        board = self.senses.board
        if board.wrapped:
            return [1.0] * len(self.exits)
        right, bottom = board.width - 1, board.height - 1
        return [
            2 * (min(x, right - x) + min(y, bottom - y)) / (right + bottom)
            for x, y in map(board.xy, self.exits)
        ]

    def health(self) -> list[float]:
        """Return the share of its health that the snake has."""
        return [self.snake.health / FULL_HEALTH] * len(self.exits)

    def lead(self) -> list[float]:
        """Return how much longer the snake is than the nearest rival."""
        snake, distance = self.snake, self.senses.board.distance
        nearest = min(
            self.senses.rivals(snake),
            key=lambda rival: distance(snake.body[0], rival.body[0]),
            default=snake,
        )
        lead = (len(snake.body) - len(nearest.body)) / AMPLE_LEAD
        return [max(-1.0, min(1.0, lead))] * len(self.exits)

    def hazard(self) -> list[float]:
        """Return the share of its health that the snake would lose on its way out of hazards."""
        if not self.senses.hurting:
            return [0.0] * len(self.exits)
        health = max(1, self.snake.health)
        return [min(1.0, self.senses.exposure(cell) / health) for cell in self.exits]

    def _nearness(self, sources: int) -> list[float]:
        """Return 1 at a source, falling to 0 at as many steps as the board's width plus height."""
        senses, board = self.senses, self.senses.board
        span = board.width + board.height
        steps = steps_to_each(senses.spread, sources, senses.passable, board.mask(self.exits))
        return [
            1 - steps[cell] / span if steps.get(cell, span) < span else 0.0 for cell in self.exits
        ]

    def _inside(self, mask: int) -> list[float]:
        bit = self.senses.board.bit
        return [1.0 if mask & bit[cell] else 0.0 for cell in self.exits]

    def _share_won(self, prize: int) -> list[float]:
        if not self._territories:
            self._territories = self.senses.territories(self.snake, self.exits)
        total = prize.bit_count() or 1
        return [(territory & prize).bit_count() / total for territory in self._territories]


FEATURES: dict[str, Callable[[Features], list[float]]] = {
    "food": Features.food,
    "famine": Features.famine,
    "rival": Features.rival,
    "room": Features.room,
    "territory": Features.territory,
    "claim": Features.claim,
    "contested": Features.contested,
    "danger": Features.danger,
    "centre": Features.centre,
    "health": Features.health,
    "lead": Features.lead,
    "hazard": Features.hazard,
}
SAME_FOR_EVERY_MOVE = ("health", "lead")
