"""The live learner's saves, which any number of processes share without a lock.

Each save is a new file named after its generation, and the highest is the one that counts. A
process removes only saves lower than one it has just written, so however they are stopped or
killed, the highest never goes down.
"""

import re
import time
from contextlib import suppress
from pathlib import Path

from snakesaver.arena.evolution.population import Population
from snakesaver.arena.evolution.population_file import population_fields, population_in
from snakesaver.documents import Format
from snakesaver.errors import UserError

SAVE = Format("population", version=1, limit_kb=1024)
ABANDONED_AFTER_SECONDS = 24 * 3600


def load(folder: Path) -> Population | None:
    """The furthest population, if there is one."""
    while saves := _saves_in(folder):
        furthest = saves[max(saves)]
        try:
            return SAVE.read(furthest, population_in)
        except UserError:
            if furthest in _saves_in(folder).values():  # Otherwise it has just been overtaken.
                raise
    return None


def save(folder: Path, population: Population) -> None:
    """Does nothing if another process has got as far."""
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
    for path in earlier.values():
        with suppress(UserError, OSError):
            SAVE.read(path, population_in)  # What cannot be read is not ours to remove.
            path.unlink()
    with suppress(OSError):
        for draft in folder.glob(".generation-*.tmp"):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                draft.unlink()


def _saves_in(folder: Path) -> dict[int, Path]:
    try:
        names = [re.fullmatch(r"generation-([0-9]+)\.json", path.name) for path in folder.iterdir()]
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"{folder}: cannot be read ({error.strerror})") from error
    return {int(name[1]): folder / name[0] for name in names if name}
