"""The live learner's saves, which any number of processes share without a lock.

Each save is a new file named after its generation, and the highest is the one that counts. A
process removes only saves lower than one it has just written, so however they are stopped or
killed, the highest never goes down.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from snakesaver.arena.evolution.population import Population
from snakesaver.arena.evolution.population_file import population_fields, population_in
from snakesaver.documents import Format, refuse_save
from snakesaver.errors import UserError
from snakesaver.files import data_folder

SAVE = Format("population", version=1, limit_kb=1024)


class SavedPopulation(NamedTuple):
    population: Population | None
    notices: list[str]
    may_save: bool  # False if saving could hide or remove a save that is further on.


def live_folder() -> Path:
    return data_folder() / "live"


def load(folder: Path, repair: bool = True) -> SavedPopulation:
    """Return the furthest population that can be read.

    With `repair`, any damaged save above it is set aside, as it would block every later save.
    """
    notices: list[str] = []
    tried: set[int] = set()
    may_save = True
    while untried := (saves := _saves_in(folder)).keys() - tried:
        tried.add(generation := max(untried))
        try:
            return SavedPopulation(_read(saves[generation], generation), notices, may_save)
        except UserError as error:
            if generation not in _saves_in(folder):  # Another process has just overtaken it.
                continue
            refusal = refuse_save(saves[generation], error, repair)
            notices.append(refusal.notice)
            may_save &= refusal.may_save
    return SavedPopulation(None, notices, may_save)


def save(folder: Path, population: Population) -> None:
    """Write the population and remove the earlier saves, unless another process has got as far."""
    earlier = _saves_in(folder)
    if max(earlier, default=0) >= population.generations:
        return
    try:
        SAVE.write(
            folder / f"generation-{population.generations}.json", population_fields(population)
        )
    except UserError:
        # Windows refuses to replace a file that another process has just written and opened.
        if max(_saves_in(folder), default=0) < population.generations:
            raise
    for generation, path in earlier.items():
        with suppress(UserError, OSError):
            _read(path, generation)  # What cannot be read is not ours to remove.
            path.unlink()


def _read(path: Path, generation: int) -> Population:
    population = SAVE.read(path, population_in)
    if population.generations != generation:
        raise UserError(f"{path}: not a valid population: it holds another generation")
    return population


def _saves_in(folder: Path) -> dict[int, Path]:
    """Return the saves by their generations."""
    try:
        names = [re.fullmatch(r"generation-([0-9]+)\.json", path.name) for path in folder.iterdir()]
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"{folder}: cannot be read ({error.strerror})") from error
    return {int(name[1]): folder / name[0] for name in names if name}
