"""The bot that plays a genome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.genomes.features import Features
from snakesaver.arena.genomes.file import read_genome
from snakesaver.arena.genomes.tree import Genome, evaluate
from snakesaver.arena.rules import BoardState, Snake, advance
from snakesaver.arena.senses import Senses
from snakesaver.files import ASSETS

CHAMPION = ASSETS / "evolved.json"
FORECAST_STEPS = 5


@dataclass(frozen=True)
class GenomeBot:
    genome: Genome

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        cell = self.choose(senses, snake)
        direction = senses.board.direction(snake.body[0], cell)
        yield Move(direction, Forecast(self, senses.position, snake, cell))

    def choose(self, senses: Senses, snake: Snake) -> int:
        """The exit with the best score. A tie goes straight on."""
        exits = senses.exits(snake)
        if len(exits) <= 1:
            return exits[0] if exits else senses.safest_exits(snake)[0]
        scores = evaluate(self.genome, Features(senses, snake, exits), len(exits))
        best = max(scores)
        if scores.count(best) > 1:
            ahead = 2 * snake.body[0] - snake.body[:2][-1]
            if ahead in exits and scores[exits.index(ahead)] == best:
                return ahead
        return exits[scores.index(best)]


@dataclass
class Forecast(Sequence[int]):
    """Where the genome would go if its rivals stood still. It costs nothing until it is read."""

    bot: GenomeBot
    position: BoardState
    snake: Snake
    first: int

    def __len__(self) -> int:
        return len(self._route)

    def __getitem__(self, index: Any) -> Any:
        return self._route[index]

    @cached_property
    def _route(self) -> list[int]:
        state, snake, route = self.position, self.snake, [self.first]
        rivals = [rival for rival in state.snakes if rival.seat != snake.seat]
        while len(route) < FORECAST_STEPS:
            state, _ = advance(state._replace(snakes=(snake,)), route[-1:])
            alive = state.snakes
            if not alive or any(snake.mask & rival.mask for snake in alive for rival in rivals):
                break
            snake = alive[0]
            senses = Senses(state._replace(snakes=(snake, *rivals)))
            if not senses.exits(snake) or (cell := self.bot.choose(senses, snake)) in route:
                break
            route.append(cell)
        return route


def genome_entrant(name: str, genome: Genome) -> Entrant:
    return Entrant(
        name, partial(GenomeBot, genome), "Scores each move with a formula that was bred"
    )


@cache
def shipped_champion() -> GenomeBot:
    return GenomeBot(read_genome(CHAMPION))
