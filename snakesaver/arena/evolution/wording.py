"""Say in words what a genome cares about."""

from collections.abc import Sequence
from functools import lru_cache

from snakesaver.arena.evolution.behaviour import influence
from snakesaver.arena.genomes.tree import Genome

# What a genome does if it prefers more of a feature, and if it prefers less.
PHRASES = {
    "food": ("goes for food", "keeps away from food"),
    "famine": ("courts starvation", "eats when hungry"),
    "rival": ("stalks its rivals", "keeps away from rivals"),
    "room": ("avoids dead ends", "likes tight corners"),
    "territory": ("claims territory", "gives up ground"),
    "claim": ("guards the food", "leaves food to others"),
    "contested": ("picks fights", "shuns fights"),
    "danger": ("dares longer snakes", "dodges longer snakes"),
    "centre": ("holds the centre", "hugs the walls"),
}
MOST_PHRASES = 3
SLIGHT = 0.1  # A feature with less influence than this is not worth a mention.


@lru_cache(maxsize=4)
def habits(genome: Genome) -> tuple[str, ...]:
    """Return the genome's `PHRASES`, strongest first."""
    influences = {feature: influence(genome, feature) for feature in PHRASES}
    return tuple(
        PHRASES[feature][0 if strength > 0 else 1]
        for feature, strength in sorted(influences.items(), key=lambda item: -abs(item[1]))
        if abs(strength) >= SLIGHT
    )


def in_words(phrases: Sequence[str]) -> str:
    """Return a sentence such as "It claims territory and eats when hungry." of the first few."""
    *others, last = phrases[:MOST_PHRASES] or ["has no clear aim yet"]
    return f"It {', '.join(others)} and {last}." if others else f"It {last}."
