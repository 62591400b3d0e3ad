"""The bot that looks ahead."""

from collections.abc import Iterator

from snakesaver.arena.bots.base import Decision, follow
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses


class Futures:
    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Decision]:
        exits = senses.safest_exits(snake)
        widest = max(exits, key=lambda cell: senses.territory(snake, [cell]).bit_count())
        meal = senses.route(exits, senses.food & senses.territory(snake, exits))
        yield follow(senses, snake, meal or [widest])
