"""A population that learns a slice at a time, between frames, and carries on at the next launch."""

from collections.abc import Iterator
from pathlib import Path
from threading import Thread

from snakesaver.arena.bots import find_entrant
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.evolution import saves
from snakesaver.arena.evolution.games import Trial
from snakesaver.arena.evolution.generation import Generation
from snakesaver.arena.evolution.population import Population, Recipe, Record, founders
from snakesaver.arena.evolution.wording import in_words
from snakesaver.arena.genomes.tree import formula
from snakesaver.errors import UserError
from snakesaver.files import data_folder

LIVE = Recipe(population=20, max_size=15, rounds=(2, 2, 3, 4), elite=3 / 20)
MOVES_PER_SLICE = 6
LONGEST_SAVE_GAP = 64  # Generations.
PLACES = ("leader", "second", "third")


class LiveEvolution:
    """`seed` starts a new population; a saved one keeps its own. Drain `notices` to the user."""

    def __init__(
        self, seed: int, folder: Path | None = None, recipe: Recipe = LIVE, *, saving: bool = True
    ) -> None:
        self.notices: list[str] = []
        self._recipe = recipe
        self._folder: Path | None = None  # Only once it is known to be safe to save there.
        self._warned = False
        self._saver: Thread | None = None
        self.population = self._load(folder) or founders(recipe, seed)
        if not saving:
            self._folder = None
        self._launched_at = self._saved_at = self.population.generations
        self.progress = 0.0  # Through the current generation, from 0 to 1.
        self._slices = self._learn()

    @property
    def generation(self) -> int:
        """The one being tried, from 1."""
        return self.population.generations + 1

    @property
    def history(self) -> tuple[Record, ...]:
        """Finished generations. Old ones are thinned out, so plot each at its `generation`."""
        return self.population.history

    @property
    def formula(self) -> str:
        """The leader's. Until a generation is finished, the leader is a random genome."""
        return formula(self.population.contenders[0].genome)

    @property
    def leader_in_words(self) -> str:
        """A sentence on what the leader cares about."""
        return in_words(self.population.contenders[0].genome)

    def entrants(self) -> list[Entrant]:
        """The three leaders, best first, and a predator."""
        genomes = (contender.genome for contender in self.population.contenders)
        return [*map(genome_entrant, PLACES, genomes), find_entrant("hungry")]

    def work(self) -> None:
        """Do one slice."""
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
            self.population, self.progress = generation.population, 0.0
            if self._folder and self._save_is_due():
                # In a thread, as a disk can take many frames to answer.
                what = self._folder, self.population
                self._saver = Thread(target=self._save, args=what, daemon=True)
                self._saver.start()
            yield

    def _try_out(self, generation: Generation) -> Iterator[None]:
        played = 0
        for games, points in generation.rounds():
            for game in games:
                yield
                trial, moves = Trial(game), MOVES_PER_SLICE // 2  # Setting up is work too.
                for moved in trial.turns():
                    moves += moved
                    if moves >= MOVES_PER_SLICE:
                        moves = 0
                        yield
                points.append(trial.points())
                played += 1
                self.progress = played / generation.game_count

    def _save_is_due(self) -> bool:
        """Often at first, as most launches are short, and then seldom, to spare the disk."""
        done = self.population.generations
        gap = min(LONGEST_SAVE_GAP, 1 + (done - self._launched_at) // 8)
        busy = self._saver and self._saver.is_alive()
        return not busy and done - self._saved_at >= gap

    def _load(self, folder: Path | None) -> Population | None:
        try:
            folder = folder or data_folder() / "live"
            population = saves.load(folder)
        except UserError as error:
            self.notices.append(f"{error}; evolution starts afresh, and is not saved")
            return None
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
