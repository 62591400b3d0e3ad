"""Every picture that a style draws at one cell size, cached in bounded memory."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from snakesaver.colours import Colour, ramp
from snakesaver.view.drawing.floor import (
    NECK_PHASES,
    NO_TAPER,
    SHINE_LEVELS,
    SOLO_SEAT,
    TAIL_PHASES,
    TAPERED_CELLS,
    Purpose,
    Segment,
    Stretch,
    Swell,
)
from snakesaver.view.drawing.sketch import OVER, Sketch, clear_surface, opaque_surface
from snakesaver.view.drawing.spine import Spine, oriented
from snakesaver.view.drawing.store import Store
from snakesaver.view.drawing.style import Mood, Style
from snakesaver.view.drawing.tint import Tintable
from snakesaver.view.drawing.walls import Corner

ANGLES_PER_QUARTER = 8
FAINTEST_ALPHA = 4
TIP_GIRTH = 0.3
TIP_ROUNDING = 0.12  # Cells.
FOOD_GROWTHS = 3
BITE_FRAMES = 5
REMAINS_FRAMES = 10
SEGMENTS_PER_COLOUR = 36  # From one of the theme's colours to the next.
LEAD_IN = 0.55  # A route begins this far through the head's cell, where the head always hides it.
SEGMENTS_PER_HEAD_COLOUR = 6  # Tinting a head for every step would cost more, unseen.
SWELL = 0.085  # The girth that each level of a swallow adds.

# Bytes, within which the store holds so many cells' worth of pictures: about all that a game needs.
LEAST_STORED, MOST_STORED, CELLS_STORED = 7_000_000, 18_500_000, 100
ROOM_FOR_TURNED = 10_500_000  # Bytes. What the store leaves of it holds tiles that are turned.

ODD_GROUND, HAZARD_GROUND = 1, 2


class CentredImage(NamedTuple):
    """An image, and its top left corner relative to that of the cell that it is centred on."""

    image: Surface
    left: int
    top: int


class _Head(NamedTuple):
    """A `CentredImage` of a head that has yet to be tinted."""

    picture: Tintable
    left: int
    top: int


class Tiles:
    """Each picture is drawn one way up and stored. Turning and tinting it are quick."""

    def __init__(self, style: Style, cell: int) -> None:
        self.style, self.cell = style, cell
        self.colours = lru_cache(None)(self._snake_colours)
        self.ground = lru_cache(4)(self._draw_ground)
        self.flat = lru_cache(TAPERED_CELLS + 2)(self._draw_flat)  # With the head and the neck.
        cell_bytes = 4 * cell**2
        stored = min(MOST_STORED, max(LEAST_STORED, CELLS_STORED * cell_bytes))
        keeping = Store(stored).keeping
        self.food, self.bite = keeping(self._draw_food), keeping(self._draw_bite)
        self._stencil, self._trail = keeping(self._draw_stencil), keeping(self._draw_trail)
        self._head, self._remains = keeping(self._draw_head), keeping(self._draw_remains)
        self.overlay = keeping(self._draw_overlay, for_good=False)
        self.remains = keeping(self._tint_remains, for_good=False)
        turned = min(512, max(4, (ROOM_FOR_TURNED - stored) // cell_bytes))
        self.stencil = lru_cache(turned)(self._turn_stencil)
        self.trail = lru_cache(max(4, turned // 6))(self._turn_trail)
        self.head = lru_cache(max(4, turned // 8))(self._tint_head)

    def colour(self, segment: Segment) -> Colour:
        colours = self.colours(segment.seat)
        colour = colours[segment.serial % len(colours)]
        return self.style.shone(colour, segment.shine / SHINE_LEVELS) if segment.shine else colour

    def head_colour(self, segment: Segment) -> Colour:
        if segment.shine:
            return self.colour(segment)
        colours = self.colours(segment.seat)
        return colours[(segment.serial - segment.serial % SEGMENTS_PER_HEAD_COLOUR) % len(colours)]

    def wall(self, corner: Corner) -> Surface:
        return self.drawn(partial(self.style.draw_wall, corner=corner))

    def body(self, spine: Spine, pattern: int, colour: Colour) -> Surface:
        return self.drawn(lambda sketch: self.style.draw_body(sketch, spine, colour, pattern))

    def drawn(
        self, draw: Callable[[Sketch], None], span: float = 1, angle: float = 0, scale: float = 1
    ) -> Surface:
        sketch = Sketch(self.cell, span, angle, scale)
        draw(sketch)
        return self.style.finish(sketch)

    def _used_part(self, image: Surface) -> tuple[Rect, int, int]:
        """Return the part of `image` that can be seen, and its top left as in a `CentredImage`."""
        used, overhang = image.get_bounding_rect(FAINTEST_ALPHA), (image.width - self.cell) // 2
        return used, used.x - overhang, used.y - overhang

    def _cropped(self, image: Surface) -> CentredImage:
        used, left, top = self._used_part(image)
        return CentredImage(image.subsurface(used).copy(), left, top)

    def _snake_colours(self, seat: int) -> list[Colour]:
        theme = self.style.theme
        if seat == SOLO_SEAT:
            return ramp(theme.snake, SEGMENTS_PER_COLOUR)
        return [theme.rivals[seat % len(theme.rivals)]]

    def _draw_ground(self, kind: int) -> Surface:
        ground = opaque_surface((self.cell, self.cell))
        ground.fill(self.style.theme.board)
        drawn = self.drawn(partial(self.style.draw_ground, odd=bool(kind & ODD_GROUND)))
        ground.blit(drawn, special_flags=OVER)
        if kind & HAZARD_GROUND:
            ground.blit(self.drawn(self.style.draw_hazard), special_flags=OVER)
        return ground

    def _draw_flat(self, colour: Colour) -> Surface:
        """A fill would bypass the processor's cache, which slows the next blit severalfold."""
        flat = opaque_surface((self.cell, self.cell))
        flat.fill(colour, special_flags=pygame.BLEND_RGB_MAX)
        return flat

    def _turn_stencil(
        self, entry: int, exit: int, from_tip: int, neck: int, swell: Swell, pattern: int, kind: int
    ) -> Surface:
        """Return what to blit over a segment's colour to get its cell, on this `kind` of ground."""
        upright = self._stencil(entry != exit, from_tip, neck, swell, pattern, kind)
        return oriented(upright, entry, exit)

    def _draw_stencil(
        self, turning: bool, from_tip: int, neck: int, swell: Swell, pattern: int, kind: int
    ) -> Surface:
        tip, (behind, ahead) = -from_tip / TAIL_PHASES, swell

        def girth(along: float) -> float:
            levels = behind + (ahead - behind) * math.sin(along * math.pi / 2) ** 2
            return taper(along - tip) * (1 + SWELL * levels)

        spine = Spine(turning, max(0, tip), neck / NECK_PHASES, girth)
        if spine.start >= spine.end:
            bare = clear_surface((self.cell, self.cell))
            return Tintable(bare, bare).stencil(self.ground(kind))
        return Tintable.drawn_by(partial(self.body, spine, pattern)).stencil(self.ground(kind))

    def _turn_trail(
        self, seat: int, purpose: Purpose, entry: int, exit: int, stretch: Stretch
    ) -> Surface:
        way_out = entry if (entry - exit) % 2 == 0 else exit
        return oriented(self._trail(seat, purpose, entry != way_out, stretch), entry, way_out)

    def _draw_trail(self, seat: int, purpose: Purpose, turning: bool, stretch: Stretch) -> Surface:
        style, theme = self.style, self.style.theme
        start = LEAD_IN if stretch is Stretch.FIRST else 0
        spine = Spine(turning, start, 0.5 if stretch is Stretch.LAST else 1)
        if purpose is Purpose.TRACK:
            return self.drawn(partial(style.draw_track, spine=spine))
        colour = theme.stalling if purpose is Purpose.STALL else theme.path
        draw = style.draw_waymark if stretch is Stretch.OVER_BODY else style.draw_route
        colour = colour if seat == SOLO_SEAT else self.colours(seat)[0]
        return self.drawn(partial(draw, spine=spine, colour=colour))

    def _draw_overlay(self, draw: Callable[["Tiles"], Surface]) -> Surface:
        return draw(self)

    def _tint_head(self, colour: Colour, angle: int, mood: Mood) -> CentredImage:
        """Return a head that faces `angle` steps clockwise from the right."""
        half = 2 * ANGLES_PER_QUARTER
        upwards, angle = angle > half, min(angle, 2 * half - angle)
        leftwards, angle = angle > ANGLES_PER_QUARTER, min(angle, half - angle)
        is_steep, angle = 2 * angle > ANGLES_PER_QUARTER, min(angle, ANGLES_PER_QUARTER - angle)
        head, left, top = self._head(angle, mood)
        image, flip_x = head.tinted(colour), leftwards
        if is_steep:  # A quarter turn and a flip mirror it in the diagonal.
            image, flip_x, left, top = pygame.transform.rotate(image, -90), not leftwards, top, left
        if flip_x or upwards:
            image = pygame.transform.flip(image, flip_x, upwards)
        left = self.cell - left - image.width if leftwards else left
        return CentredImage(image, left, self.cell - top - image.height if upwards else top)

    def _draw_head(self, angle: int, mood: Mood) -> _Head:
        style, radians = self.style, angle * math.pi / 2 / ANGLES_PER_QUARTER

        def draw(colour: Colour) -> Surface:
            draw_head = partial(style.draw_head, colour=colour, mood=mood)
            return self.drawn(draw_head, style.head_span, radians)

        picture = Tintable.drawn_by(draw)
        used, left, top = self._used_part(picture.base)
        return _Head(Tintable(*(image.subsurface(used).copy() for image in picture)), left, top)

    def _draw_food(self, kind: int, pulse: int, growth: int) -> CentredImage:
        style = self.style
        draw = partial(style.draw_food, kind=kind, pulse=pulse / max(1, style.food_pulses - 1))
        return self._cropped(self.drawn(draw, style.food_span, scale=growth / FOOD_GROWTHS))

    def _draw_bite(self, frame: int) -> CentredImage:
        draw = partial(self.style.draw_bite, age=frame / BITE_FRAMES)
        return self._cropped(self.drawn(draw, self.style.bite_span))

    def _tint_remains(self, colour: Colour, frame: int) -> CentredImage:
        return CentredImage(self._remains(frame).tinted(colour), 0, 0)

    def _draw_remains(self, frame: int) -> Tintable:
        draw = partial(self.style.draw_remains, age=frame / REMAINS_FRAMES)
        return Tintable.drawn_by(lambda colour: self.drawn(partial(draw, colour=colour)))


def taper(from_tip: float) -> float:
    """Return the girth this many cells from the tail's tip."""
    grown = math.sin(min(1, from_tip * TAIL_PHASES / NO_TAPER) * math.pi / 2)
    return (TIP_GIRTH + (1 - TIP_GIRTH) * grown) * rounded_end(from_tip / TIP_ROUNDING)


def rounded_end(depth: float) -> float:
    """Return the girth in a round end, at a `depth` from 0 at its tip to 1."""
    return math.sqrt(1 - (1 - min(1, max(0, depth))) ** 2)
