"""Scores, and what a study of some first moves has found.

score  higher is better; a hundred or so is the worth of all the territory
ply    a turn of the search, in which every snake moves
"""

from collections.abc import Sequence
from typing import NamedTuple

WIN = 100_000.0
PROVEN = WIN / 2  # A score beyond this, either way, is no longer a guess.


class Findings(NamedTuple):
    route: Sequence[int]
    scores: tuple[float, ...]  # The best at each depth.

    @property
    def lost(self) -> bool:
        return bool(self.scores) and self.scores[-1] < -PROVEN


def best_of(studies: Sequence[Findings]) -> Findings:
    """Join studies of different first moves. Guesses compare fairly only at the same depth."""
    studied = [study for study in studies if study.scores]
    guesses = [study for study in studied if abs(study.scores[-1]) < PROVEN]
    depth = min((len(study.scores) for study in guesses), default=0)
    return max(
        studied,
        key=lambda study: study.scores[depth - 1 if study in guesses else -1],
        default=studies[0],
    )
