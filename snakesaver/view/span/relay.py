"""Repeat what the lead's stage is told on another monitor's."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.stage import Sprite, Stage

MOST_WAITING = 200  # Rectangles. More pile up only while the monitor is not being drawn.


class Relay:
    def __init__(self, lead: Stage, stage: Stage) -> None:
        self._lead, self.stage, self._scale = lead, stage, stage.cell / lead.cell
        self._damage: list[Rect] = []
        self._scaled = lru_cache(64)(self._scale_image)

    def update(self, floor: Floor, sprites: list[Sprite], brightness: int) -> None:
        """Call it before the lead's own update, which uses up `floor.changed`."""
        changed = floor.changed.copy()
        self._damage += self.stage.update(floor, self._seen(sprites), brightness)
        floor.changed.clear()
        floor.changed.update(changed)
        if len(self._damage) > MOST_WAITING:
            self.invalidate()

    def draw(self, surface: Surface) -> list[Rect]:
        """Bring `surface` up to date, and return the rectangles that changed."""
        rects = [seen for rect in self._damage if (seen := rect.clip(surface.get_rect()))]
        self._damage = []
        for rect in rects:
            self.stage.paint(surface.subsurface(rect), rect)
        return rects

    def invalidate(self) -> None:
        """Note that the screen has lost its picture."""
        self._damage = [Rect((0, 0), self.stage.screen)]

    def _seen(self, sprites: list[Sprite]) -> list[Sprite]:
        """Return the sprites that reach this monitor's part, at its place and scale."""
        source, area, scale, seen = self._lead.area, self.stage.area, self._scale, []
        for image, (x, y) in sprites:
            at = area.x + round((x - source.x) * scale), area.y + round((y - source.y) * scale)
            if self.stage.seen.colliderect(at, (image.width * scale, image.height * scale)):
                seen.append((image if scale == 1 else self._scaled(image), at))
        return seen

    def _scale_image(self, image: Surface) -> Surface:
        size = round(image.width * self._scale), round(image.height * self._scale)
        if self.stage.style.pixel_text:
            return pygame.transform.scale(image, size)
        return pygame.transform.smoothscale(image, size)
