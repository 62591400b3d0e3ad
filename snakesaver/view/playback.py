"""Show one game at a steady pace, while it is played a little ahead of its picture.

The queue of steps between the two lets a player think in slices, across frames, without a stutter.
"""

import math
import time
from collections import deque
from typing import Any

from pygame import Rect

from snakesaver.view.drawing.board_view import BoardView
from snakesaver.view.drawing.floor import TAIL_PHASES
from snakesaver.view.drawing.snake import AT_REST
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.scenes.base import Scene
from snakesaver.view.steps import Step
from snakesaver.view.thinking.stops import Stops

LEAST_AHEAD, MOST_AHEAD = 1.5, 2.5  # Seconds. Thinking in bursts finds the processor's caches warm.
THINKING_SHARE = 0.22  # Of the time between frames; doubled when the queue runs low.
LONGEST_THOUGHT = 0.04  # Seconds.
FEWEST_PICTURES = 24  # A second, for a snake that glides.
SMOOTH_RATE = 4  # Steps a second. From here, a frame left out would show as a hitch.


class Playback:
    def __init__(self, scene: Scene[Any], screen: tuple[int, int]) -> None:
        self.scene = scene
        self.open_board = scene.board_for(screen)
        self.board, self._steps, track = scene.new_game(self.open_board)
        self.view = BoardView(self.board, track)
        self.step: Step[Any] | None = None
        self.steps_shown = 0
        self.phase = AT_REST
        self._queue: deque[Step[Any]] = deque()
        self._refilling = True
        self.stops = Stops(self.view, scene.context.chooser)
        self._paused = False
        self._overrides_pause = False  # To answer a question that was asked during it.
        self._has_hud = False
        self._held_until = 0.0

    @property
    def is_playing(self) -> bool:
        return self.step is not None and self.view.finale is None

    @property
    def finished(self) -> bool:
        finale = self.view.finale
        return finale is not None and self.view.effects.now >= finale.ends

    @property
    def is_frozen(self) -> bool:
        """Whether a pause holds the picture still."""
        if not self._paused or self.step is None:
            return False
        explanation = self.stops.explanation
        return not self._overrides_pause or bool(explanation and explanation.is_at_last_picture)

    def advance(self, seconds: float, paused: bool = False) -> None:
        self._paused, stops = paused, self.stops
        self._overrides_pause &= paused and stops.is_asked
        if self.is_frozen:
            return
        self.view.effects.now += seconds
        if self.view.finale is None:
            rate = self.scene.rate
            needed = max(rate, stops.speed or 0)
            if self._refilling or len(self._queue) < LEAST_AHEAD * needed:
                self._think(seconds, needed)
            place = self.steps_shown + self.phase
            if self.step and self.step.why:
                settings = self.scene.settings
                unasked = settings.explain and settings.show_path and self._has_hud
                stops.look_ahead(seconds, rate, place, self._find_step, unasked)
            self._move(stops.travel(seconds, rate, place, paused))

    def explain(self) -> bool:
        """Show the thinking behind the next decision. Return whether there is any to show."""
        if self.step is None or self.step.why is None or self.view.finale:
            return False
        route = self.step.snakes[0].route if len(self.step.snakes) == 1 else ()
        self.stops.ask(self.steps_shown + self.phase, len(route))
        self._overrides_pause = True
        return True

    def sprites(self, stage: Stage, show_routes: bool) -> list[Sprite]:
        """Bring the floor up to date, and return what lies over it."""
        show_routes &= not self.stops.hides_routes(self.steps_shown)
        if explanation := self.stops.explanation:
            sprites = self.view.sprites(stage, self.phase, show_routes, not explanation.hides_food)
            return sprites + explanation.sprites(stage)
        return self.view.sprites(stage, self.phase, show_routes)

    def captions(self, stage: Stage, line: Rect | None) -> list[Sprite]:
        """Return the sentence of any explanation, which covers the HUD's `line`."""
        self._has_hud = line is not None
        if self.stops.explanation is None or stage.lettering.is_thumbnail:
            return []
        return [self.stops.explanation.sentence(stage, line)]

    def step_once(self) -> None:
        """Move on to the middle of the next cell, if the move is known by now."""
        if self.view.finale is None:
            self.view.effects.now += 1 / self.scene.rate
            self._held_until = 0
            self.stops.cancel()
            self._think(1, self.scene.rate)
            is_past_middle = self.phase >= AT_REST - 1e-9
            self._move(AT_REST - self.phase + (1 if is_past_middle else 0))

    def rest(self, glides: bool) -> float:
        """Return the seconds until the picture next changes."""
        if self.is_frozen:
            return math.inf
        wait = self.view.due - self.view.effects.now
        if finale := self.view.finale:
            return min(wait, finale.ends - self.view.effects.now)
        if self.stops.explanation:
            return min(wait, self.stops.explanation.rest())
        if self.stops.speed is not None:
            return 0
        if self.view.effects.now < self._held_until and not self._refilling:
            return min(wait, self._held_until - self.view.effects.now)
        if self.step is None or self.phase >= 1:
            return 0
        if glides and self.scene.rate >= SMOOTH_RATE:
            return 0
        places = 1  # In each cell.
        if glides:
            places = TAIL_PHASES * math.ceil(FEWEST_PICTURES / (TAIL_PHASES * self.scene.rate))
        next_place = (math.floor(self.phase * places + 1e-6) + 1) / places
        moves_in = (next_place - self.phase) / self.scene.rate
        # An effect may wait for a snake's next jump, so that the two share a frame.
        return moves_in if moves_in < wait + 0.05 else wait

    def _think(self, seconds: float, rate: float) -> None:
        queue = self._queue
        share = THINKING_SHARE * (2 if len(queue) < LEAST_AHEAD * rate / 3 else 1)
        allowed = min(seconds * share, LONGEST_THOUGHT) if self.step else LONGEST_THOUGHT
        deadline = time.perf_counter() + allowed
        # The first frame waits only for the first step.
        wanted = MOST_AHEAD * rate if self.step else 1
        for step in self._steps:
            if step is not None:
                queue.append(step)
                if len(queue) >= wanted:
                    break
            elif self.scene.is_waiting:
                break
            if time.perf_counter() > deadline:
                break
        self._refilling = len(queue) < MOST_AHEAD * rate

    def _move(self, steps: float) -> None:
        queue, view = self._queue, self.view
        if self.step is None:
            if not queue:
                return
            self.step, steps = self._begin_step(), 0
        if view.effects.now < self._held_until:
            return
        self.phase += steps
        while self.phase >= 1 - 1e-9 and queue:
            view.finish_step(self.step)
            self.steps_shown += 1
            self.step = self._begin_step()
            self.phase = 0 if self.step.hold else max(0, self.phase - 1)
        self.phase = min(self.phase, 1)  # A slow player is waited for; the time is not made up.
        if self.step.result and self.phase >= AT_REST:
            self.phase = AT_REST
            self.stops.cancel()
            view.end(self.step.result, AT_REST)

    def _find_step(self, number: int) -> Step[Any] | None:
        ahead = number - self.steps_shown
        if ahead == 0:
            return self.step
        return self._queue[ahead - 1] if ahead <= len(self._queue) else None

    def _begin_step(self) -> Step[Any]:
        step = self._queue.popleft()
        self.scene.shown(step)
        self.view.begin_step(step, self.scene.rate)
        self._held_until = self.view.effects.now + step.hold
        return step
