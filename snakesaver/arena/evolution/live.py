"""A population that learns a slice at a time, between frames, and carries on at the next launch."""

from collections.abc import Iterator
from pathlib import Path
from threading import Thread

from snakesaver.arena.bots import find_entrant
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.evolution import saves
from snakesaver.arena.evolution.generation import Generation
from snakesaver.arena.evolution.population import (
    GenerationStats,
    Population,
    Recipe,
    initial_population,
)
from snakesaver.arena.evolution.trials import Trial, Venue
from snakesaver.arena.evolution.wording import in_words
from snakesaver.errors import UserError
from snakesaver.files import data_folder

# Small boards sort the many quickly, and only the last few contenders play on the standard one.
VENUES = (*[Venue((8, 7), 150)] * 4, *[Venue((11, 11), 250)] * 3)
LIVE = Recipe(population=20, max_size=15, rounds=(1, 1, 2, 3), venues=VENUES, elite=3 / 20)
MOVES_PER_SLICE = 6
LONGEST_SAVE_GAP = 64  # Generations.
PLACES = ("leader", "second", "third")


class LiveEvolution:
    """The population on screen. Drain `notices` to the user.

    `seed` starts a new population, and a saved one keeps its own. Without `saving`, it carries on
    from the saved one but writes nothing.
    """

    def __init__(
        self, seed: int, folder: Path | None = None, recipe: Recipe = LIVE, *, saving: bool = True
    ) -> None:
        self.notices: list[str] = []
        self._recipe = recipe
        self._folder: Path | None = None  # Only once it is known to be safe to save there.
        self._warned = False
        self._saver: Thread | None = None
        self.population = self._load(folder, saving) or initial_population(recipe, seed)
        self._launched_at = self._saved_at = self.population.generations
        self._slices = self._learn()

    @property
    def generation(self) -> int:
        """The number of the generation being tried, from 1."""
        return self.population.generations + 1

    @property
    def history(self) -> tuple[GenerationStats, ...]:
        """Finished generations. Old ones are thinned out, so plot each at its `generation`."""
        return self.population.history

    @property
    def leader_in_words(self) -> str:
        """A sentence on what the leader cares about. At first the leader is a random genome."""
        return in_words(self.population.contenders[0].genome)

    def entrants(self) -> list[Entrant]:
        """Return the three leaders, best first, and a predator."""
        genomes = (contender.genome for contender in self.population.contenders)
        return [*map(genome_entrant, PLACES, genomes), find_entrant("hungry")]

    def work(self) -> None:
        """Do one slice of the learning."""
        next(self._slices)

    def close(self) -> None:
        """Save any generations that are finished and not yet saved. Work may go on afterwards."""
        if self._saver:
            self._saver.join()
        if self._folder and self._saved_at < self.population.generations:
            self._save(self._folder, self.population)

    def _learn(self) -> Iterator[None]:
        while True:
            generation = Generation(self._recipe, self.population)
            yield from self._try_out(generation)
            yield from generation.breed()
            self.population = generation.population
            if self._folder and self._save_is_due():
                # In a thread, as a disk can take many frames to answer.
                what = self._folder, self.population
                self._saver = Thread(target=self._save, args=what, daemon=True)
                self._saver.start()
            yield

    def _try_out(self, generation: Generation) -> Iterator[None]:
        for plans, points in generation.rounds():
            for plan in plans:
                yield
                trial, moves = Trial(plan), MOVES_PER_SLICE // 2  # Setting up is work too.
                for moved in trial.turns():
                    moves += moved
                    if moves >= MOVES_PER_SLICE:
                        moves = 0
                        yield
                points.append(trial.points())

    def _save_is_due(self) -> bool:
        """Return True often at first, as most launches are short, and then ever more seldom."""
        done = self.population.generations
        gap = min(LONGEST_SAVE_GAP, 1 + (done - self._launched_at) // 8)
        busy = self._saver and self._saver.is_alive()
        return not busy and done - self._saved_at >= gap

    def _load(self, folder: Path | None, saving: bool) -> Population | None:
        try:
            folder = folder or data_folder() / "live"
            population, notices, may_save = saves.load(folder, repair=saving)
        except UserError as error:
            self.notices.append(f"{error}; evolution starts afresh, and is not saved")
            return None
        self.notices += notices
        if saving and may_save:
            self._folder = folder
        return population

    def _save(self, folder: Path, population: Population) -> None:
        try:
            saves.save(folder, population)
        except UserError as error:
            if not self._warned:  # It goes on trying, as a full disk may be cleared.
                self.notices.append(f"{error}; evolution carries on, but is not saved")
            self._warned = True
        self._saved_at = population.generations
