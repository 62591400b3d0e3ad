"""Things that run on the clock and not on the game's steps: food, bites and remains."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pygame import Rect

from snakesaver.view.drawing.floor import Floor, Segment
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import BITE_FRAMES, FOOD_GROWTHS, REMAINS_FRAMES

PULSE_SECONDS = 0.25  # For one picture: a slow glow needs few.
GROW_SECONDS = 0.12
BITE_SECONDS = 0.24
REMAINS_SECONDS = 0.7
MOST_REMAINS = 160
AFTERIMAGE_SECONDS = 0.16
AFTERIMAGE_FRAME = 7  # An afterimage is the end of a segment's remains.
CAPTION_SECONDS = 2.5


class Food(NamedTuple):
    appeared: float
    number: int


class Effect(NamedTuple):
    ends: float
    lasts: float
    sprite: Callable[[Stage, float], Sprite | None]  # Given the share of its life that has passed.
    is_above: bool  # Above the heads.


class Effects:
    """`below` and `above` are brought up to date only when something is due to change."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.now = 0.0
        self.due = 0.0
        self.below: list[Sprite] = []  # Under the heads.
        self.above: list[Sprite] = []
        self._food: dict[int, Food] = {}
        self._foods_seen = 0
        self._running: list[Effect] = []

    def set_food(self, cells: Iterable[int]) -> None:
        earlier, self._food = self._food, {}
        for cell in cells:
            if cell not in earlier:
                self._foods_seen += 1
            self._food[cell] = earlier.get(cell) or Food(self.now, self._foods_seen)
        self.due = 0

    def eat(self, snake: SnakeView) -> None:
        """Show that the snake's head has just reached food."""
        cell = snake.segments[0].cell

        def sprite(stage: Stage, age: float) -> Sprite:
            return stage.placed(stage.tiles.bite(int(age * BITE_FRAMES)), cell)

        self.start(BITE_SECONDS, sprite)
        snake.swallow()

    def dissolve(self, segment: Segment, lasts: float = REMAINS_SECONDS, first: int = 0) -> None:
        """Take a segment off the floor, and show its remains from their frame `first`."""
        self.floor.remove(segment)

        def sprite(stage: Stage, age: float) -> Sprite:
            frame = first + int(age * (REMAINS_FRAMES - first))
            picture = stage.tiles.remains(stage.tiles.head_colour(segment), frame)
            return stage.placed(picture, segment.cell)

        if len(self._running) < MOST_REMAINS:
            self.start(lasts, sprite)

    def afterimage(self, segment: Segment) -> None:
        self.dissolve(segment, AFTERIMAGE_SECONDS, AFTERIMAGE_FRAME)

    def caption(self, cell: int, text: str) -> None:
        """Show a few words over a cell, where there is room for print."""

        def sprite(stage: Stage, age: float) -> Sprite | None:
            if stage.lettering.is_thumbnail:
                return None
            card = stage.lettering.card(text, "", 0.8)
            rect = card.get_rect(midbottom=stage.rects[cell].midtop)
            return card, rect.clamp(stage.area).topleft

        self.start(CAPTION_SECONDS, sprite, is_above=True)

    def update(self, stage: Stage) -> None:
        """Bring the sprites up to date, and set when that is next `due`."""
        now, tick = self.now, 1 / stage.style.animation_rate
        self._running = [effect for effect in self._running if now < effect.ends]
        self.below = [self._food_sprite(stage, cell, food) for cell, food in self._food.items()]
        self.above = []
        for ends, lasts, sprite, is_above in self._running:
            if shown := sprite(stage, min(0.999, max(0, 1 - (ends - now) / lasts))):
                if is_above:
                    self.above.append(_clear_of(self.above, shown, stage.area))
                else:
                    self.below.append(shown)
        growing = any(now < food.appeared + GROW_SECONDS for food in self._food.values())
        if growing or self._running:
            self.due = _next_multiple(now, tick)
        elif self._food and stage.style.food_pulses > 1:
            self.due = _next_multiple(now, PULSE_SECONDS)
        else:
            self.due = math.inf

    def start(
        self, lasts: float, sprite: Callable[[Stage, float], Sprite | None], is_above: bool = False
    ) -> None:
        self._running.append(Effect(self.now + lasts, lasts, sprite, is_above))
        self.due = 0

    def _food_sprite(self, stage: Stage, cell: int, food: Food) -> Sprite:
        style, age = stage.style, self.now - food.appeared
        growth = FOOD_GROWTHS
        if style.glides and age < GROW_SECONDS:
            growth = 1 + int(age / GROW_SECONDS * (FOOD_GROWTHS - 1))
        last = style.food_pulses - 1
        beat = int(self.now / PULSE_SECONDS) - int(food.appeared / PULSE_SECONDS)
        pulse = abs((beat + last) % (2 * last) - last) if last and growth == FOOD_GROWTHS else 0
        return stage.placed(stage.tiles.food(food.number % style.food_kinds, pulse, growth), cell)


def _clear_of(others: list[Sprite], sprite: Sprite, area: Rect) -> Sprite:
    """Return `sprite`, moved towards the middle of `area` until it overlaps none of `others`."""
    image, at = sprite
    rect, taken = Rect(at, image.size), [Rect(place, other.size) for other, place in others]
    down = rect.height if rect.centery < area.centery else -rect.height
    while rect.collidelist(taken) >= 0:
        rect.y += down
    return image, rect.topleft


def _next_multiple(time: float, period: float) -> float:
    return (int(time / period) + 1) * period + 1e-9
