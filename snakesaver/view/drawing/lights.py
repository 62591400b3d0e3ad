"""The round things that shine: food, ripples and sparks."""

import pygame
from pygame import Surface

from snakesaver.view.drawing.shapes import Sketch, cached
from snakesaver.view.theme import BLACK, WHITE, Colour, mix

FOOD_RADIUS = 0.26
GLOW_RADIUS = 0.95
PULSES = 6
GROWTHS = 4
RIPPLES = 8


class Lights:
    def __init__(self, cell_pixels: int, food_colour: Colour) -> None:
        self.cell_pixels, self.colour = cell_pixels, food_colour
        self.pixels = self._side(GLOW_RADIUS)
        self.food = cached(self._draw_food, self.pixels)
        self.ripple = cached(self._draw_ripple, self.pixels)
        self.spark = cached(self._draw_spark, cell_pixels, at_least=64)

    def _side(self, radius: float) -> int:
        """As odd or even as a cell's side, so that the two share a centre."""
        return 2 * max(1, round(self.cell_pixels * radius)) + self.cell_pixels % 2

    def _draw_food(self, pulse: int, growth: int) -> Surface:
        if growth < GROWTHS:
            side = self._side(GLOW_RADIUS * growth / GROWTHS)
            return pygame.transform.smoothscale(self.food(0, GROWTHS), (side, side))
        colour, strength = self.colour, pulse / (PULSES - 1)
        radius = max(FOOD_RADIUS + 0.012 * strength, 1.2 / self.cell_pixels) / GLOW_RADIUS / 2
        glow = _glow(colour, self.pixels, 150 + 90 * strength)
        side = self._side(radius * 2 * GLOW_RADIUS + 0.02)
        orb, edge = Sketch(side, (*colour, 0)), min(0.5, radius * self.pixels / side)
        for ring in range(12):
            depth = ring / 12
            shaded = mix(colour, BLACK, 0.14 * (1 - depth) ** 4)
            centre = 0.5 - 0.36 * edge * depth
            orb.disc(mix(shaded, WHITE, 0.85 * depth**2.5), (centre, centre), edge * (1 - depth))
        glow.blit(orb.finish(), ((self.pixels - side) // 2,) * 2)
        return glow

    def _draw_ripple(self, frame: int) -> Surface:
        age = frame / RIPPLES
        side = self._side(GLOW_RADIUS * (1 - 0.5 * (1 - age) ** 2))
        sketch = Sketch(side, (*self.colour, 0))
        sketch.disc((*self.colour, round(170 * (1 - age))), (0.5, 0.5), 0.49)
        sketch.disc((*self.colour, 0), (0.5, 0.5), 0.47 - 0.05 * (1 - age))
        return sketch.finish()

    def _draw_spark(self, colour: Colour, side: int) -> Surface:
        spark = _glow(colour, side, 700)
        core = _glow(WHITE, max(1, side * 3 // 5), 420)
        spark.blit(core, core.get_rect(center=spark.get_rect().center))
        return spark


def _glow(colour: Colour, side: int, strength: float) -> Surface:
    """Light that dies away to the picture's edge from an alpha of `strength` in the middle."""
    glow = Surface((side, side), pygame.SRCALPHA)
    glow.fill((*colour, 0))
    middle = (side + 1) // 2
    for ring in range(middle, 0, -1):
        alpha = min(255, round(strength * (1 - (ring - 0.5) / middle) ** 2.2))
        pygame.draw.circle(glow, (*colour, alpha), (middle, middle), ring)
    return glow
