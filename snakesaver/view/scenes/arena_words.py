"""What the arena calls its snakes, and how it tells of their ends."""

from collections.abc import Sequence

from snakesaver.arena.rules import BoardState, Cause, Death
from snakesaver.arena.senses import Senses

# By seat. None names a colour, as a theme may have its own colours or only one.
SEAT_NAMES = ("Viper", "Cobra", "Mamba", "Boa", "Adder", "Krait", "Taipan", "Racer")
CAUSES = {
    Cause.STARVED: "starved",
    Cause.WALL: "hit the wall",
    Cause.SELF: "hit itself",
    Cause.BODY: "ran into {}",
    Cause.HEAD: "met {} head on",
    Cause.HAZARD: "fell in the zone",
}
CRASHES = (Cause.WALL, Cause.SELF, Cause.BODY)


def fate(death: Death, before: BoardState, names: Sequence[str], missed_move: bool) -> str:
    """Return the words that follow a dead snake's name."""
    [snake] = (snake for snake in before.snakes if snake.seat == death.seat)
    if death.cause in CRASHES and not Senses(before).exits(snake):
        return "was shut in"  # What it then hit was of no account.
    words = CAUSES[death.cause].format("" if death.by is None else names[death.by])
    return f"gave no move and {words}" if missed_move else words
