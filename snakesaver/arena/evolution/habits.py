"""Telling genomes apart by what they choose, as `food` and `2 * food + lead` play alike.

dilemma  two made-up moves to choose between
habits   a genome's choice in each of a fixed set of dilemmas
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from snakesaver.arena.genomes.features import FEATURES, SAME_FOR_EVERY_MOVE
from snakesaver.arena.genomes.tree import Genome, evaluate

DILEMMAS = 128
ROUNDING = 1e-9  # A smaller difference between two scores is no preference.


class Habits(NamedTuple):
    """Masks of the dilemmas in which each move is preferred. The rest are ties."""

    first: int
    second: int


@lru_cache(maxsize=2048)
def habits(genome: Genome) -> Habits:
    return _choices(genome, _dilemmas())


def _choices(genome: Genome, dilemmas: dict[str, list[float]]) -> Habits:
    scores = evaluate(genome, dilemmas, 2 * DILEMMAS)
    first = second = 0
    for dilemma in range(DILEMMAS):
        margin = scores[2 * dilemma] - scores[2 * dilemma + 1]
        if margin > ROUNDING:
            first |= 1 << dilemma
        elif margin < -ROUNDING:
            second |= 1 << dilemma
    return Habits(first, second)


def influence(genome: Genome, feature: str) -> float:
    """Return how much a genome prefers more of a feature, from -1 to 1.

    It is the share of dilemmas, among those whose moves differ in the feature, in which
    exchanging its two values takes the genome's choice along with the higher one.
    """
    dilemmas = _dilemmas()
    values = dilemmas[feature]
    exchanged = [values[index ^ 1] for index in range(len(values))]
    before, after = habits(genome), _choices(genome, dilemmas | {feature: exchanged})
    higher = habits(feature)
    to_first = after.first & ~before.first | before.second & ~after.second
    to_second = after.second & ~before.second | before.first & ~after.first
    followed = to_second & higher.first | to_first & higher.second
    fled = to_first & higher.first | to_second & higher.second
    return (followed.bit_count() - fled.bit_count()) / (higher.first | higher.second).bit_count()


def disagreement(everyone: Sequence[Habits]) -> float:
    """The share of dilemmas on which two of them differ, on average."""
    differences = [
        (one.first ^ other.first | one.second ^ other.second).bit_count()
        for one, other in combinations(everyone, 2)
    ]
    return sum(differences) / len(differences) / DILEMMAS


@cache
def _dilemmas() -> dict[str, list[float]]:
    rng = Random("dilemmas")
    return {name: [v for _ in range(DILEMMAS) for v in _pair(name, rng)] for name in FEATURES}


def _pair(sense: str, rng: Random) -> tuple[float, float]:
    """As in real games, two moves often agree on a sense, and otherwise mostly differ by little."""
    if sense in ("contested", "danger"):
        return float(rng.random() < 0.15), float(rng.random() < 0.15)
    if sense == "room":
        return min(1.0, 6 * rng.random()), min(1.0, 6 * rng.random())
    if sense == "famine" and rng.random() < 0.8:
        return 0.0, 0.0
    value = rng.uniform(-1, 1) if sense == "lead" else rng.random()
    if sense in SAME_FOR_EVERY_MOVE or rng.random() < 0.4:
        return value, value
    return value, value + (rng.random() - value) * rng.random()
