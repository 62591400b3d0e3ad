"""A population between two generations, and how the next is bred from a ranked one."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from snakesaver.arena.evolution.behaviour import Behaviour, behaviour
from snakesaver.arena.evolution.trials import Venue
from snakesaver.arena.evolution.variation import crossover, mutate, pruned, random_genome, tidied
from snakesaver.arena.genomes.features import FEATURES
from snakesaver.arena.genomes.tree import MAX_DEPTH, Genome, depth, size

# Territory and claim come only by mutation. Either alone plays so well that it would rule
# the first generation, before the other features had been tried.
INITIAL_FEATURES = tuple(name for name in FEATURES if name not in ("territory", "claim"))
MIN_POPULATION, MAX_POPULATION = 8, 1000
CROSSOVER_CHANCE = 0.4
PARENT_DRAW = 5  # A parent is the best of this many contenders, drawn at random.
ATTEMPTS = 20  # At a child of the kind wanted, before a random genome takes its place.


class Recipe(NamedTuple):
    """How to breed. Shares are of the population."""

    population: int
    max_size: int
    rounds: tuple[int, ...]  # Duels in each round. Half the contenders go through to the next.
    venues: tuple[Venue, ...]  # Duels take these in turn. Heats are at the first.
    predators: tuple[str, ...] = ("hungry", "hunter", "cautious")
    elite: float = 1 / 8
    losers: float = 1 / 12  # Kept from the worse half, for variety.
    immigrants: float = 1 / 12  # New random genomes.
    clones_allowed: bool = False

    @property
    def survivors(self) -> int:
        """How many leaders pass unchanged into the next generation."""
        return max(2, round(self.elite * self.population))


class Contender(NamedTuple):
    genome: Genome
    points: float = 0.0
    duels: float = 0.0  # Not always whole, as old duels fade.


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

    @property
    def generations(self) -> int:
        """How many are finished."""
        return self.history[-1].generation if self.history else 0


def initial_population(recipe: Recipe, seed: int) -> Population:
    """Return a population of random genomes."""
    rng = Random(f"{seed} founders")
    breeder = Breeder(recipe, rng)
    while len(breeder.contenders) < recipe.population:
        deque(
            breeder.add(lambda: random_genome(rng, rng.randint(2, 4), INITIAL_FEATURES)), maxlen=0
        )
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
        losers = rng.sample(ranked[len(ranked) // 2 :], round(recipe.losers * recipe.population))
        self.contenders += [*ranked[: recipe.survivors], *losers]
        if not recipe.clones_allowed:
            self._taken.update(behaviour(contender.genome) for contender in ranked)
        for _ in range(round(recipe.immigrants * recipe.population)):
            yield from self.add(self._immigrant)
        while len(self.contenders) < recipe.population:
            yield from self.add(lambda: self._child(ranked))

    def add(self, make: Callable[[], Genome]) -> Iterator[None]:
        """Add the first genome from `make` that is small enough and behaves like no other."""
        for attempt in count():
            yield
            genome = tidied(make() if attempt < ATTEMPTS else self._immigrant())
            if size(genome) > self.recipe.max_size or depth(genome) > MAX_DEPTH:
                continue
            if behaviour(genome) not in self._taken:
                break
        self.contenders.append(Contender((yield from pruned(genome))))
        if not self.recipe.clones_allowed:
            self._taken.add(behaviour(genome))

    def _immigrant(self) -> Genome:
        return random_genome(self.rng, self.rng.randint(2, 4))

    def _child(self, ranked: Sequence[Contender]) -> Genome:
        def parent() -> Genome:
            return ranked[min(self.rng.randrange(len(ranked)) for _ in range(PARENT_DRAW))].genome

        if self.rng.random() < CROSSOVER_CHANCE:
            return crossover(parent(), parent(), self.rng)
        return mutate(parent(), self.rng)
