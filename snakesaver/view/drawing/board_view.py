"""Turn a game's steps into a floor and the sprites over it."""

import math
from collections.abc import Sequence
from typing import Any

from snakesaver.grid.board import Board, cells_in
from snakesaver.view.banner import announce
from snakesaver.view.drawing.effects import Effects
from snakesaver.view.drawing.finale import CASUALTY_TIMING, Finale
from snakesaver.view.drawing.floor import SOLO_SEAT, Floor, Purpose, Segment, Trail
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.steps import Result, Step

BITE_AHEAD_SECONDS = 0.15  # The mouth opens this long before the food.
SNIFF_EVERY, SNIFF_FOR = 2.3, 0.35  # Seconds.
HAZARDS_PER_SECOND = 60  # The zone closes a cell at a time.


class BoardView:
    """One game's picture, for any screen and theme. `track` is a loop to trace under it."""

    def __init__(self, board: Board, track: Sequence[int] = ()) -> None:
        self.floor = Floor(board)
        self.effects = Effects(self.floor)
        self.snakes: dict[int, SnakeView] = {}  # Those still playing, by seat.
        self.finale: Finale | None = None
        self._track, self._track_trail = track, Trail(self.floor, SOLO_SEAT, Purpose.TRACK)
        self._routes: dict[int, Trail] = {}
        self._step: Step[Any] | None = None
        self._routed: Step[Any] | None = None
        self._shows_routes = False
        self._finales: list[Finale] = []
        self._vacated: list[Segment] = []
        self._hazards = 0
        self._new_hazards: list[int] = []
        self._hazards_began = 0.0
        self._stage_seen: object = None

    @property
    def due(self) -> float:
        """The time at which something other than a playing snake next changes."""
        if self._new_hazards:
            return self.effects.now
        return min([self.effects.due, *(finale.due for finale in self._finales)])

    def begin_step(self, step: Step[Any], rate: float) -> None:
        """Start a step of a game that takes `rate` steps a second."""
        previous, self._step = self._step, step
        bite_ahead = math.ceil(BITE_AHEAD_SECONDS * rate)
        for move in step.snakes:
            if move.body:
                self.snakes[move.seat] = SnakeView(self.floor, move.seat, move.body, move.direction)
                self._routes[move.seat] = Trail(self.floor, move.seat, Purpose.ROUTE)
            snake = self.snakes[move.seat]
            snake.begin_step(move.direction, move.tail_moves, rate)
            if previous and snake.segments[0].cell in previous.food:
                self.effects.eat(snake)
            if any(cell in step.food for cell in move.route[:bite_ahead]):
                snake.mood = Mood.BITING
            elif (self.effects.now + move.seat) % SNIFF_EVERY < SNIFF_FOR:
                snake.mood = Mood.SNIFFING
            else:
                snake.mood = Mood.CALM
        if not previous or step.food != previous.food:
            self.effects.set_food(step.food)
        if step.hazards != self._hazards:
            self._new_hazards += cells_in(step.hazards & ~self._hazards)
            self._hazards, self._hazards_began = step.hazards, self.effects.now
        if step.banner:
            announce(step.banner, self.effects, self.snakes)

    def finish_step(self, step: Step[Any]) -> None:
        for seat, caption in step.casualties:
            snake = self.snakes.pop(seat)
            snake.phase = 1
            self._routes.pop(seat).lift()
            self._finales.append(Finale([snake], Result.CRASHED, self.effects, CASUALTY_TIMING))
            self.effects.caption(snake.segments[0].cell, caption)
        for snake in self.snakes.values():
            if vacated := snake.finish_step():
                self._vacated.append(vacated)

    def end(self, result: Result, phase: float) -> None:
        """Stop the snakes at `phase`, and begin the finale."""
        for snake in self.snakes.values():
            snake.phase = phase
        for trail in self.floor.trails:
            trail.lift()
        self.finale = Finale(self.snakes.values(), result, self.effects)
        self._finales.append(self.finale)
        self.snakes = {}

    def sprites(
        self, stage: Stage, phase: float, show_routes: bool, show_food: bool = True
    ) -> list[Sprite]:
        """Bring the floor up to `phase` of the current step, and return what lies over it."""
        effects, glides = self.effects, stage.style.glides
        if self._step is not self._routed or show_routes != self._shows_routes:
            self._lay_routes(show_routes)
        if self._new_hazards:
            self._spread_hazards()
        if self._vacated:
            if not glides:
                for segment in self._vacated:
                    effects.afterimage(segment)
            self._vacated.clear()
        heads = self._finale_heads(stage) if self._finales else []
        for snake in self.snakes.values():
            snake.phase = phase
            snake.pose(glides)
            heads += snake.head_sprites(stage)
        if effects.now >= effects.due or stage.rects is not self._stage_seen:
            self._stage_seen = stage.rects  # They are new if the board has moved or been resized.
            effects.update(stage)
        return (effects.below if show_food else []) + heads + effects.above

    def _finale_heads(self, stage: Stage) -> list[Sprite]:
        now, heads = self.effects.now, []
        for finale in self._finales:
            if now >= finale.due:
                finale.update(stage.style)
            for snake in finale.snakes:
                if self.floor.segments.get(snake.segments[0].cell) is snake.segments[0]:
                    snake.pose(stage.style.glides)
                    heads += snake.head_sprites(stage)
        self._finales = [finale for finale in self._finales if now < finale.ends]
        return heads

    def _lay_routes(self, shown: bool) -> None:
        was_shown, self._shows_routes, self._routed = self._shows_routes, shown, self._step
        if not shown or self.finale or not self._step:
            for trail in self.floor.trails:
                trail.lift()
            return
        if self._track and not was_shown:
            self._track_trail.lay(self._track[-1], self._track, Purpose.TRACK, closed=True)
        for move in self._step.snakes:
            purpose = Purpose.STALL if move.stalling else Purpose.ROUTE
            self._routes[move.seat].lay(
                self.snakes[move.seat].segments[0].cell, move.route, purpose
            )

    def _spread_hazards(self) -> None:
        count = int((self.effects.now - self._hazards_began) * HAZARDS_PER_SECOND)
        self._hazards_began += count / HAZARDS_PER_SECOND
        self.floor.hazards.update(self._new_hazards[:count])
        self.floor.changed.update(self._new_hazards[:count])
        del self._new_hazards[:count]
