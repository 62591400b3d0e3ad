"""Bring a game's picture to a stop at a decision, explain it, and set off again.

place  how far the picture has come: the steps shown, plus the phase of the current one
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from snakesaver.grid.thoughts import Thought
from snakesaver.view.drawing.board_view import BoardView
from snakesaver.view.drawing.snake import AT_REST
from snakesaver.view.steps import Step
from snakesaver.view.thinking.explanation import Explanation
from snakesaver.view.thinking.timing import EASING, Chooser

LONGEST_WAIT = 1.5  # Seconds. If asked, the snake hurries so as to reach a decision by then.
TOP_SPEED = 400  # Steps a second.

StepFinder = Callable[[int], Step[Any] | None]  # From a step's number, if it has been played.


class Stop(NamedTuple):
    number: int
    thought: Thought


class Stops:
    def __init__(self, view: BoardView, chooser: Chooser) -> None:
        self.explanation: Explanation | None = None
        self.is_asked = False
        self.speed: float | None = None  # Steps a second, while that is not the game's own rate.
        self._view, self._chooser = view, chooser
        self._stop: Stop | None = None
        self._next_number = 0  # Of the first step that has not been considered.
        self._hurry = 0.0
        chooser.note_new_game()

    def ask(self, place: float, steps_to_go: int) -> None:
        """Explain the first decision from `place` on, or the current one again."""
        self.cancel()
        self.is_asked, self._next_number = True, math.ceil(place - AT_REST - 1e-6)
        self._hurry = min(TOP_SPEED, steps_to_go / LONGEST_WAIT)

    def cancel(self) -> None:
        if self.explanation:
            self.explanation.clear()
        self.explanation = self._stop = self.speed = None
        self.is_asked, self._hurry = False, 0

    def hides_routes(self, number: int) -> bool:
        """Return whether the usual route would give away the end of an explanation."""
        if self.explanation:
            return not self.explanation.is_clearing
        return self._stop is not None and self._stop.number == number

    def look_ahead(
        self, seconds: float, rate: float, place: float, find: StepFinder, unasked: bool
    ) -> None:
        """Choose where to stop, if it is time to."""
        chooser = self._chooser
        if self._stop:
            return
        last = math.inf
        if not self.is_asked:
            if not unasked:
                return
            chooser.overdue += seconds
            if chooser.overdue < 0:
                return
            nearest = math.ceil(place + rate * EASING / 2)
            self._next_number, last = max(self._next_number, nearest), nearest + rate * seconds
        while self._next_number <= last and (step := find(self._next_number)):
            self._next_number += 1
            thought = step.why() if step.why else None
            if thought and (self.is_asked or chooser.wants(thought)):
                self._stop = Stop(self._next_number - 1, thought)
                return

    def travel(self, seconds: float, rate: float, place: float, holds: bool) -> float:
        """Return how many steps the picture moves on. If it `holds`, an explanation never ends."""
        if self.explanation:
            self.explanation.advance(seconds, holds)
            if self.explanation.finished:
                self.cancel()
                self.speed = 0
            return 0
        if self.speed is None and not self._stop and not self.is_asked:
            return seconds * rate
        top = max(rate, self._hurry)
        acceleration = top / EASING
        speed = min(top, (rate if self.speed is None else self.speed) + acceleration * seconds)
        if not self._stop:
            self.speed = None if speed == rate and not self.is_asked else speed
            return seconds * speed
        left = self._stop.number + AT_REST - place
        if left < 1e-6:
            self._explain(self._stop.thought)
            return 0
        self.speed = min(speed, math.sqrt(2 * acceleration * left))
        return min(left, seconds * self.speed)

    def _explain(self, thought: Thought) -> None:
        thinker = next(iter(self._view.snakes.values()))
        self.explanation = Explanation(thought, self._view.floor, list(thinker.segments))
        self._chooser.note_shown(thought)
