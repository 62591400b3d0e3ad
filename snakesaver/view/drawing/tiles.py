"""The pictures that fill one cell: bare board, a piece of snake, a piece of line.

A piece of snake is a stencil to lay over a flat colour. It is opaque board where there is no
snake, and translucent shade and shine where there is, so one stencil serves every colour.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pygame import Surface

from snakesaver.view.drawing.shapes import Sketch, cached, oriented, ribbon
from snakesaver.view.theme import WHITE, Colour, Theme

BODY_RADIUS = 0.33
HALO_RADIUS = 0.495
TIP_SHARE = 0.3  # Of the body's radius.
TAPER_CELLS = 2
TAIL_PHASES = 12  # Places in a cell at which the tail's tip is drawn.
NECK_PHASES = 6  # Fewer will do for the neck's end, which the head hides.
NO_TAPER = TAPER_CELLS * TAIL_PHASES


class LineStyle(NamedTuple):
    layer: int
    colour: Colour
    alpha: int
    width: float


def shading(pixels: int) -> Iterator[tuple[float, float, float]]:
    """A tube's rings from the rim inwards: share of the radius, shade and shine from 0 to 1."""
    rings = min(20, max(2, pixels // 5))
    for ring in range(rings):
        middle = 1 - (ring + 0.5) / rings
        yield 1 - ring / rings, 0.5 * middle**3, 0.26 * max(0, 1 - (middle / 0.55) ** 2) ** 2


def taper(from_tip: float) -> float:
    """The body's share of its full radius, this many cells from the tail's tip."""
    share = TIP_SHARE + (1 - TIP_SHARE) * math.sin(min(1, from_tip / TAPER_CELLS) * math.pi / 2)
    into_cap = min(1, max(0, from_tip) / (1.2 * TIP_SHARE * BODY_RADIUS))
    return share * math.sqrt(1 - (1 - into_cap) ** 2)


class Tiles:
    def __init__(self, pixels: int, theme: Theme) -> None:
        self.pixels, self.theme = pixels, theme
        self.bare = Surface((pixels, pixels))
        self.bare.blit(self._bare_sketch().finish())
        self._upright_body = cached(self._draw_body, pixels, at_least=72)
        self._upright_line = cached(self._draw_line, pixels)
        self.body = cached(self._turn_body, pixels)
        self.line = cached(self._turn_line, pixels)

    def _bare_sketch(self) -> Sketch:
        sketch = Sketch(self.pixels, self.theme.board)
        sketch.disc(self.theme.dots, (0.5, 0.5), min(0.1, max(0.035, 1.1 / self.pixels)))
        return sketch

    def _turn_body(self, entry: int, exit: int, from_tip: int, neck: int) -> Surface:
        """`from_tip` is how far past the tip the cell begins; `neck`, how much of it is filled."""
        return oriented(self._upright_body(entry != exit, from_tip, neck), entry, exit)

    def _draw_body(self, turning: bool, from_tip: int, neck: int) -> Surface:
        sketch, board = self._bare_sketch(), self.theme.board
        tip, end = -from_tip / TAIL_PHASES, neck / NECK_PHASES
        start = max(0, tip)
        if start >= end:
            return sketch.finish()
        places = [start + (end - start) * (step / 16) ** (1 + (tip >= 0)) for step in range(17)]
        shares = [(along, taper(along - tip)) for along in places]

        def band(colour: Colour, alpha: float, radius: float) -> None:
            outline = ribbon(turning, ((along, share * radius) for along, share in shares))
            sketch.polygon((*colour, round(255 * alpha)), outline)

        halo_rings = min(8, self.pixels // 10)
        for ring in range(halo_rings):
            radius = HALO_RADIUS + (BODY_RADIUS - HALO_RADIUS) * ring / halo_rings
            band(board, 1 - 0.13 * ((ring + 0.5) / halo_rings) ** 2, radius)
        for share, shade, shine in shading(self.pixels):
            colour, alpha = (WHITE, shine - shade) if shine > shade else (board, shade - shine)
            band(colour, alpha, share * BODY_RADIUS)
        return sketch.finish()

    def _turn_line(self, style: LineStyle, entry: int, exit: int | None) -> Surface:
        """A line with no `exit` ends in the middle of the cell."""
        way_out = entry if exit is None else exit
        return oriented(self._upright_line(style, entry != way_out, exit is None), entry, way_out)

    def _draw_line(self, style: LineStyle, turning: bool, ending: bool) -> Surface:
        sketch = Sketch(self.pixels, (*style.colour, 0))
        colour, radius = (*style.colour, style.alpha), max(style.width, 0.9 / self.pixels) / 2
        places = range(7 if ending else 13)
        sketch.polygon(colour, ribbon(turning, ((step / 12, radius) for step in places)))
        if ending:
            sketch.disc(colour, (0.5, 0.5), 1.6 * radius)
        return sketch.finish()
