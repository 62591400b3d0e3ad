"""Genomes as files. Only data is read: nothing in one is ever run as code."""

from contextlib import suppress
from pathlib import Path

from snakesaver.arena.genomes.features import FEATURES
from snakesaver.arena.genomes.tree import (
    MAX_CONSTANT,
    MAX_DEPTH,
    MAX_SIZE,
    OPERATORS,
    Genome,
    size,
)
from snakesaver.documents import DamagedError, Format, field, shown
from snakesaver.errors import UserError
from snakesaver.files import data_folder

GENOME = Format("genome", version=1, limit_kb=64)


def champions_folder() -> Path:
    """Return where `evolve` puts a champion that is given no name."""
    return data_folder() / "champions"


def saved_champions() -> list[Path]:
    """Return the genome files in `champions_folder` that can be played, in order of number."""
    champions = []
    with suppress(UserError, OSError):
        for path in champions_folder().glob("*.json"):
            with suppress(UserError):
                read_genome(path)
                champions.append(path)
    return sorted(champions, key=lambda path: (len(path.name), path.name))


def read_genome(path: Path) -> Genome:
    return GENOME.read(path, genome_in)


def write_genome(path: Path, genome: Genome, origin: str) -> None:
    GENOME.write(path, {"origin": origin, "tree": genome}, own_kind_only=True)


def genome_in(document: object) -> Genome:
    """Return the checked "tree" of a JSON object."""
    genome = _checked(field(document, "tree", object), MAX_DEPTH)
    if size(genome) > MAX_SIZE:
        raise DamagedError(f"the tree has {size(genome)} nodes, and the limit is {MAX_SIZE}")
    return genome


def _checked(node: object, levels_left: int) -> Genome:
    if not levels_left:
        raise DamagedError(f"the tree is deeper than the limit of {MAX_DEPTH}")
    match node:
        case str() if node in FEATURES:
            return node
        case str():
            raise DamagedError(f"{shown(node)} is not one of the features {', '.join(FEATURES)}")
        case int() | float() if not isinstance(node, bool):
            if abs(node) > MAX_CONSTANT:
                raise DamagedError(f"{shown(node)} is not from -{MAX_CONSTANT} to {MAX_CONSTANT}")
            return float(node)
        case [str(name), *operands] if name in OPERATORS:
            if len(operands) != (arity := OPERATORS[name].arity):
                raise DamagedError(f'"{name}" has {len(operands)} operands instead of {arity}')
            return (name, *(_checked(operand, levels_left - 1) for operand in operands))
        case [name, *_]:
            raise DamagedError(f"{shown(name)} is not one of the operators {' '.join(OPERATORS)}")
    raise DamagedError(f"{shown(node)} is not a number, a feature or an operator with its operands")
