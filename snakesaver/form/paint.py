"""The form's palette, and drawing with it. Lengths are in points, which `scale` makes pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from snakesaver.colours import Colour
from snakesaver.form.model import Tone
from snakesaver.view.drawing.typeface import Typeface

GROUND = (15, 17, 23)
PANEL = (23, 26, 34)
CONTROL = (39, 43, 55)
RAISED = (58, 64, 80)
HAIRLINE = (42, 46, 58)
TEXT = (234, 237, 244)
QUIET = (154, 162, 180)
FAINT = (92, 99, 116)
ACCENT = (61, 220, 163)
TONES = {
    Tone.PLAIN: QUIET,
    Tone.GOOD: ACCENT,
    Tone.WARNING: (255, 193, 84),
    Tone.BAD: (255, 115, 115),
}
SUPERSAMPLING = 4
TEXT_SUPERSAMPLING = 2  # Small letters that are set on whole pixels look unevenly spaced.

Point = tuple[float, float]


class TextStyle(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.size * 1.42


TITLE = TextStyle(19, bold=True)
HEADING = TextStyle(15, bold=True)
STRONG = TextStyle(14, bold=True)
BODY = TextStyle(14)
SMALL = TextStyle(13)


class Painter:
    """Draws smooth shapes and text on `surface`."""

    def __init__(self) -> None:
        self.surface, self.scale = Surface((1, 1)), 1.0
        self._font = lru_cache(16)(Typeface)

    def font(self, style: TextStyle) -> Typeface:
        return self._font(round(style.size * self.scale * TEXT_SUPERSAMPLING), style.bold)

    def pixels(self, rect: FRect) -> Rect:
        """Return the pixels that `rect` covers. Equal sizes in points are equal in pixels."""
        return Rect([round(length * self.scale) for length in rect])

    def width_of(self, text: str, style: TextStyle) -> float:
        return self.font(style).width(text) / (self.scale * TEXT_SUPERSAMPLING)

    def wrap(self, text: str, style: TextStyle, width: float) -> Sequence[str]:
        """Return the text as lines that fit. A word too long for a line, as a path is, is split."""
        return _wrapped(self.font(style), text, width * self.scale * TEXT_SUPERSAMPLING)

    def write(
        self, text: str, rect: FRect, style: TextStyle, colour: Colour, align: float = 0
    ) -> None:
        """Draw one line, halfway down `rect`. `align` is 0 for left, 0.5 centred and 1 right."""
        font, box = self.font(style), self.pixels(rect)
        text = font.shortened(text, (rect.width + 1) * self.scale * TEXT_SUPERSAMPLING)
        words = _rendered(font, text, colour)
        left = box.x + round((box.width - words.width) * align)
        self.surface.blit(words, (left, box.centery - words.height // 2))

    def fill(self, rect: FRect, colour: Colour, radius: float = 0) -> None:
        """Draw a rectangle, with corners rounded by up to half of its shorter side."""
        box = self.pixels(rect)
        box.size = max(1, box.width), max(1, box.height)
        corner = min(round(radius * self.scale), box.width // 2, box.height // 2)
        self._shape(box, colour, corner, corner)
        pygame.draw.rect(self.surface, colour, box.inflate(-2 * corner, 0))
        pygame.draw.rect(self.surface, colour, box.inflate(0, -2 * corner))

    def outline(self, rect: FRect, colour: Colour, radius: float, width: float = 1) -> None:
        box, thickness = self.pixels(rect), max(1, round(width * self.scale))
        corner = min(round(radius * self.scale), box.width // 2, box.height // 2)
        self._shape(box, colour, corner, thickness)
        across, down = box.inflate(-2 * corner, 0), box.inflate(0, -2 * corner)
        for side in (
            across.move_to(h=thickness),
            across.move_to(h=thickness).move_to(bottom=box.bottom),
            down.move_to(w=thickness),
            down.move_to(w=thickness).move_to(right=box.right),
        ):
            pygame.draw.rect(self.surface, colour, side)

    def _shape(self, box: Rect, colour: Colour, radius: int, thickness: int) -> None:
        if radius:
            _blit_corners(self.surface, box, _ring(radius, thickness, colour))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = (length * self.scale for length in centre)
        size = max(1, round(radius * self.scale))
        self.surface.blit(_ring(size, size, colour), (round(x) - size, round(y) - size))

    def stroke(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Draw a line through `points`, with round ends."""
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        margin = math.ceil(width * self.scale)
        left, top = (round(min(lengths)) - margin for lengths in zip(*scaled, strict=True))
        shape = tuple((round(x - left, 1), round(y - top, 1)) for x, y in scaled)
        self.surface.blit(_stroke(shape, width * self.scale, colour), (left, top))

    def picture(self, picture: Surface, rect: FRect, radius: float, behind: Colour) -> None:
        """Fill `rect` with a picture, and round its corners with the colour behind it."""
        box = self.pixels(rect)
        if picture.size != box.size:
            picture = pygame.transform.smoothscale(picture, box.size)
        self.surface.blit(picture, box)
        _blit_corners(self.surface, box, _hole(max(1, round(radius * self.scale)), behind))


def _blit_corners(surface: Surface, box: Rect, circle: Surface) -> None:
    """Put each quarter of `circle` in its corner of `box`."""
    radius = circle.width // 2
    for left, x in ((box.left, 0), (box.right - radius, radius)):
        for top, y in ((box.top, 0), (box.bottom - radius, radius)):
            surface.blit(circle, (left, top), (x, y, radius, radius))


def _enlarged(size: Sequence[int], colour: Colour, alpha: int) -> Surface:
    """Return a surface to draw on large, and then shrink for smooth edges."""
    large = Surface([length * SUPERSAMPLING for length in size], pygame.SRCALPHA)
    large.fill((*colour, alpha))
    return large


@lru_cache(128)
def _ring(radius: int, thickness: int, colour: Colour) -> Surface:
    large = _enlarged((2 * radius, 2 * radius), colour, 0)
    middle = large.width // 2
    pygame.draw.circle(large, colour, (middle, middle), middle)
    pygame.draw.circle(large, (*colour, 0), (middle, middle), middle - thickness * SUPERSAMPLING)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(16)
def _hole(radius: int, colour: Colour) -> Surface:
    large = _enlarged((2 * radius, 2 * radius), colour, 255)
    middle = large.width // 2
    pygame.draw.circle(large, (*colour, 0), (middle, middle), middle)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(64)
def _stroke(points: tuple[Point, ...], width: float, colour: Colour) -> Surface:
    size = [math.ceil(max(lengths) + width) for lengths in zip(*points, strict=True)]
    large = _enlarged(size, colour, 0)
    places = [pygame.Vector2(point) * SUPERSAMPLING for point in points]
    for start, end in pairwise(places):
        steps = max(1, round(start.distance_to(end)))
        for step in range(steps + 1):
            pygame.draw.circle(
                large, colour, start.lerp(end, step / steps), width * SUPERSAMPLING / 2
            )
    return pygame.transform.smoothscale(large, size)


@lru_cache(256)
def _rendered(font: Typeface, text: str, colour: Colour) -> Surface:
    words, step = font.render(text, colour), TEXT_SUPERSAMPLING
    size = words.width // step + 1, words.height // step + 1
    large = Surface((size[0] * step, size[1] * step), pygame.SRCALPHA)
    large.fill((*colour, 0))
    large.blit(words, (0, -font.ascent % step))  # The baseline stays sharp.
    return pygame.transform.smoothscale(large, size)


_wrapped = lru_cache(256)(Typeface.wrapped)
