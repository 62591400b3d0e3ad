"""A lifelike python on dark flagstones."""

import math
from functools import cache, lru_cache
from itertools import product
from random import Random

from pygame import Surface

from snakesaver.colours import BLACK, WHITE, Colour, mix
from snakesaver.view.drawing.markings import MARKINGS, SOLO_PATTERN
from snakesaver.view.drawing.sketch import (
    OVER,
    Point,
    Sketch,
    blurred,
    clear_surface,
    ellipse,
    graded,
    polar,
)
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.style import Mood, Style
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.thinking.pen import Pen

RADIUS = 0.35
SCALES_ALONG, SCALES_ACROSS = 8, 7  # In one cell.
SADDLE_CORNERS = 32
SMALLEST_WITH_SCALES = 24  # Pixels in a cell.
UMBER: Colour = (52, 28, 12)
RUSSET: Colour = (92, 38, 12)
CREAM: Colour = (250, 238, 196)
TONGUE: Colour = (206, 44, 66)
GAPE: Colour = (214, 120, 128)
IRIS: Colour = (240, 190, 60)
# Half of the head's outline, from the neck to the snout.
SKULL = (
    *(
        (-0.5, 0.1),
        (-0.43, 0.28),
        (-0.3, 0.38),
        (-0.16, 0.445),
        (-0.02, 0.46),
        (0.12, 0.43),
        (0.28, 0.35),
    ),
    *((0.44, 0.27), (0.58, 0.21), (0.67, 0.15), (0.71, 0.07)),
)


class PythonPen(Pen):
    """Ripples in the sand, and a ghost that is a shed skin."""

    ghost_radius = RADIUS
    ghost_skin = 0.42

    def draw_wave(self, sketch: Sketch, colour: Colour, height: float) -> None:
        line = sketch.at_least(0.022, 0.8)
        for radius, alpha in ((0.42 + 0.04 * height, 0.28), (0.32 + 0.05 * height, 0.55)):
            sketch.disc(colour, (0, 0), radius, alpha + 0.45 * height)
            sketch.disc(colour, (0, 0), radius - line, alpha * (0.3 + 0.7 * height))


class Python(Style):
    pen = PythonPen
    sniffs = True
    head_span = 2.1
    food_span = 1.4
    food_kinds = 2
    food_pulses = 2

    def draw_ground(self, sketch: Sketch, odd: bool) -> None:
        """Draw a flagstone."""
        board, sand = self.theme.board, self.theme.dots
        sketch.fill(board)
        corners = [(-0.36, -0.36), (0.36, -0.36), (0.36, 0.36), (-0.36, 0.36)]
        sketch.stroke(mix(board, sand, 0.5), [*corners, corners[0]], 0.22)
        sketch.polygon(mix(board, sand, 0.5), corners)

    def draw_wall(self, sketch: Sketch, corner: Corner) -> None:
        """Draw a bevelled ledge of stone."""
        stone, board = self.theme.wall, self.theme.board
        corner.fill(sketch, board, 0)
        for inset, light in ((0.06, 0.35), (0.09, 0.7), (0.12, 1), (0.16, 0.8), (0.2, 0.62)):
            corner.fill(sketch, mix(board, stone, light), inset)
        if not corner.is_island:
            corner.fill(sketch, mix(board, stone, 0.3), 0.23)
            corner.fill(sketch, stone, 0.26, 0)
            return
        for turn in range(4):  # The joints between its blocks.
            if corner.quadrants[turn] and corner.quadrants[turn - 1]:
                near = 0 if all(corner.quadrants) else 0.22
                joint = polar(turn * math.pi / 2, near), polar(turn * math.pi / 2, 0.6)
                sketch.stroke(mix(board, stone, 0.45), joint, sketch.at_least(0.035, 1))

    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        for share in sketch.shades(0.06):
            sketch.polygon(BLACK, spine.band(RADIUS + 0.12 * share), 0.5 - 0.42 * share)
        sketch.polygon(colour, spine.band(RADIUS))
        dark = mix(colour, RUSSET, 0.8)
        if pattern == SOLO_PATTERN:
            for grow, paint in (
                (0.05, mix(colour, CREAM, 0.55)),
                (0.025, mix(dark, BLACK, 0.7)),
                (0, dark),
            ):
                for blotch in (_saddle(grow), *_flank_blotches(grow)):
                    sketch.polygon(paint, spine.patch(blotch))
            sketch.polygon(mix(colour, RUSSET, 0.4), spine.patch(_saddle(-0.1)))
        for outline in MARKINGS[pattern]:
            sketch.polygon(dark, spine.patch(outline))
        with sketch.layer():
            for share in sketch.shades(0.5 * RADIUS):
                shade, shine = 0.5 * share**5, 0.16 * max(0, 1 - share / 0.45)
                light = WHITE if shine > shade else BLACK
                sketch.polygon(light, spine.band(RADIUS * share), max(shine, shade))
            if sketch.cell >= SMALLEST_WITH_SCALES:
                for line in _gaps_between_scales(spine):
                    sketch.hairline(BLACK, line, 0.26)

    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        if mood is not Mood.DEAD:  # A pool of light, so that it shows among the coils.
            sketch.glow(
                mix(colour, CREAM, 0.45), (0.12, 0), min(0.95, sketch.at_least(0.74, 36)), 2.2
            )
        sketch.polygon(mix(UMBER, BLACK, 0.6), _skull(1.07)[2:-2])
        if mood in (Mood.SNIFFING, Mood.PLEASED, Mood.DEAD):
            for side in (-1, 1):
                fork = [(0.6, 0), (0.86, 0), (0.94, 0.035 * side), (1.02, 0.09 * side)]
                sketch.stroke(TONGUE, fork, sketch.at_least(0.04, 0.8))
        if mood is Mood.BITING:  # The lower jaw drops and spreads.
            sketch.polygon(mix(colour, CREAM, 0.6), ellipse((0.5, 0), 0.46, 0.37))
            sketch.polygon(GAPE, ellipse((0.5, 0), 0.41, 0.32))
            sketch.polygon(mix(GAPE, UMBER, 0.7), ellipse((0.5, 0), 0.3, 0.2))
        length = 0.8 if mood is Mood.BITING else 1
        pale = colour if mood is Mood.DEAD else mix(colour, CREAM, 0.62)
        for share in sketch.shades(sketch.at_least(0.2, 10)):
            outline = [(x * length if x > 0 else x, y * share) for x, y in _skull(1)]
            sketch.polygon(mix(pale, UMBER, 0.5 * share**4), outline)
        dark = mix(colour, UMBER, 0.78)
        arrow = [(0.42 * length, 0), (0.12, 0.1), (-0.16, 0.2), (-0.36, 0.17), (-0.3, 0)]
        sketch.polygon(dark, arrow + [(x, -y) for x, y in reversed(arrow)])
        sketch.stroke(pale, [(-0.3, 0), (0.12, 0)], 0.05)
        if sketch.cell >= SMALLEST_WITH_SCALES:
            with sketch.layer():
                _draw_head_scales(sketch, length)
        for side in (-1, 1):
            eye = 0.27 * length, 0.29 * side
            sketch.stroke(dark, [(0.56 * length, 0.17 * side), eye, (-0.1, 0.39 * side)], 0.07)
            sketch.disc(BLACK, (0.62 * length, 0.08 * side), 0.022)
            sketch.polygon(BLACK, ellipse(eye, 0.105, 0.08, -0.4 * side))
            if mood is not Mood.DEAD:
                sketch.polygon(IRIS, ellipse(eye, 0.085, 0.062, -0.4 * side))
                sketch.polygon(BLACK, ellipse(eye, 0.022, 0.06, -0.4 * side))

    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        shell = self.theme.food
        sketch.glow(shell, (0, 0), 0.68, 0.4)
        if kind == 0:  # A mouse, whose tail twitches.
            fur, sway = mix(shell, UMBER, 0.08), 0.1 - 0.18 * pulse
            tail = [(-0.32 - n / 28, sway * math.sin(n / 2)) for n in range(9)]
            sketch.stroke(GAPE, tail, 0.045)
            sketch.polygon(fur, ellipse((-0.06, 0), 0.33, 0.25))
            sketch.stroke(fur, [(0.15, 0), (0.28, 0)], 0.33)
            sketch.polygon(fur, [(0.34, -0.153), (0.56, 0), (0.34, 0.153)])
            sketch.disc(GAPE, (0.55, 0), 0.04)
            for side in (-1, 1):
                sketch.disc(mix(fur, UMBER, 0.2), (0.19, 0.21 * side), 0.12)
                sketch.disc(GAPE, (0.2, 0.21 * side), 0.08)
                sketch.disc(BLACK, (0.38, 0.07 * side), 0.028)
            return
        for share in sketch.shades(sketch.at_least(0.33, 16)):  # An egg.
            depth = 1 - share
            outline = ellipse((-0.08 * depth, -0.1 * depth), 0.28 * share, 0.36 * share, 0.3)
            sketch.polygon(mix(shell, UMBER, 0.4 * (1 - depth) ** 3), outline)
        rng = Random(1)
        for _ in range(14):
            speckle = polar(rng.uniform(0, math.tau), 0.22 * math.sqrt(rng.random()))
            sketch.disc(mix(shell, UMBER, 0.55), speckle, rng.uniform(0.01, 0.025))

    def draw_route(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw a scent: a line of specks."""
        for along in (1 / 6, 3 / 6, 5 / 6):
            if spine.covers(along):
                sketch.disc(colour, spine.point(along), sketch.at_least(0.04, 0.8), 0.65)

    def draw_waymark(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw one speck, in the dark of a saddle."""
        sketch.glow(BLACK, spine.point(0.5), 0.22, 1.2)
        sketch.disc(colour, spine.point(0.5), sketch.at_least(0.06, 0.9))

    def draw_bite(self, sketch: Sketch, age: float) -> None:
        """Draw a puff of sand."""
        rng = Random(2)
        for _ in range(46):
            grain = polar(rng.uniform(0, math.tau), rng.uniform(0.45, 0.62) + 0.33 * age**0.6)
            sketch.disc(self.theme.path, grain, rng.uniform(0.012, 0.035), 0.8 * (1 - age))

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        """Draw a cloud of sand that spreads and thins."""
        rng = Random(3)
        for _ in range(260):
            grain = polar(rng.uniform(0, math.tau), (0.38 + 0.09 * age) * math.sqrt(rng.random()))
            paint, size = mix(colour, UMBER, rng.choice((0, 0, 0.6))), rng.uniform(0.012, 0.03)
            if rng.random() ** 1.5 > age:
                sketch.disc(paint, grain, sketch.at_least(size, 0.5))

    def dress_headline(self, letters: Surface, size: float) -> Surface:
        """Make them stand out of the stone."""
        picture = clear_surface(letters.size)
        picture.blit(blurred(graded(letters, [BLACK]), 0.05 * size), (0.03 * size,) * 2, None, OVER)
        face = mix(self.theme.snake[0], self.theme.text, 0.5)
        picture.blit(graded(letters, [face]), special_flags=OVER)
        return picture


@cache
def _saddle(grow: float) -> list[Point]:
    """Return a lopsided blotch for the middle of the back, as (along, aside)."""
    outline = []
    for step in range(SADDLE_CORNERS):
        angle = step * math.tau / SADDLE_CORNERS
        lumps = 1 + 0.1 * math.sin(3 * angle) - 0.08 * math.cos(4 * angle)
        along, aside = (
            (0.29 * lumps + grow) * math.cos(angle),
            (0.17 * lumps + grow) * math.sin(angle),
        )
        outline.append((0.5 + along, aside))
    return outline


@cache
def _flank_blotches(grow: float) -> list[list[Point]]:
    """Return the blotches on the flanks, each of which is half in this cell."""
    outlines = []
    for along, side in product((0, 1), (-1, 1)):
        whole = ellipse((along, side * 0.31), 0.13 + grow, 0.11 + grow)[::2]
        outlines.append([(x, max(-RADIUS, min(RADIUS, y))) for x, y in whole if -0.001 < x < 1.001])
    return outlines


@lru_cache(1)  # Each tile is drawn twice.
def _gaps_between_scales(spine: Spine) -> list[list[Point]]:
    """Return two sets of slanting lines."""
    lines = []
    for row in range(-SCALES_ACROSS // 2, SCALES_ALONG + SCALES_ACROSS // 2 + 1):
        for slant in (-1, 1):
            line = []
            for step in range(-SCALES_ACROSS, SCALES_ACROSS + 1):
                along = (row + slant * step / 2) / SCALES_ALONG
                if spine.covers(along):  # The rows crowd together as the flanks curve away.
                    aside = RADIUS * math.sin(step / SCALES_ACROSS * 1.3)
                    line.append((along, aside))
            lines.append(spine.patch(line))
    return lines


def _draw_head_scales(sketch: Sketch, length: float) -> None:
    """Draw the rounded back edge of each scale, in rows that follow the skull's outline."""
    for row, (x, half_width) in enumerate(SKULL[1:-1]):
        count = 6 + row % 2
        for column in range(count):
            centre = x * length if x > 0 else x, half_width * 0.26 * (column - (count - 1) / 2)
            rim = ellipse(centre, 0.075, 0.13 * half_width)[7:26]
            sketch.hairline(BLACK, rim[::3], 0.3)


def _skull(size: float) -> list[Point]:
    half = [(x * size, y * size) for x, y in SKULL]
    return half + [(x, -y) for x, y in reversed(half)]


STYLE = Python
