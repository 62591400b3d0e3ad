"""The modes of play, by Battlesnake's names for them."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    name: str
    description: str  # The rule in one sentence.
    pace: float = 1 / 4  # Turns a second on screen, for each unit of the `speed` setting.
    wrapped: bool = False
    constrictor: bool = False
    shrink_every: int = 0  # Turns between two steps of royale's closing zone; 0 for no zone.
    last_turn: int | None = None  # After it, the longest snake wins.


STANDARD = Ruleset("standard", "Eat, grow and outlive the others")
ROYALE = Ruleset(
    "royale", "A zone that drains health closes in from the edges", pace=1 / 5, shrink_every=25
)
WRAPPED = Ruleset("wrapped", "A snake that leaves one edge enters at the other", wrapped=True)
CONSTRICTOR = Ruleset(
    "constrictor", "There is no food, and tails never move", pace=1 / 6, constrictor=True
)

RULES = {rules.name: rules for rules in (STANDARD, ROYALE, WRAPPED, CONSTRICTOR)}
