"""The pictures that thinking lays over cells, named so that any size and style can draw them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pygame
from pygame import Surface

from snakesaver.colours import Colour
from snakesaver.grid.thoughts import Tone
from snakesaver.view.drawing.floor import Segment
from snakesaver.view.drawing.sketch import Sketch, clear_surface
from snakesaver.view.drawing.spine import Spine, oriented
from snakesaver.view.drawing.tiles import ODD_GROUND, Tiles, taper
from snakesaver.view.thinking.pen import Pen


class Mark(NamedTuple):
    """A key for `Tiles.overlay`, which calls it for its picture."""

    draw: Callable[..., Surface]
    arguments: tuple[Any, ...]
    strength: float = 1

    def __call__(self, tiles: Tiles) -> Surface:
        if self.strength < 1:
            return faded(tiles.overlay(Mark(self.draw, self.arguments)), self.strength)
        return self.draw(tiles, *self.arguments)

    def times(self, share: float) -> "Mark":
        return Mark(self.draw, self.arguments, self.strength * share)


def faded(image: Surface, strength: float) -> Surface:
    image = image.copy()
    image.fill([round(255 * strength)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return image


def pen_of(tiles: Tiles) -> Pen:
    return tiles.style.pen(tiles.style.theme)


def veil(tiles: Tiles, odd: bool) -> Surface:
    image = clear_surface((tiles.cell, tiles.cell))
    image.blit(tiles.ground(ODD_GROUND if odd and tiles.style.chequered else 0))
    return faded(image, pen_of(tiles).veil_strength)


def wave(tiles: Tiles, ink: Tone | int, height: float) -> Surface:
    pen, colour = pen_of(tiles), _colour(tiles, ink)
    if isinstance(ink, Tone):
        return tiles.drawn(lambda sketch: pen.draw_wave(sketch, colour, height))
    return tiles.drawn(lambda sketch: pen.draw_territory(sketch, colour, height, ink))


def arrows(tiles: Tiles, directions: tuple[int, ...]) -> Surface:
    pen = pen_of(tiles)

    def draw(sketch: Sketch) -> None:
        for direction in directions:
            pen.draw_arrow(sketch, pen.colour(Tone.PLAIN), direction)

    return tiles.drawn(draw)


def cross(tiles: Tiles) -> Surface:
    pen = pen_of(tiles)
    return tiles.drawn(lambda sketch: pen.draw_cross(sketch, pen.colour(Tone.REFUSED)))


def line(entry: int, exit: int, start: float, end: float, tone: Tone, lane: int) -> Mark:
    """Return one cell of a line. Lane 0 is in the middle, and lane 1 to its right."""
    is_mirrored = (exit - entry) % 4 == 3
    upright = Mark(_line, (entry != exit, start, end, tone, -lane if is_mirrored else lane))
    return Mark(_turned, (upright, entry, exit))


def body(
    entry: int, exit: int, ink: Tone | Segment, tip: float | None = None, end: float = 1
) -> Mark:
    """Return one cell of a ghost. `tip` is where its tail's tip is, if that is near."""
    return Mark(_turned, (Mark(_body, (entry != exit, ink, tip, end)), entry, exit))


def _turned(tiles: Tiles, upright: Mark, entry: int, exit: int) -> Surface:
    return oriented(tiles.overlay(upright), entry, exit)


def _line(tiles: Tiles, turning: bool, start: float, end: float, tone: Tone, lane: int) -> Surface:
    pen, spine = pen_of(tiles), Spine(turning, start, end)
    colour, aside = pen.colour(tone), lane * pen.lane_width
    return tiles.drawn(lambda sketch: pen.draw_line(sketch, spine, colour, tone, aside))


def _body(
    tiles: Tiles, turning: bool, ink: Tone | Segment, tip: float | None, end: float
) -> Surface:
    spine = Spine(turning, end=end)
    if tip is not None:
        spine = Spine(turning, max(0, tip), end, lambda along: taper(along - tip))
    if isinstance(ink, Segment):
        return tiles.body(spine, tiles.style.pattern(ink.seat, ink.serial), tiles.colour(ink))
    pen = pen_of(tiles)
    return faded(tiles.body(spine, 0, pen.colour(ink)), pen.ghost_strength)


def _colour(tiles: Tiles, ink: Tone | int) -> Colour:
    return pen_of(tiles).colour(ink) if isinstance(ink, Tone) else tiles.colours(ink)[0]
