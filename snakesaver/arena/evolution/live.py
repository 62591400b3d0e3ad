"""A population that learns a slice at a time, between frames, and carries on at the next launch."""

from collections.abc import Iterator
from pathlib import Path
from threading import Thread

from snakesaver.arena.evolution import saves
from snakesaver.arena.evolution.generation import Generation
from snakesaver.arena.evolution.live_generation import LIVE, LiveGeneration
from snakesaver.arena.evolution.population import Contender, Population, Recipe, initial_population
from snakesaver.arena.evolution.trials import Trial
from snakesaver.arena.evolution.wording import habits
from snakesaver.arena.genomes.tree import Genome
from snakesaver.arena.placing import STANDARD_SIDE
from snakesaver.errors import UserError
from snakesaver.grid.board import Board

MOVES_PER_SLICE = 6
LONGEST_SAVE_GAP = 64  # Generations.


class LiveEvolution:
    """The population on screen. Drain `notices` to the user.

    `seed` starts a new population, and a saved one keeps its own. Without `saving`, it carries on
    from the saved one but writes nothing. Each generation is tried on the `board` of that moment.
    `news` holds the habits that the leader gained last.
    """

    def __init__(
        self, seed: int, folder: Path | None = None, recipe: Recipe = LIVE, *, saving: bool = True
    ) -> None:
        self.notices: list[str] = []
        self.board = Board(STANDARD_SIDE, STANDARD_SIDE)
        self._recipe = recipe
        self._folder: Path | None = None  # Only once it is known to be safe to save there.
        self._warned = False
        self._saver: Thread | None = None
        self.population = self._load(folder, saving) or initial_population(recipe, seed)
        self.news: list[str] = []
        self._note_news(self.leader.ancestor or self.leader.genome)
        self._launched_at = self._saved_at = self.population.generations
        self._slices = self._learn()

    @property
    def leader(self) -> Contender:
        """The best so far, which at first is a random genome."""
        return self.population.contenders[0]

    @property
    def generation(self) -> int:
        """The number of the generation being tried, from 1."""
        return self.population.generations + 1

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
            generation = LiveGeneration(self._recipe, self.population, self.board)
            yield from self._try_out(generation)
            yield from generation.breed()
            former, self.population = self.leader.genome, generation.population
            self._note_news(former)
            if self._folder and self._save_is_due():
                # In a thread, as a disk can take many frames to answer.
                what = self._folder, self.population
                self._saver = Thread(target=self._save, args=what, daemon=True)
                self._saver.start()
            yield

    def _note_news(self, former: Genome) -> None:
        """Note what the leader does and `former` did not, or else keep what still holds."""
        now = habits(self.leader.genome)
        gained = [habit for habit in now if habit not in habits(former)]
        self.news = gained or [habit for habit in self.news if habit in now]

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
            folder = folder or saves.live_folder()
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
