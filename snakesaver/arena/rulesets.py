"""The modes of play, by Battlesnake's names for them."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    name: str
    description: str
    wrapped: bool = False
    constrictor: bool = False
    shrink_every: int = 0  # Turns between two steps of royale's closing zone; 0 for no zone.


STANDARD = Ruleset("standard", "Eat, grow and outlive the others")
ROYALE = Ruleset("royale", "A zone that drains health closes in from the edges", shrink_every=25)
WRAPPED = Ruleset("wrapped", "A snake that leaves one edge enters at the other", wrapped=True)
CONSTRICTOR = Ruleset("constrictor", "There is no food, and tails never move", constrictor=True)

RULES = {rules.name: rules for rules in (STANDARD, ROYALE, WRAPPED, CONSTRICTOR)}
