"""Tell genomes apart by what they choose, as `food` and `2 * food + lead` play alike.

probe      two made-up moves to choose between
behaviour  a genome's choice in each of a fixed set of probes
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from snakesaver.arena.genomes.features import FEATURES, SAME_FOR_EVERY_MOVE
from snakesaver.arena.genomes.tree import Genome, evaluate

PROBES = 128
ROUNDING = 1e-9  # A smaller difference between two scores is no preference.


class Behaviour(NamedTuple):
    """Masks of the probes in which each move is preferred. The rest are ties."""

    first: int
    second: int


@lru_cache(maxsize=2048)
def behaviour(genome: Genome) -> Behaviour:
    """Return the genome's choice in each probe."""
    return _choices(genome, _probes())


def _choices(genome: Genome, probes: dict[str, list[float]]) -> Behaviour:
    scores = evaluate(genome, probes, 2 * PROBES)
    first = second = 0
    for probe in range(PROBES):
        margin = scores[2 * probe] - scores[2 * probe + 1]
        if margin > ROUNDING:
            first |= 1 << probe
        elif margin < -ROUNDING:
            second |= 1 << probe
    return Behaviour(first, second)


def influence(genome: Genome, feature: str) -> float:
    """Return how much a genome prefers more of a feature, from -1 to 1.

    It is the share of probes, among those whose moves differ in the feature, in which
    exchanging its two values takes the genome's choice along with the higher one.
    """
    probes = _probes()
    values = probes[feature]
    exchanged = [values[index ^ 1] for index in range(len(values))]
    before, after = behaviour(genome), _choices(genome, probes | {feature: exchanged})
    higher = behaviour(feature)
    to_first = after.first & ~before.first | before.second & ~after.second
    to_second = after.second & ~before.second | before.first & ~after.first
    followed = to_second & higher.first | to_first & higher.second
    fled = to_first & higher.first | to_second & higher.second
    return (followed.bit_count() - fled.bit_count()) / (higher.first | higher.second).bit_count()


def disagreement(everyone: Sequence[Behaviour]) -> float:
    """Return the share of probes on which two of them differ, on average."""
    differences = [
        (one.first ^ other.first | one.second ^ other.second).bit_count()
        for one, other in combinations(everyone, 2)
    ]
    return sum(differences) / len(differences) / PROBES


@cache
def _probes() -> dict[str, list[float]]:
    """Return each feature's values, two to a probe."""
    rng = Random("probes")
    return {name: [v for _ in range(PROBES) for v in _pair(name, rng)] for name in FEATURES}


def _pair(feature: str, rng: Random) -> tuple[float, float]:
    """Return a feature's values for two moves. As in real games, they often differ by little."""
    if feature in ("contested", "danger"):
        return float(rng.random() < 0.15), float(rng.random() < 0.15)
    if feature == "room":
        return min(1.0, 6 * rng.random()), min(1.0, 6 * rng.random())
    if feature in ("famine", "hazard") and rng.random() < 0.8:
        return 0.0, 0.0
    value = rng.uniform(-1, 1) if feature == "lead" else rng.random()
    if feature in SAME_FOR_EVERY_MOVE or rng.random() < 0.4:
        return value, value
    return value, value + (rng.random() - value) * rng.random()
