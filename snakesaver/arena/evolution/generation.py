"""One generation: a heat, then rounds of duels, then breeding.

Whoever drives it plays the games, on many cores or a few turns at a time. Their results depend
only on the games, and the games only on the population, so every driver gets the same one next.
"""

from collections.abc import Generator, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from snakesaver.arena.evolution.games import Game
from snakesaver.arena.evolution.habits import disagreement, habits
from snakesaver.arena.evolution.population import Brood, Contender, Population, Recipe, Record
from snakesaver.arena.genomes.tree import size

STANDARD_BOARD = (11, 11)
HEAT_SIZE = 3  # Genomes, beside one predator.
DOUBT = 6  # Average duels added to every record, so that a short lucky one counts for little.
MEMORY = 300  # Duels. Older ones fade, so that no record becomes too long to overturn.
COST_PER_NODE = 0.001
HISTORY_LIMIT = 400
SEEDS = (2**32, 2**48)  # Well away from any that a tournament is likely to be given.


class Round(NamedTuple):
    games: list[Game]
    points: list[list[float]]  # For the driver to fill, game by game.


class Generation:
    """Play each of `rounds()`, then run `breed()` through. `population` is then the next one."""

    def __init__(self, recipe: Recipe, population: Population) -> None:
        self.recipe, self.population = recipe, population
        self.number = population.generations + 1
        self._rng = Random(f"{population.seed} generation {self.number}")
        self._contenders = list(population.contenders)
        count = len(self._contenders)
        self._ranking = list(range(count))
        self._heat_points: dict[int, float] = {}
        self._mean = 0.0
        self._fields = [max(2, count >> stage) for stage in range(len(recipe.rounds))]
        duels = sum(map(int.__mul__, self._fields, recipe.rounds))
        self.game_count = len(range(0, count, HEAT_SIZE)) + duels

    def rounds(self) -> Iterator[Round]:
        yield from self._heats()
        for stage, (field, duels) in enumerate(zip(self._fields, self.recipe.rounds, strict=True)):
            playing = self._ranking[:field]
            points = yield from self._duels(playing, duels)
            if stage == 0:
                self._mean = fmean(points) / duels
            self._ranking[:field] = sorted(playing, key=self._merit, reverse=True)

    @property
    def ranked(self) -> list[Contender]:
        return [self._contenders[index] for index in self._ranking]

    def breed(self) -> Iterator[None]:
        ranked, everyone = self.ranked, []
        for contender in ranked:
            everyone.append(habits(contender.genome))
            yield
        brood = Brood(self.recipe, self._rng)
        yield from brood.breed(ranked)
        variety = len(set(everyone)) / len(everyone), disagreement(everyone)
        figures = (round(each, 4) for each in (self._fitness(ranked[0]), self._mean, *variety))
        history = _thinned((*self.population.history, Record(self.number, *figures)))
        self.population = Population(self.population.seed, tuple(brood.contenders), history)

    def _heats(self) -> Iterator[Round]:
        """The genomes play each other, with a predator among them."""
        order = self._rng.sample(self._ranking, len(self._ranking))
        heats = [order[start : start + HEAT_SIZE] for start in range(0, len(order), HEAT_SIZE)]
        heat = Round([self._game(self._rng.randrange(*SEEDS), *each) for each in heats], [])
        yield heat
        for indices, points in zip(heats, heat.points, strict=True):
            self._heat_points.update(zip(indices, points, strict=False))

    def _duels(self, playing: Sequence[int], duels: int) -> Generator[Round, None, list[float]]:
        """Returns each one's points. Its seeds are consecutive, so it meets predators in turn."""
        players = [index for index in playing for _ in range(duels)]
        seeded = enumerate(players, self._rng.randrange(*SEEDS))
        played = Round([self._game(seed, index) for seed, index in seeded], [])
        yield played
        scores = [points[0] for points in played.points]
        totals = [sum(scores[start : start + duels]) for start in range(0, len(scores), duels)]
        for index, total in zip(playing, totals, strict=True):
            genome, points, count = self._contenders[index]
            fade = min(1.0, MEMORY / (count + duels))
            points, count = round((points + total) * fade, 3), round((count + duels) * fade, 3)
            self._contenders[index] = Contender(genome, points, count)
        return totals

    def _game(self, seed: int, *indices: int) -> Game:
        genomes = tuple(self._contenders[index].genome for index in indices)
        if predators := self.recipe.predators:
            return Game(genomes, (predators[seed % len(predators)],), STANDARD_BOARD, seed)
        peer = self._contenders[seed % len(self._contenders)]
        return Game((*genomes, peer.genome), (), STANDARD_BOARD, seed)

    def _fitness(self, contender: Contender) -> float:
        return (contender.points + DOUBT * self._mean) / (contender.duels + DOUBT)

    def _merit(self, index: int) -> float:
        genome, points, duels = self._contenders[index]
        with_heat = Contender(genome, points + self._heat_points[index], duels + 1)
        return self._fitness(with_heat) - COST_PER_NODE * size(genome)


def final(recipe: Recipe, population: Population) -> Generation:
    """More duels among the leaders, in proportion to the run, so that luck picks no champion."""
    duels = min(population.generations, MEMORY // 3)
    leaders = population._replace(contenders=population.contenders[: recipe.survivors])
    return Generation(recipe._replace(rounds=(duels, 2 * duels)), leaders)


def _thinned(history: tuple[Record, ...]) -> tuple[Record, ...]:
    """The latest, and evenly spaced ones from the first on."""
    *earlier, latest = history
    gap = 1 << ((latest.generation - 1) // HISTORY_LIMIT).bit_length()
    return (*(record for record in earlier if (record.generation - 1) % gap == 0), latest)
