"""A flat, friendly snake on a chequered lawn, with fruit and hedges."""

import math
from collections.abc import Sequence
from itertools import pairwise, product

from pygame import Surface

from snakesaver.colours import BLACK, WHITE, Colour, mix
from snakesaver.grid.thoughts import Tone
from snakesaver.view.drawing.markings import MARKINGS, SOLO_PATTERN
from snakesaver.view.drawing.sketch import (
    OVER,
    Point,
    Sketch,
    clear_surface,
    ellipse,
    graded,
    polar,
)
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.style import Mood, Style, arrowhead
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.thinking.pen import Pen, lane

RADIUS = 0.32
INK: Colour = (38, 32, 64)
LEAF: Colour = (38, 128, 58)
STALK: Colour = (104, 66, 36)
MOUTH: Colour = (128, 26, 56)
CHEEK: Colour = (255, 150, 176)
ORANGE: Colour = (255, 146, 24)
POLLEN: Colour = (255, 206, 48)


class GardenPen(Pen):
    """Stepping stones, chalk lines and a ghost like a white sheet."""

    number_size = 0.3
    ghost_skin = 0.5
    veil_strength = 0.8

    def colour(self, tone: Tone) -> Colour:
        theme = self.theme
        return {Tone.DOUBTED: theme.stalling, Tone.REFUSED: theme.food}.get(tone, theme.path)

    def wave_colours(self, colour: Colour) -> tuple[Colour, Colour]:
        return mix(colour, WHITE, 0.82), mix(colour, INK, 0.5)

    def label_colours(self, colour: Colour) -> tuple[Colour, Colour, Colour]:
        return mix(colour, INK, 0.55), mix(colour, WHITE, 0.75), INK

    def draw_wave(self, sketch: Sketch, colour: Colour, height: float) -> None:
        radius = 0.33 + 0.11 * height
        sketch.disc(BLACK, (0, 0.035), radius, 0.13)
        sketch.disc(colour, (0, 0), radius, 0.68 + 0.32 * height)

    def draw_arrows(self, sketch: Sketch, colour: Colour, directions: Sequence[int]) -> None:
        super().draw_arrows(sketch, mix(self.theme.wall, self.theme.text, 0.3), directions)

    def draw_line(
        self, sketch: Sketch, spine: Spine, colour: Colour, tone: Tone, aside: float
    ) -> None:
        radius = sketch.at_least(0.08 if tone is Tone.CHOSEN else 0.055, 0.7)
        for paint, grown in ((mix(self.theme.wall, INK, 0.3), 0.028), (colour, 0)):
            sketch.polygon(paint, lane(spine, aside, radius + grown))
            if spine.end < 1:
                sketch.disc(paint, spine.point(spine.end, aside), 1.5 * radius + grown)

    def draw_cross(self, sketch: Sketch, colour: Colour) -> None:
        """Draw a cross on a treasure map."""
        for paint, width in ((WHITE, 0.2), (colour, sketch.at_least(0.12, 1))):
            for slant in (-0.18, 0.18):
                sketch.stroke(paint, [(-0.18, -slant), (0.18, slant)], width)

    def draw_territory(self, sketch: Sketch, colour: Colour, height: float, seat: int) -> None:
        self.draw_wave(sketch, mix(colour, WHITE, 0.5), height)


class Garden(Style):
    pen = GardenPen
    chequered = True
    sniffs = True
    food_kinds = 4
    head_span = 1.7
    food_span = 1.2

    def draw_ground(self, sketch: Sketch, odd: bool) -> None:
        sketch.fill(self.theme.dots if odd else self.theme.board)

    def draw_hazard(self, sketch: Sketch) -> None:
        """Draw dug earth."""
        earth = self.theme.hazard
        sketch.fill(earth, 0.5)
        for x, y in product((-0.25, 0.25), repeat=2):
            sketch.disc(earth, (x, y), 0.09, 0.66)

    def draw_wall(self, sketch: Sketch, corner: Corner) -> None:
        """Draw a hedge, whose edges are rows of round bushes."""
        hedge = self.theme.wall
        top = mix(hedge, self.theme.board, 0.22)
        corner.fill(sketch, self.theme.board, 0)
        corner.fill(sketch, self.theme.margin, 0.14)
        if corner.is_island:
            corner.fill(sketch, hedge, 0.14)
        for colour, radius in ((mix(hedge, BLACK, 0.15), 0.145), (hedge, 0.12)):
            for edge in corner.edges(0.15):
                for point in _spaced(edge, 0.2):
                    sketch.disc(colour, point, radius)
        if corner.is_island:
            corner.fill(sketch, hedge, 0.17)
            corner.fill(sketch, top, 0.3)

    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        sketch.polygon(mix(self.theme.wall, BLACK, 0.3), spine.band(RADIUS + 0.05), 0.25)
        sketch.polygon(mix(colour, INK, 0.25), spine.band(RADIUS))
        sketch.polygon(colour, spine.band(RADIUS - 0.04))
        for outline in MARKINGS[pattern]:
            narrowed = [(along, 0.85 * aside) for along, aside in outline]
            sketch.polygon(mix(colour, WHITE, 0.6), spine.patch(narrowed))
        for along in (0, 1):  # The middle of the cell is left clear for a waymark.
            if pattern == SOLO_PATTERN and spine.covers(along):
                sketch.disc(mix(colour, WHITE, 0.3), spine.point(along), 0.12 * spine.girth(along))

    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        rim = mix(colour, INK, 0.25)
        if mood is not Mood.DEAD:  # Outlined like a sticker, so that it shows among the coils.
            sketch.polygon(WHITE, ellipse((0.08, 0), 0.55, 0.5))
            for side in (-1, 1):
                sketch.disc(WHITE, (-0.06, 0.29 * side), 0.31)
            sketch.erase([(0, -RADIUS), (0, RADIUS), (-0.6, RADIUS), (-0.6, -RADIUS)])
        if mood in (Mood.SNIFFING, Mood.DEAD):
            for side in (-1, 1):
                sketch.stroke(self.theme.food, [(0.45, 0), (0.68, 0), (0.78, 0.07 * side)], 0.055)
        for paint, grow in ((rim, 0.04), (colour, 0)):
            sketch.polygon(paint, ellipse((0.08, 0), 0.46 + grow, 0.41 + grow))
            for side in (-1, 1):
                sketch.disc(paint, (-0.06, 0.29 * side), 0.22 + grow)
        if mood is Mood.BITING:
            sketch.polygon(MOUTH, ellipse((0.36, 0), 0.19, 0.27))
            sketch.polygon(CHEEK, ellipse((0.42, 0), 0.11, 0.14))
        else:
            sketch.polygon(mix(colour, WHITE, 0.35), ellipse((0.33, 0), 0.19, 0.26))
            for side in (-1, 1):
                sketch.disc(mix(colour, INK, 0.6), (0.39, 0.1 * side), 0.035)
        for side in (-1, 1):
            x, y = -0.06, 0.28 * side
            sketch.disc(WHITE, (x, y), 0.175)
            if mood is Mood.DEAD:
                for slant in (-0.07, 0.07):
                    sketch.stroke(INK, [(x - 0.07, y - slant), (x + 0.07, y + slant)], 0.045)
            elif mood is Mood.PLEASED:
                sketch.stroke(INK, ellipse((x + 0.04, y), 0.08, 0.09)[8:25], 0.05)
            else:
                sketch.disc(INK, (x + 0.05, y - 0.015 * side), 0.1)
                sketch.disc(WHITE, (x + 0.08, y - 0.04), 0.03)

    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        sketch.polygon(mix(self.theme.wall, BLACK, 0.3), ellipse((0, 0.37), 0.28, 0.08), 0.28)
        y, red = 0.04 - 0.05 * pulse, self.theme.food
        if kind == 1:  # Cherries.
            for x, drop in ((-0.19, 0.12), (0.19, 0.15)):
                sketch.stroke(LEAF, [(x, y + drop), (0.6 * x, y - 0.2), (0.06, y - 0.4)], 0.045)
                _fruit(sketch, mix(red, MOUTH, 0.35), (x, y + drop), 0.2)
        elif kind == 2:  # An orange.
            _fruit(sketch, ORANGE, (0, y), 0.34)
        elif kind == 3:  # A strawberry.
            sketch.stroke(
                red, [(-0.12, y - 0.08), (0.12, y - 0.08), (0, y + 0.15), (-0.12, y - 0.08)], 0.4
            )
            for x, down in (
                (-0.17, -0.06),
                (0, -0.04),
                (0.17, -0.06),
                (-0.09, 0.1),
                (0.09, 0.1),
                (0, 0.23),
            ):
                sketch.disc(POLLEN, (x, y + down), 0.026)
            sketch.polygon(LEAF, ellipse((-0.11, y - 0.29), 0.16, 0.075, 0.3))
        else:  # An apple.
            sketch.stroke(STALK, [(0, y - 0.2), (-0.03, y - 0.42)], 0.06)
            sketch.polygon(red, ellipse((0.1, y), 0.26, 0.31, 0.2))
            _fruit(sketch, red, (-0.07, y), 0.3)
        sketch.polygon(LEAF, ellipse((0.16, y - 0.35), 0.15, 0.075, -0.4))

    def draw_route(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw dashes, like a path on a treasure map."""
        for start in (0.15, 0.65):
            if spine.covers(start) and spine.end == 1:
                dash = [spine.point(start + 0.05 * step) for step in range(5)]
                sketch.stroke(self.theme.wall, dash, 0.12, 0.25)
                sketch.stroke(colour, dash, sketch.at_least(0.08, 1))

    def draw_waymark(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        sketch.stroke(WHITE, arrowhead(spine, 0.09), sketch.at_least(0.06, 1), 0.85)

    def draw_track(self, sketch: Sketch, spine: Spine) -> None:
        sketch.polygon(self.theme.wall, spine.band(0.05), 0.12)

    def draw_bite(self, sketch: Sketch, age: float) -> None:
        """Draw crumbs and juice."""
        for crumb in range(9):
            place = polar(crumb * math.tau / 9, (0.5 + 0.36 * age**0.6) * (1 - crumb % 2 / 6))
            sketch.disc((self.theme.food, WHITE, POLLEN)[crumb % 3], place, 0.1 * (1 - 0.8 * age))

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        """Draw a flower that opens and shrinks away."""
        size = min(1, 0.6 + 2 * age, 3.2 * (1 - age))
        for petal in range(5):
            place = polar(petal * math.tau / 5 + age, 0.25 * size)
            sketch.disc(mix(colour, WHITE, min(0.85, 3 * age)), place, 0.18 * size)
        sketch.disc(POLLEN, (0, 0), 0.14 * size)

    def dress_headline(self, letters: Surface, size: float) -> Surface:
        """Make them white, with a shadow, so that they show on a hedge and on the lawn."""
        shadow, picture = (
            graded(letters, [mix(self.theme.wall, BLACK, 0.45)]),
            clear_surface(letters.size),
        )
        for step in range(16):
            picture.blit(
                shadow, polar(step * math.tau / 16, 0.045 * size, (0, 0.02 * size)), None, OVER
            )
        picture.blit(letters, special_flags=OVER)
        return picture


def _fruit(sketch: Sketch, colour: Colour, centre: Point, radius: float) -> None:
    sketch.disc(colour, centre, radius)
    shine = ellipse(polar(3.8, 0.52 * radius, centre), 0.16 * radius, 0.27 * radius, 0.7)
    sketch.polygon(mix(colour, WHITE, 0.6), shine)


def _spaced(line: list[Point], gap: float) -> list[Point]:
    """Return points about `gap` apart along `line`, including both of its ends."""
    lengths = [math.dist(*pair) for pair in pairwise(line)]
    steps = round(sum(lengths) / gap)
    points, wanted = [line[-1]], 0.0
    for (start, end), length in zip(pairwise(line), lengths, strict=True):
        while wanted < length:
            share = wanted / length
            points.append(
                (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
            )
            wanted += sum(lengths) / steps
        wanted -= length
    return points


STYLE = Garden
