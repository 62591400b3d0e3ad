"""How a game ends: a flourish, a long still look at the board, and the snakes' departure."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from snakesaver.view.drawing.effects import REMAINS_SECONDS, Effects
from snakesaver.view.drawing.floor import SHINE_LEVELS, Segment
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.style import Mood, Spot, Style
from snakesaver.view.steps import Result

FADED = -0.55  # The shine of a snake that has lost.


class Timing(NamedTuple):
    """Seconds."""

    flourish: float
    hold: float
    departure: float


TIMINGS = {
    Result.FILLED: Timing(1.8, 5, 2.6),
    Result.WON: Timing(2, 3, 1),
    Result.CRASHED: Timing(0.8, 1.8, 0.9),
    Result.UNDECIDED: Timing(0.8, 1.8, 0.9),
}
MOODS = {
    Result.FILLED: Mood.PLEASED,
    Result.WON: Mood.PLEASED,
    Result.CRASHED: Mood.DEAD,
    Result.UNDECIDED: Mood.CALM,
}
CASUALTY_TIMING = Timing(0, 0.25, 0.45)


class Finale:
    """The end of some snakes, which must have stopped moving."""

    def __init__(
        self,
        snakes: Iterable[SnakeView],
        result: Result,
        effects: Effects,
        timing: Timing | None = None,
    ) -> None:
        self.snakes, self._effects = list(snakes), effects
        self._timing, self._began = timing or TIMINGS[result], effects.now
        self._won = MOODS[result] is Mood.PLEASED
        self._leaves = self._began + self._timing.flourish + self._timing.hold
        self.ends = self._leaves + self._timing.departure + REMAINS_SECONDS
        self.due = 0.0
        self._flourished = False
        self._spots: dict[Segment, Spot] = {}
        rng = Random(0)
        for snake in self.snakes:
            snake.mood = MOODS[result]
            board = snake.floor.board
            for index, segment in enumerate(snake.segments):
                x, y = board.xy(segment.cell)
                across, down = (x + 0.5) / board.width, (y + 0.5) / board.height
                self._spots[segment] = Spot(index / len(snake.segments), across, down, rng.random())

    def update(self, style: Style) -> None:
        """Bring the snakes up to date, and set when that is next `due`."""
        now, timing = self._effects.now, self._timing
        self.due = now + 1 / style.animation_rate
        if not self._flourished:
            self._flourished = now >= self._began + timing.flourish
            self._flourish(style, 1 if self._flourished else (now - self._began) / timing.flourish)
        elif now < self._leaves:
            self.due = self._leaves
        elif self._won and style.unwinds:
            self._unwind(min(1, (now - self._leaves) / timing.departure))
        else:
            self._dissolve(style, (now - self._leaves) / timing.departure)

    def _flourish(self, style: Style, progress: float) -> None:
        for segment, spot in self._spots.items():
            if not self._won:
                shine = FADED * min(1, max(0, 3 * progress - 2 * spot.along))
            else:
                shine = style.glint(spot, progress) if progress < 1 else 0
            if segment.shine != (level := round(shine * SHINE_LEVELS)):
                segment.shine = level
                self._effects.floor.changed.add(segment.cell)

    def _unwind(self, progress: float) -> None:
        eased = progress * progress * (3 - 2 * progress)
        for snake in self.snakes:
            while len(snake.segments) > 1 and self._spots[snake.segments[-1]].along >= 1 - eased:
                snake.drop_tail()
            if progress == 1 and snake.segments[0] in self._spots:
                del self._spots[snake.segments[0]]
                self._effects.dissolve(snake.segments[0])

    def _dissolve(self, style: Style, progress: float) -> None:
        for segment, spot in list(self._spots.items()):
            if progress >= min(1, style.departure(spot)):
                del self._spots[segment]
                self._effects.dissolve(segment)
