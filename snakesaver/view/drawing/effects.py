"""Things that come and go with time: food, ripples, sparks, captions and waves of colour."""

import math
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from snakesaver.view.drawing.lights import GROWTHS, PULSES, RIPPLES
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.theme import WHITE, Colour, mix

PULSE_RATE = 7  # Pictures a second: a slow glow needs few.
GROW_SECONDS = 0.12
RIPPLE_SECONDS = 0.27
CAPTION_SECONDS = 2.2
WAVE_SECONDS = 1.3
MOST_SPARKS = 90


class Effect(NamedTuple):
    starts: float
    lasts: float
    sprite: Callable[[Stage, float], Sprite | None]  # Given the share of its life that has passed.


class Effects:
    def __init__(self) -> None:
        self.now = 0.0
        self._rng = Random(0)
        self._food: dict[int, float] = {}  # When each appeared.
        self._running: list[Effect] = []

    def set_food(self, cells: Iterable[int]) -> None:
        earlier, self._food = self._food, {cell: self._food.get(cell, self.now) for cell in cells}
        for cell in earlier:
            if cell not in self._food:
                self._ripple(cell)

    def food_sprites(self, stage: Stage) -> list[Sprite]:
        sprites = []
        for cell, appeared in self._food.items():
            age = self.now - appeared
            growth = min(GROWTHS, 1 + int(age / GROW_SECONDS * GROWTHS))
            pulse = abs((int(age * PULSE_RATE) + PULSES - 1) % (2 * PULSES - 2) - PULSES + 1)
            sprites.append(stage.centred(stage.lights.food(pulse, growth), cell))
        return sprites

    def sprites(self, stage: Stage) -> list[Sprite]:
        now = self.now
        self._running = [each for each in self._running if now < each.starts + each.lasts]
        return [
            shown
            for starts, lasts, sprite in self._running
            if now >= starts and (shown := sprite(stage, min(0.999, (now - starts) / lasts)))
        ]

    def _ripple(self, cell: int) -> None:
        def sprite(stage: Stage, age: float) -> Sprite:
            return stage.centred(stage.lights.ripple(int(age * RIPPLES)), cell)

        self._running.append(Effect(self.now, RIPPLE_SECONDS, sprite))

    def spark(self, cell: int, colour: Colour, size: float, reach: float, delay: float = 0) -> None:
        """A bead that flies `reach` cells or so, shrinking from `size` cells to nothing."""
        angle, reach = self._rng.uniform(0, math.tau), reach * self._rng.uniform(0.4, 1)

        def sprite(stage: Stage, age: float) -> Sprite:
            flown = reach * (1 - (1 - age) ** 3)
            side = max(1, round(size * stage.cell * math.ceil(10 * (1 - age**2)) / 10))
            x, y = 0.5 + flown * math.cos(angle), 0.5 + flown * math.sin(angle)
            return stage.centred(stage.lights.spark(colour, side), cell, x, y)

        self._running.append(Effect(self.now + delay, self._rng.uniform(0.6, 1), sprite))

    def shatter(self, snake: SnakeView, colour: Colour) -> None:
        segments = list(snake.segments)
        for segment in segments[:: -(1 + len(segments) // MOST_SPARKS)]:
            self.spark(segment.cell, colour, 1, 0.9)
        for _ in range(8):
            self.spark(segments[-1].cell, colour, 0.4, 2.4)
        snake.remove()

    def fireworks(self, snake: SnakeView, colours: Iterable[Colour]) -> None:
        board = snake.floor.board
        unit = min(board.width, board.height) / 14
        for burst, colour in enumerate(colours):
            cell = self._rng.choice(snake.segments).cell
            for _ in range(16):
                self.spark(cell, colour, 0.55 * unit, 4 * unit, 0.3 * burst)

    def caption(self, cell: int, text: str, colour: Colour) -> None:
        def sprite(stage: Stage, age: float) -> Sprite | None:
            if stage.is_thumbnail:
                return None
            card = stage.lettering.card(text, colour, "", 0.85)
            rise = 1 - (1 - age) ** 3
            rect = card.get_rect(topleft=stage.centred(card, cell, 0.5, 0.2 - rise)[1])
            return card, rect.clamp((0, 0), stage.screen).topleft

        self._running.append(Effect(self.now, CAPTION_SECONDS, sprite))


class Wave:
    """A new colour running down a resting snake from its head, behind a bright crest."""

    def __init__(self, snake: SnakeView, colour: Colour, strength: float) -> None:
        self.snake, self.colour, self.strength = snake, colour, strength
        self._were = [segment.colour for segment in reversed(snake.segments)]
        self._crest = min(40, 4 + len(self._were) // 10)
        self._settled = 0

    def show(self, seconds: float) -> None:
        length, crest = len(self._were), self._crest
        front = (length + crest) * seconds / WAVE_SECONDS
        for index in range(self._settled, min(length, math.ceil(front))):
            passed = min(1, (front - index) / crest)
            colour = mix(self._were[index], self.colour, self.strength * passed)
            self.snake.recolour(-1 - index, mix(colour, WHITE, 0.6 * math.sin(math.pi * passed)))
            self._settled += passed == 1
