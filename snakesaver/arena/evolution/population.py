"""A population between two generations, and how the next is bred from a ranked one."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from snakesaver.arena.evolution.behaviour import Behaviour, behaviour
from snakesaver.arena.evolution.trials import Venue
from snakesaver.arena.evolution.variation import (
    ALL_FEATURES,
    crossover,
    mutate,
    pruned,
    random_genome,
    tidied,
    with_new_feature,
)
from snakesaver.arena.genomes.features import FEATURES
from snakesaver.arena.genomes.tree import MAX_DEPTH, Genome, depth, size

# Territory and claim come only by mutation. Either alone plays so well that it would rule
# the first generation, before the other features had been tried.
INITIAL_FEATURES = tuple(name for name in FEATURES if name not in ("territory", "claim"))
MIN_POPULATION, MAX_POPULATION = 8, 1000
LOSERS = 1 / 12  # Of the population: kept from the worse half, for variety.
IMMIGRANTS = 1 / 12  # New random genomes.
CROSSOVER_CHANCE = 0.4
PARENT_DRAW = 5  # A parent is the best of this many contenders, drawn at random.
ATTEMPTS = 20  # At a child of the kind wanted, before a random genome takes its place.


class Recipe(NamedTuple):
    """How to breed."""

    population: int
    max_size: int
    rounds: tuple[int, ...]  # Duels in each round, after which only the better ones play on.
    venues: tuple[Venue, ...]  # Duels take these in turn. Heats are at the first.
    elite: float = 1 / 8  # A share of the population.
    new_feature_chance: float = 0  # For a child. A small population seldom meets one otherwise.

    @property
    def survivors(self) -> int:
        """How many leaders pass unchanged into the next generation."""
        return max(2, round(self.elite * self.population))


class Contender(NamedTuple):
    genome: Genome
    points: float = 0.0
    duels: float = 0.0  # Not always whole, as old duels fade.
    ancestor: Genome | None = None  # The first of its mother's line, unless it is that itself.

    def faded(self, most_duels: int) -> "Contender":
        """Return it with the same points per duel, from at most so many."""
        fade = most_duels / self.duels if self.duels > most_duels else 1.0
        return self._replace(points=round(self.points * fade, 3), duels=round(self.duels * fade, 3))


class GenerationStats(NamedTuple):
    """The figures of one generation. Fitness is points per duel with the predators."""

    generation: int  # From 1.
    best: float
    mean: float
    distinct: float  # Different behaviours, as a share of the population.
    diversity: float  # How often two genomes choose differently.


class Population(NamedTuple):
    seed: int
    contenders: tuple[Contender, ...]  # After a generation its leaders come first, in order.
    history: tuple[GenerationStats, ...] = ()
    board: str = ""  # The one on which a live population's records were made, such as "24x14".

    @property
    def generations(self) -> int:
        """How many are finished."""
        return self.history[-1].generation if self.history else 0


def initial_population(recipe: Recipe, seed: int) -> Population:
    """Return a population of random genomes."""
    rng = Random(f"{seed} founders")
    breeder = Breeder(recipe, rng)
    while len(breeder.contenders) < recipe.population:
        deque(breeder.add(partial(breeder.newcomer, INITIAL_FEATURES)), maxlen=0)
    return Population(seed, tuple(breeder.contenders))


class Breeder:
    """Fills `contenders`, a little at a time."""

    def __init__(self, recipe: Recipe, rng: Random) -> None:
        self.recipe, self.rng = recipe, rng
        self.contenders: list[Contender] = []
        self._taken = {Behaviour(0, 0)}  # A genome with no preference at all is never wanted.

    def breed(self, ranked: Sequence[Contender]) -> Iterator[None]:
        """Fill up from `ranked`, which is best first, pausing often."""
        recipe, rng = self.recipe, self.rng
        losers = rng.sample(ranked[len(ranked) // 2 :], round(LOSERS * recipe.population))
        self.contenders += [*ranked[: recipe.survivors], *losers]
        self._taken.update(behaviour(contender.genome) for contender in ranked)
        for _ in range(round(IMMIGRANTS * recipe.population)):
            yield from self.add(self.newcomer)
        while len(self.contenders) < recipe.population:
            yield from self.add(lambda: self._child(ranked))

    def add(self, make: Callable[[], Contender]) -> Iterator[None]:
        """Add the first genome from `make` that is small enough and behaves like no other."""
        for attempt in count():
            yield
            child = make() if attempt < ATTEMPTS else self.newcomer()
            genome = tidied(child.genome)
            if size(genome) > self.recipe.max_size or depth(genome) > MAX_DEPTH:
                continue
            if behaviour(genome) not in self._taken:
                break
        self.contenders.append(child._replace(genome=(yield from pruned(genome))))
        self._taken.add(behaviour(genome))

    def newcomer(self, features: Sequence[str] = ALL_FEATURES) -> Contender:
        """Return a random genome, which begins a line of its own."""
        return Contender(random_genome(self.rng, self.rng.randint(2, 4), features))

    def _child(self, ranked: Sequence[Contender]) -> Contender:
        def parent() -> Contender:
            return ranked[min(self.rng.randrange(len(ranked)) for _ in range(PARENT_DRAW))]

        crossed, mother = self.rng.random() < CROSSOVER_CHANCE, parent()
        if (chance := self.recipe.new_feature_chance) and self.rng.random() < chance:
            genome = with_new_feature(mother.genome, self.rng)
        elif crossed:
            genome = crossover(mother.genome, parent().genome, self.rng)
        else:
            genome = mutate(mother.genome, self.rng)
        return Contender(genome, ancestor=mother.ancestor or mother.genome)
