"""A snake's head, at any angle and in any colour."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from snakesaver.view.drawing.shapes import Point, Sketch, cached
from snakesaver.view.drawing.tiles import shading
from snakesaver.view.theme import WHITE, Colour

ANGLES = 48
QUARTER = ANGLES // 4
SPAN = 1.16  # The picture's side, in cells.
PUPIL: Colour = (10, 12, 24)


def _placed(angle: int, ahead: float, aside: float) -> Point:
    sin, cos = math.sin(angle * math.tau / ANGLES), math.cos(angle * math.tau / ANGLES)
    return 0.5 + (ahead * cos - aside * sin) / SPAN, 0.5 + (ahead * sin + aside * cos) / SPAN


def _skull(angle: int, share: float) -> list[Point]:
    """An egg, snout first. Inner rings keep its back, so that the neck's shine runs on."""
    outline = []
    for step in range(40):
        sin, cos = math.sin(step * math.tau / 40), math.cos(step * math.tau / 40)
        ahead = cos * (0.54 * share if cos > 0 else 0.46)
        outline.append(_placed(angle, ahead, 0.43 * sin * (1 - 0.12 * cos) * share))
    return outline


class Heads:
    """Angles run clockwise from facing right."""

    def __init__(self, cell_pixels: int) -> None:
        self.cell_pixels = cell_pixels
        self.pixels = 2 * math.ceil(cell_pixels * SPAN / 2) + cell_pixels % 2
        self._skin = cached(self._draw_skin, self.pixels)
        self._face = cached(self._draw_face, self.pixels)
        self.draw = lru_cache(16)(self._draw)  # A head at rest is then the same sprite.

    def _draw(self, colour: Colour, angle: int, alive: bool) -> Surface:
        head = self._skin(angle).copy()
        head.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        head.blit(self._face(angle, alive))
        return head

    def _draw_skin(self, angle: int) -> Surface:
        if angle >= QUARTER:
            return pygame.transform.rotate(self._skin(angle % QUARTER), -90 * (angle // QUARTER))
        sketch = Sketch(self.pixels, (225, 225, 225, 0))
        for share, shade, shine in shading(self.cell_pixels):
            sketch.polygon([round(255 * (1 - max(0, shade - shine)))] * 3, _skull(angle, share))
        return sketch.finish()

    def _draw_face(self, angle: int, alive: bool) -> Surface:
        if angle >= QUARTER:
            upright = self._face(angle % QUARTER, alive)
            return pygame.transform.rotate(upright, -90 * (angle // QUARTER))
        sketch = Sketch(self.pixels, (*WHITE, 0))
        for share, shade, shine in shading(self.cell_pixels):
            if shine > shade:
                sketch.polygon((*WHITE, round(255 * (shine - shade))), _skull(angle, share))
        for side in (-1, 1):
            sketch.disc(WHITE, _placed(angle, 0.11, 0.215 * side), 0.15 / SPAN)
            if alive:
                sketch.disc(PUPIL, _placed(angle, 0.155, 0.205 * side), 0.088 / SPAN)
                sketch.disc(WHITE, _placed(angle, 0.18, 0.205 * side - 0.03), 0.026 / SPAN)
                continue
            for slant in (-1, 1):
                corners = ((-0.095, -0.06), (-0.06, -0.095), (0.095, 0.06), (0.06, 0.095))
                stroke = [_placed(angle, 0.11 + a, 0.215 * side + b * slant) for a, b in corners]
                sketch.polygon(PUPIL, stroke)
        return sketch.finish()
