"""The senses that a genome reads. Each is between -1 and 1, whatever the board's size.

Stored genomes depend on exactly these meanings: add senses, but never change one.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from snakesaver.arena.rules import FULL_HEALTH, Snake
from snakesaver.arena.senses import Senses, steps_to
from snakesaver.grid.floods import flood

AMPLE_ROOM = 2  # In body lengths.
AMPLE_HEALTH = 15
AMPLE_LEAD = 5  # In segments.


class Features(dict[str, Sequence[float]]):
    """Each sense's value at each of a snake's exits, worked out when it is first read."""

    def __init__(self, senses: Senses, snake: Snake, exits: Sequence[int]) -> None:
        self.senses, self.snake, self.exits = senses, snake, exits
        self._territories: list[int] = []

    def __missing__(self, name: str) -> Sequence[float]:
        values = self[name] = FEATURES[name](self)
        return values

    def food(self) -> list[float]:
        return self._strength(_food_map(self.senses))

    def famine(self) -> list[float]:
        """How far the health left on reaching the nearest food would fall short of ample."""
        span = self.senses.board.width + self.senses.board.height
        spare = [self.snake.health - (1 - smell) * span for smell in self["food"]]
        return [max(0.0, min(1.0, 1 - health / AMPLE_HEALTH)) for health in spare]

    def rival(self) -> list[float]:
        senses = self.senses
        heads = senses.board.mask(rival.body[0] for rival in senses.rivals(self.snake))
        return self._strength(flood(senses.board, heads, senses.free))

    def room(self) -> list[float]:
        ample = AMPLE_ROOM * len(self.snake.body)
        return [min(1.0, self.senses.room(cell) / ample) for cell in self.exits]

    def territory(self) -> list[float]:
        return self._share_won(self.senses.board.everywhere)

    def claim(self) -> list[float]:
        return self._share_won(self.senses.food)

    def contested(self) -> list[float]:
        return self._inside(self.senses.reach(self.senses.rivals(self.snake)))

    def danger(self) -> list[float]:
        return self._inside(self.senses.threats(self.snake))

    def centre(self) -> list[float]:
        board = self.senses.board
        right, bottom = board.width - 1, board.height - 1
        return [
            2 * (min(x, right - x) + min(y, bottom - y)) / (right + bottom)
            for x, y in map(board.xy, self.exits)
        ]

    def health(self) -> list[float]:
        return [self.snake.health / FULL_HEALTH] * len(self.exits)

    def lead(self) -> list[float]:
        snake, distance = self.snake, self.senses.board.distance
        nearest = min(
            self.senses.rivals(snake),
            key=lambda rival: distance(snake.body[0], rival.body[0]),
            default=snake,
        )
        lead = (len(snake.body) - len(nearest.body)) / AMPLE_LEAD
        return [max(-1.0, min(1.0, lead))] * len(self.exits)

    def _strength(self, layers: Sequence[int]) -> list[float]:
        """1 at a smell's source, fading to 0 at the board's width plus its height."""
        board = self.senses.board
        span = board.width + board.height
        distances = [steps_to(layers, board.bit[cell]) for cell in self.exits]
        return [0.0 if steps is None or steps > span else 1 - steps / span for steps in distances]

    def _inside(self, mask: int) -> list[float]:
        bit = self.senses.board.bit
        return [1.0 if mask & bit[cell] else 0.0 for cell in self.exits]

    def _share_won(self, prize: int) -> list[float]:
        if not self._territories:
            self._territories = [self.senses.territory(self.snake, [cell]) for cell in self.exits]
        total = prize.bit_count() or 1
        return [(territory & prize).bit_count() / total for territory in self._territories]


@lru_cache(maxsize=1)  # Every snake in a turn is given the same Senses.
def _food_map(senses: Senses) -> list[int]:
    return flood(senses.board, senses.food, senses.free)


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
}
SAME_FOR_EVERY_MOVE = ("health", "lead")
