"""The fade in from black at a game's start, and out again at its end."""

import math

FADE_SECONDS = 0.4
LONGEST_STEP_OUT = 0.05  # Seconds. The rest before a fade must not count towards it.
LEVELS = 10  # Each costs a repaint of the whole screen.


class Fade:
    def __init__(self) -> None:
        self.leaving = False
        self._light = 0.0

    @property
    def is_still(self) -> bool:
        return self._light == 1 and not self.leaving

    @property
    def is_over(self) -> bool:
        return self.leaving and self._light <= 0

    @property
    def light(self) -> float:
        """The picture's brightness, as a share."""
        return max(1, math.ceil(self._light * LEVELS)) / LEVELS

    def advance(self, seconds: float) -> None:
        if self.leaving:
            self._light -= min(seconds, LONGEST_STEP_OUT) / FADE_SECONDS
        elif self._light < 1:
            self._light = min(1, self._light + seconds / FADE_SECONDS)
