"""One generation: a heat, then rounds of duels, then breeding.

Whoever drives it plays the games, on many cores or a few turns at a time. Their results depend
only on the games, and the games only on the population, so every driver gets the same one next.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import cycle, islice, product
from random import Random
from statistics import fmean
from typing import NamedTuple

from snakesaver.arena.evolution.behaviour import behaviour, disagreement
from snakesaver.arena.evolution.population import (
    Breeder,
    Contender,
    GenerationStats,
    Population,
    Recipe,
)
from snakesaver.arena.evolution.trials import TrialPlan, Venue
from snakesaver.arena.genomes.tree import size

PREDATORS = ("hungry", "hunter", "cautious")
HEAT_SIZE = 3  # Genomes, beside one predator.
DOUBT = 6  # Average duels added to every record, so that a short lucky one counts for little.
MEMORY = 300  # Duels. Older ones fade, so that no record becomes too long to overturn.
COST_PER_NODE = 0.001
HISTORY_LIMIT = 400
SEEDS = (2**32, 2**48)  # Well away from any that a tournament is likely to be given.


class TrialRound(NamedTuple):
    plans: list[TrialPlan]
    points: list[list[float]]  # For the driver to fill, trial by trial.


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
        self._venues = cycle(recipe.venues)
        self._mean = 0.0
        self._fields = [max(2, count >> stage) for stage in range(len(recipe.rounds))]
        duels = sum(map(int.__mul__, self._fields, recipe.rounds))
        self.trial_count = len(range(0, count, HEAT_SIZE)) + duels

    def rounds(self) -> Iterator[TrialRound]:
        """Yield each round. Fill in its points before asking for the next."""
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
        """Replace `population` with the next one, pausing often."""
        ranked, everyone = self.ranked, []
        for contender in ranked:
            everyone.append(behaviour(contender.genome))
            yield
        breeder = Breeder(self.recipe, self._rng)
        yield from breeder.breed(ranked)
        variety = len(set(everyone)) / len(everyone), disagreement(everyone)
        scores = self._fitness(ranked[0]), self._average()
        figures = (round(each, 4) for each in (*scores, *variety))
        history = _thinned((*self.population.history, GenerationStats(self.number, *figures)))
        self.population = self.population._replace(
            contenders=tuple(breeder.contenders), history=history
        )

    def _heats(self) -> Iterator[TrialRound]:
        """Have the genomes play each other, with a predator among them."""
        order = self._rng.sample(self._ranking, len(self._ranking))
        heats = [order[start : start + HEAT_SIZE] for start in range(0, len(order), HEAT_SIZE)]
        venue = self.recipe.venues[0]._replace(rivals=1)
        heat = TrialRound([self._plan(each, venue, self._new_seed()) for each in heats], [])
        yield heat
        for indices, points in zip(heats, heat.points, strict=True):
            self._heat_points.update(zip(indices, points, strict=False))

    def _duels(
        self, playing: Sequence[int], duels: int
    ) -> Generator[TrialRound, None, list[float]]:
        """Try each contender against the predators, and return each one's points.

        All play at the same venues, so that their points compare.
        """
        schedule = enumerate(product(playing, islice(self._venues, duels)), self._new_seed())
        plans = [self._plan([index], venue, seed) for seed, (index, venue) in schedule]
        played = TrialRound(plans, [])
        yield played
        scores = [points[0] for points in played.points]
        totals = [sum(scores[start : start + duels]) for start in range(0, len(scores), duels)]
        for index, total in zip(playing, totals, strict=True):
            genome, points, count, ancestor = self._contenders[index]
            played_on = Contender(genome, points + total, count + duels, ancestor)
            self._contenders[index] = played_on.faded(MEMORY)
        return totals

    def _plan(self, indices: Sequence[int], venue: Venue, seed: int) -> TrialPlan:
        """Return a trial of these contenders. Consecutive seeds bring each predator in turn."""
        genomes = tuple(self._contenders[index].genome for index in indices)
        draws = range(seed, seed + venue.rivals)
        rivals = tuple(PREDATORS[draw % len(PREDATORS)] for draw in draws)
        return TrialPlan(genomes, rivals, venue, seed)

    def _new_seed(self) -> int:
        return self._rng.randrange(*SEEDS)

    def _fitness(self, contender: Contender) -> float:
        """Return its points per duel, drawn towards the mean while it has had few."""
        return (contender.points + DOUBT * self._mean) / (contender.duels + DOUBT)

    def _average(self) -> float:
        return self._mean

    def _merit(self, index: int) -> float:
        """Return what ranks a contender: its fitness with its heat, less a cost for its size."""
        genome, points, duels, _ = self._contenders[index]
        with_heat = Contender(genome, points + self._heat_points[index], duels + 1)
        return self._fitness(with_heat) - COST_PER_NODE * size(genome)


def final(recipe: Recipe, population: Population) -> Generation:
    """Return more duels among the leaders, in proportion to the run, to pick its champion."""
    duels = min(population.generations, MEMORY // 3)
    leaders = population._replace(contenders=population.contenders[: recipe.survivors])
    return Generation(recipe._replace(rounds=(duels, 2 * duels)), leaders)


def _thinned(history: tuple[GenerationStats, ...]) -> tuple[GenerationStats, ...]:
    """Return the latest, and evenly spaced ones from the first on."""
    *earlier, latest = history
    gap = 1 << ((latest.generation - 1) // HISTORY_LIMIT).bit_length()
    return (*(record for record in earlier if (record.generation - 1) % gap == 0), latest)
