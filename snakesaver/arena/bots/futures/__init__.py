"""The bot that looks ahead: by search against the nearest rivals, and by playouts against all."""

from collections.abc import Iterator

from snakesaver.arena.bots.base import Move, follow
from snakesaver.arena.bots.futures.study import Study
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses


class Futures:
    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        firsts = senses.exits(snake) or senses.safest_exits(snake)
        for findings in Study(senses, snake, firsts, budget).slices():
            yield follow(senses, snake, findings.route)
