"""The bot that plays a genome."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.genomes.features import Features
from snakesaver.arena.genomes.file import read_genome
from snakesaver.arena.genomes.tree import Genome, scorer
from snakesaver.arena.rules import BoardState, Snake, advance
from snakesaver.arena.senses import Senses
from snakesaver.files import ASSETS

CHAMPION = ASSETS / "evolved.json"
FORECAST_STEPS = 5


class GenomeBot:
    def __init__(self, genome: Genome) -> None:
        self._score = scorer(genome)

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        cell = self.choose(senses, snake)
        direction = senses.board.direction(snake.body[0], cell)
        yield Move(direction, Forecast(self, senses.state, snake, cell))

    def choose(self, senses: Senses, snake: Snake) -> int:
        """Return the exit with the best score. A tie goes straight on."""
        exits = senses.escapable(snake, senses.exits(snake))
        if len(exits) <= 1:
            return exits[0] if exits else senses.safest_exits(snake)[0]
        scores = list(self._score(Features(senses, snake, exits), len(exits)))
        best = max(scores)
        if scores.count(best) > 1 and snake.mask.bit_count() > 1:
            head, neck = snake.body[:2]
            ahead = senses.board.step(head, senses.board.direction(neck, head))
            if ahead in exits and scores[exits.index(ahead)] == best:
                return ahead
        return exits[scores.index(best)]


class Forecast(Sequence[int]):
    """Where a genome would go if its rivals stood still. It costs nothing until it is read."""

    def __init__(self, bot: GenomeBot, state: BoardState, snake: Snake, first: int) -> None:
        self._unread = _forecast(bot, state, snake, first)
        self._route: list[int] = []

    def __len__(self) -> int:
        return len(self._cells())

    def __getitem__(self, index: Any) -> Any:
        return self._cells()[index]

    def _cells(self) -> list[int]:
        self._route += self._unread
        return self._route


def _forecast(bot: GenomeBot, state: BoardState, snake: Snake, cell: int) -> Iterator[int]:
    rivals = [rival for rival in state.snakes if rival.seat != snake.seat]
    route = [cell]
    while len(route) < FORECAST_STEPS:
        state, deaths = advance(state._replace(snakes=(snake,)), route[-1:])
        if deaths or any(state.snakes[0].mask & rival.mask for rival in rivals):
            break
        snake = state.snakes[0]
        senses = Senses(state._replace(snakes=(snake, *rivals)))
        if not senses.exits(snake) or (cell := bot.choose(senses, snake)) in route:
            break
        route.append(cell)
    yield from route


def genome_entrant(name: str, genome: Genome) -> Entrant:
    return Entrant(name, partial(GenomeBot, genome), "Scores each move with a bred formula")


@cache
def shipped_champion() -> GenomeBot:
    return GenomeBot(read_genome(CHAMPION))
