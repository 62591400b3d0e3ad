"""A run of `evolve`: what it is to do, how far it has got, and the files that it keeps."""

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
from snakesaver.arena.genomes.file import genome_in
from snakesaver.arena.genomes.tree import Genome
from snakesaver.documents import DamagedError, Format, field, whole

CHECKPOINT = Format("checkpoint", version=1, limit_kb=8192)
SUFFIX = ".checkpoint"
DEFAULT_GENERATIONS = 20
DEFAULT_POPULATION = 40


class Run(NamedTuple):
    generations: int
    population: Population
    champion: Genome | None = None  # Once the final has been played.

    @property
    def options(self) -> dict[str, int]:
        """Those of the command that decide the champion."""
        size, seed = len(self.population.contenders), self.population.seed
        return {"generations": self.generations, "population": size, "seed": seed}


def recipe_for(population: int) -> Recipe:
    return Recipe(population, max_size=25, rounds=(3, 3, 6, 12))


def checkpoint_of(champion: Path) -> Path:
    return Path(f"{champion}{SUFFIX}")


def read_run(champion: Path) -> Run | None:
    """None if there is no checkpoint, or only the empty one that reserves a name."""
    path = checkpoint_of(champion)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    return CHECKPOINT.read(path, _run_in)


def write_run(champion: Path, run: Run) -> None:
    winner = {} if run.champion is None else {"champion": {"tree": run.champion}}
    fields = {"generations": run.generations} | winner | population_fields(run.population)
    CHECKPOINT.write(checkpoint_of(champion), fields)


def reserve_champion(folder: Path) -> Path:
    """The next numbered name, which no other run can take, even one started at the same time."""
    folder.mkdir(parents=True, exist_ok=True)
    number = max(_numbers_in(folder), default=0)
    while True:
        number += 1
        with suppress(FileExistsError):
            checkpoint_of(_numbered(folder, number)).touch(exist_ok=False)
            return _numbered(folder, number)


def champion_to_resume(folder: Path) -> Path | None:
    """The newest numbered run that is unfinished, or else the newest."""
    champions = [_numbered(folder, number) for number in sorted(_numbers_in(folder))]
    begun = [champion for champion in champions if checkpoint_of(champion).exists()]
    unfinished = [champion for champion in begun if not champion.exists()]
    return (unfinished or begun)[-1] if begun else None


def _numbered(folder: Path, number: int) -> Path:
    return folder / f"champion-{number}.json"


def _numbers_in(folder: Path) -> set[int]:
    names = (re.match(r"champion-([0-9]+)\.json", path.name) for path in folder.glob("*"))
    return {int(name[1]) for name in names if name}


def _run_in(document: dict[str, Any]) -> Run:
    generations = whole(document, "generations", 1, MAX_GENERATION)
    population = population_in(document)
    if population.generations > generations:
        raise DamagedError(f"its history goes beyond its {generations} generations")
    if "champion" not in document:
        return Run(generations, population)
    if population.generations < generations:
        raise DamagedError("it has a champion before its last generation")
    return Run(generations, population, genome_in(field(document, "champion", dict)))
