"""The "auto" speed. A pace is the head's time to cross the screen's shorter side, in seconds."""

from math import exp

STROLL, LAP = 0.95, 0.81  # With the food at hand, and with a long way to go. None is quicker.
TYPICAL = 0.89  # Over a whole game.
OPENING, ENDING = 1.2, 1.5
LONG_WAY = 1.5  # Screens.
LAST_FOODS = 3
EASING_SECONDS = 1.2


class Pace:
    """Eases from step to step, on a screen whose shorter side is `across` cells."""

    def __init__(self, across: float) -> None:
        self._across = across
        self.rate = across / OPENING  # Steps a second.

    def ease(self, steps_to_go: int, free_cells: int) -> None:
        """Set the rate for the next step, given the length of the route."""
        way = min(1, steps_to_go / (LONG_WAY * self._across))
        pace = ENDING if free_cells <= LAST_FOODS else STROLL + way * (LAP - STROLL)
        wanted = self._across / pace
        self.rate = wanted + (self.rate - wanted) * exp(-1 / (self.rate * EASING_SECONDS))
