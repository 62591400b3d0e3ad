"""The pictures that thinking lays over cells, named so that any size and style can draw them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pygame
from pygame import Surface

from snakesaver.colours import WHITE, Colour
from snakesaver.grid.board import Direction
from snakesaver.grid.thoughts import Tone
from snakesaver.view.drawing.floor import SOLO_SEAT, Segment
from snakesaver.view.drawing.markings import SOLO_PATTERN, pattern_of
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.spine import Spine, oriented
from snakesaver.view.drawing.text import PIXEL_FONT_SIZE
from snakesaver.view.drawing.tiles import ODD_GROUND, Tiles, taper
from snakesaver.view.drawing.typeface import Typeface
from snakesaver.view.thinking.pen import Pen

SEGMENTS_PER_STEP = 7  # A wave takes the snake's colours in turn, so that its rings show.
SMALLEST_WITH_NUMBERS = 40  # Pixels in a cell.


@dataclass(frozen=True, slots=True)
class Mark:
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


def colour_of(tiles: Tiles, tone: Tone | int) -> Colour:
    """Return the colour of a tone, or of the snake in a seat."""
    return pen_of(tiles).colour(tone) if isinstance(tone, Tone) else tiles.colours(tone)[0]


def veil(tiles: Tiles, odd: bool) -> Surface:
    image = clear_surface((tiles.cell, tiles.cell))
    image.blit(tiles.ground(ODD_GROUND if odd and tiles.style.chequered else 0))
    return faded(image, pen_of(tiles).veil_strength)


def wave(tiles: Tiles, tone: Tone, height: float, steps: int | None, numbered: bool) -> Surface:
    """Return a cell that is so many `steps` from where a wave began, if those matter."""
    pen = pen_of(tiles)
    colour = ink = pen.colour(tone)
    if steps is not None:
        colours = tiles.colours(SOLO_SEAT)
        colour, ink = pen.wave_colours(colours[steps * SEGMENTS_PER_STEP % len(colours)])
    picture = tiles.overlay(Mark(_white_wave, (height,))).copy()
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    if steps and numbered and tiles.cell >= SMALLEST_WITH_NUMBERS:
        number = _number(tiles, steps, ink)
        picture.blit(number, number.get_rect(center=picture.get_rect().center), None, OVER)
    return picture


def territory(tiles: Tiles, seat: int, height: float) -> Surface:
    pen, colour = pen_of(tiles), colour_of(tiles, seat)
    return tiles.drawn(lambda sketch: pen.draw_territory(sketch, colour, height, seat))


def arrows(tiles: Tiles, directions: tuple[int, ...]) -> Surface:
    pen = pen_of(tiles)
    return tiles.drawn(lambda sketch: pen.draw_arrows(sketch, pen.colour(Tone.PLAIN), directions))


def cross(tiles: Tiles) -> Surface:
    pen = pen_of(tiles)
    return tiles.drawn(lambda sketch: pen.draw_cross(sketch, pen.colour(Tone.REFUSED)))


def line(entry: int, exit: int, start: float, end: float, tone: Tone, lane: int) -> Mark:
    """Return one cell of a line. Lane 0 is in the middle, and lane 1 to its right."""
    is_mirrored = (exit - entry) % 4 == 3  # By `oriented`.
    if entry == exit:
        is_mirrored = entry in (Direction.UP, Direction.LEFT)
    upright = Mark(_line, (entry != exit, start, end, tone, -lane if is_mirrored else lane))
    return Mark(_turned, (upright, entry, exit))


def ghost(
    entry: int, exit: int, tone: Tone, start: float = 0, end: float = 1, tip: float | None = None
) -> Mark:
    """Return one cell of a ghost. `tip` is where the tip of its tail is, if that is near."""
    return Mark(_turned, (Mark(_ghost, (entry != exit, tone, start, end, tip)), entry, exit))


def tail(tiles: Tiles, segment: Segment, tip: float) -> Surface:
    """Return a real segment as it will be when the tail has come up to it."""
    spine = _tapered(segment.entry != segment.exit, tip)
    pattern = pattern_of(segment.seat)
    return oriented(tiles.body(spine, pattern, tiles.colour(segment)), segment.entry, segment.exit)


def _turned(tiles: Tiles, upright: Mark, entry: int, exit: int) -> Surface:
    return oriented(tiles.overlay(upright), entry, exit)


def _line(tiles: Tiles, turning: bool, start: float, end: float, tone: Tone, lane: int) -> Surface:
    pen, spine = pen_of(tiles), Spine(turning, start, end)
    colour, aside = pen.colour(tone), lane * pen.lane_width
    return tiles.drawn(lambda sketch: pen.draw_line(sketch, spine, colour, tone, aside))


def _ghost(
    tiles: Tiles, turning: bool, tone: Tone, start: float, end: float, tip: float | None
) -> Surface:
    pen, spine = (
        pen_of(tiles),
        Spine(turning, start, end) if tip is None else _tapered(turning, tip),
    )
    picture = tiles.drawn(lambda sketch: pen.draw_ghost(sketch, spine, pen.colour(tone)))
    if pen.ghost_skin:
        skin = faded(tiles.body(spine, SOLO_PATTERN, pen.colour(tone)), pen.ghost_skin)
        picture.blit(skin, special_flags=OVER)
    return picture


def _tapered(turning: bool, tip: float) -> Spine:
    return Spine(turning, max(0, tip), girth=lambda along: taper(along - tip))


def _white_wave(tiles: Tiles, height: float) -> Surface:
    return tiles.drawn(lambda sketch: pen_of(tiles).draw_wave(sketch, WHITE, height))


def _number(tiles: Tiles, number: int, colour: Colour) -> Surface:
    size = pen_of(tiles).number_size * tiles.cell
    zoom = max(1, round(size / PIXEL_FONT_SIZE)) if tiles.style.pixel_text else 1
    face = _typeface(PIXEL_FONT_SIZE if zoom > 1 else round(size))
    words = face.render(str(number), colour, zoom == 1)
    image = clear_surface(words.size)
    image.blit(words)
    return pygame.transform.scale_by(image.premul_alpha(), zoom)


@lru_cache(2)
def _typeface(pixels: int) -> Typeface:
    return Typeface(pixels, bold=False)
