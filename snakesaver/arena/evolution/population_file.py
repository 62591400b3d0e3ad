"""A population as JSON, for `evolve`'s checkpoints and for the live learner's saves."""

import re
from itertools import pairwise
from typing import Any

from snakesaver.arena.evolution.population import (
    MAX_POPULATION,
    MIN_POPULATION,
    Contender,
    GenerationStats,
    Population,
)
from snakesaver.arena.genomes.file import genome_in
from snakesaver.documents import DamagedError, field, number, whole

MAX_GENERATION = 10**12
MAX_DUELS = 10**6


def population_fields(population: Population) -> dict[str, object]:
    return {
        "seed": str(population.seed),  # Other programs would round a number as large as this.
        "contenders": [
            {"tree": genome, "points": points, "duels": duels}
            | ({"ancestor": {"tree": ancestor}} if ancestor else {})
            for genome, points, duels, ancestor in population.contenders
        ],
        "history": [record._asdict() for record in population.history],
    } | ({"board": population.board} if population.board else {})


def population_in(document: dict[str, Any]) -> Population:
    seed = field(document, "seed", str)
    if not re.fullmatch(r"-?[0-9]{1,100}", seed):
        raise DamagedError('"seed" must be digits in quotes')
    contenders = tuple(map(_contender, field(document, "contenders", list)))
    if not MIN_POPULATION <= len(contenders) <= MAX_POPULATION:
        raise DamagedError(f"it must have {MIN_POPULATION} to {MAX_POPULATION} contenders")
    history = tuple(map(_record, field(document, "history", list)))
    if any(early.generation >= late.generation for early, late in pairwise(history)):
        raise DamagedError("its history is out of order")
    return Population(int(seed), contenders, history, field(document, "board", str, ""))


def _contender(entry: object) -> Contender:
    duels = number(entry, "duels", 0, MAX_DUELS)
    points, first = number(entry, "points", 0, duels), field(entry, "ancestor", dict, {})
    return Contender(genome_in(entry), points, duels, genome_in(first) if first else None)


def _record(entry: object) -> GenerationStats:
    shares = (number(entry, key, 0, 1) for key in ("best", "mean", "distinct", "diversity"))
    return GenerationStats(whole(entry, "generation", 1, MAX_GENERATION), *shares)
