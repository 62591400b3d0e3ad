"""A run of `evolve`: what it is to do, how far it has got, and the files that it keeps."""

import glob
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from snakesaver.arena.evolution.population import Population, Recipe
from snakesaver.arena.evolution.population_file import (
    MAX_GENERATION,
    population_fields,
    population_in,
)
from snakesaver.arena.evolution.trials import Venue
from snakesaver.arena.genomes.file import genome_in, read_genome
from snakesaver.arena.genomes.tree import Genome
from snakesaver.arena.rulesets import CONSTRICTOR, ROYALE, WRAPPED
from snakesaver.documents import DamagedError, Format, field, whole
from snakesaver.errors import UserError

CHECKPOINT = Format("checkpoint", version=1, limit_kb=8192)
SUFFIX = ".checkpoint"
DEFAULT_GENERATIONS = 20
DEFAULT_POPULATION = 40
VENUES = (
    Venue((11, 11), 300),
    Venue((24, 14), 500, rivals=3),
    Venue((24, 14), 400, ROYALE, rivals=3),  # A small board's game ends before the zone matters.
    Venue((11, 7), 300, WRAPPED),
    Venue((15, 11), 300, CONSTRICTOR, rivals=2),
)


class Checkpoint(NamedTuple):
    """A run between two generations."""

    generations: int  # The number asked for.
    population: Population
    champion: Genome | None = None  # Once the final has been played.

    @property
    def options(self) -> dict[str, int]:
        """The options of the command that decide the champion."""
        size, seed = len(self.population.contenders), self.population.seed
        return {"generations": self.generations, "population": size, "seed": seed}


def recipe_for(population: int) -> Recipe:
    """Return how `evolve` breeds."""
    return Recipe(population, max_size=25, rounds=(5, 5, 5, 10), venues=VENUES)


def checkpoint_of(champion: Path) -> Path:
    return Path(f"{champion}{SUFFIX}")


def read_checkpoint(champion: Path) -> Checkpoint | None:
    """Return a champion's checkpoint, or None if it is missing or only reserves the name."""
    path = checkpoint_of(champion)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    return CHECKPOINT.read(path, _checkpoint_in)


def write_checkpoint(champion: Path, run: Checkpoint) -> None:
    winner = {} if run.champion is None else {"champion": {"tree": run.champion}}
    fields = {"generations": run.generations} | winner | population_fields(run.population)
    CHECKPOINT.write(checkpoint_of(champion), fields, own_kind_only=True)


def reserve_champion(folder: Path) -> Path:
    """Return the next numbered name, which not even a run started at the same time can take."""
    folder.mkdir(parents=True, exist_ok=True)
    number = max(_numbers_in(folder), default=0)
    while True:
        number += 1
        with suppress(FileExistsError):
            checkpoint_of(_numbered(folder, number)).touch(exist_ok=False)
            return _numbered(folder, number)


def champion_to_resume(folder: Path) -> Path | None:
    """Return the champion of the newest numbered run that is unfinished, or else the newest."""
    champions = [_numbered(folder, number) for number in sorted(_numbers_in(folder))]
    begun = [champion for champion in champions if checkpoint_of(champion).exists()]
    unfinished = [champion for champion in begun if not _is_finished(champion)]
    return (unfinished or begun)[-1] if begun else None


def earlier_champion(champion: Path, generations: int) -> Path:
    """Return where an extended run keeps the champion that it had after so many generations."""
    return champion.with_name(f"{champion.stem}-after-{generations}{champion.suffix}")


def is_kept(champion: Path) -> bool:
    """Return whether the file's genome is also in an `earlier_champion`, and so may be replaced."""
    for path in champion.parent.glob(f"{glob.escape(champion.stem)}-after-*"):
        with suppress(UserError):
            if read_genome(path) == read_genome(champion):
                return True
    return False


def _is_finished(champion: Path) -> bool:
    """Return whether a run has its champion, and is not being extended."""
    with suppress(UserError):
        if (run := read_checkpoint(champion)) and run.champion is None:
            return False
    return champion.exists()


def _numbered(folder: Path, number: int) -> Path:
    return folder / f"champion-{number}.json"


def _numbers_in(folder: Path) -> set[int]:
    names = (re.match(r"champion-([0-9]+)\.json", path.name) for path in folder.glob("*"))
    return {int(name[1]) for name in names if name}


def _checkpoint_in(document: dict[str, Any]) -> Checkpoint:
    generations = whole(document, "generations", 1, MAX_GENERATION)
    population = population_in(document)
    if population.generations > generations:
        raise DamagedError(f"its history goes beyond its {generations} generations")
    if "champion" not in document:
        return Checkpoint(generations, population)
    if population.generations < generations:
        raise DamagedError("it has a champion before its last generation")
    return Checkpoint(generations, population, genome_in(field(document, "champion", dict)))
