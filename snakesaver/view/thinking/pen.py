"""How thinking is drawn in a cell. A style may name a subclass of `Pen` as its `pen`."""

import math
from collections.abc import Sequence

from snakesaver.colours import Colour, contrast, legible, mix
from snakesaver.grid.board import VECTORS
from snakesaver.grid.thoughts import Tone
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.sketch import Point, Sketch, polar
from snakesaver.view.drawing.spine import Spine

LEAST_CONTRAST, TEXT_CONTRAST = 3, 4.5


class Pen:
    """Lengths are in cells."""

    number_size = 0.26
    ghost_radius = 0.33
    ghost_skin = 0.18  # How strongly the style's own body shows inside a ghost.
    ghost_head = 0.85
    veil_strength = 0.84  # Of the floor, over a part of the snake that would have moved on.
    lane_width = 0.22  # Between lines that run side by side.

    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def colour(self, tone: Tone) -> Colour:
        theme = self.theme
        colour = {
            Tone.PLAIN: theme.path,
            Tone.CHOSEN: mix(theme.text, theme.snake[0], 0.3),
            Tone.DOUBTED: theme.stalling,
            Tone.REFUSED: theme.hazard,
        }[tone]
        return legible(colour, theme.board, LEAST_CONTRAST)

    def wave_colours(self, colour: Colour) -> tuple[Colour, Colour]:
        """Return the colours of a wave's cell and of its number, given one of the snake's."""
        return colour, legible(mix(colour, self.theme.text, 0.2), self.theme.board, TEXT_CONTRAST)

    def label_colours(self, colour: Colour) -> tuple[Colour, Colour, Colour]:
        """Return the colours of a label's rim, its ground and its words."""
        ground = self.theme.margin
        return (
            colour,
            ground,
            colour if contrast(colour, ground) > TEXT_CONTRAST else self.theme.text,
        )

    def draw_wave(self, sketch: Sketch, colour: Colour, height: float) -> None:
        """Draw a cell that a wave has reached, in shades of `colour` alone.

        The `height` is 1 at the wave's crest, and 0 long after.
        """
        half = 0.41 + 0.03 * height
        sketch.polygon(colour, rounded_square(half, 0.17), 0.42 + 0.5 * height)
        inside = half - sketch.at_least(0.02, 1)
        sketch.polygon(colour, rounded_square(inside, 0.15), 0.17 + 0.43 * height)

    def draw_territory(self, sketch: Sketch, colour: Colour, height: float, seat: int) -> None:
        self.draw_wave(sketch, colour, 0.15 + 0.85 * height)

    def draw_arrows(self, sketch: Sketch, colour: Colour, directions: Sequence[int]) -> None:
        """Draw the one or two ways out of a cell."""
        width = sketch.at_least(0.04, 1)
        for direction in directions:
            sketch.stroke(colour, facing(direction, [(-0.5, 0), (0.5, 0)]), 0.6 * width, 0.16)
        for direction in directions:
            barbs = [(0.37, -0.1), (0.47, 0), (0.37, 0.1)]
            sketch.stroke(colour, facing(direction, barbs), width, 0.6)

    def draw_ghost(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw one cell of a snake that is only imagined."""
        radius = self.ghost_radius
        sketch.polygon(colour, spine.band(radius), 0.9)
        for depth, alpha in ((0, 0.3), (0.025, 0.18), (0.05, 0.1), (0.08, 0.05)):
            sketch.polygon(colour, spine.band(radius - sketch.at_least(0.028, 1) - depth), alpha)

    def draw_line(
        self, sketch: Sketch, spine: Spine, colour: Colour, tone: Tone, aside: float
    ) -> None:
        """Draw one cell of a line, `aside` cells to the right of the spine."""
        radius = sketch.at_least(0.07 if tone is Tone.CHOSEN else 0.048, 0.7)
        for paint, grown, alpha in ((self.theme.board, 0.035, 0.7), (colour, 0, 1)):
            sketch.polygon(paint, lane(spine, aside, radius + grown), alpha)
        if spine.end < 1:
            sketch.disc(colour, spine.point(spine.end, aside), 1.6 * radius)

    def draw_cross(self, sketch: Sketch, colour: Colour) -> None:
        sketch.polygon(colour, rounded_square(0.42, 0.17), 0.2)
        for slant in (-0.16, 0.16):
            sketch.stroke(colour, [(-0.16, -slant), (0.16, slant)], sketch.at_least(0.085, 1))


def rounded_square(half: float, radius: float) -> list[Point]:
    corners = [polar((side + 0.5) * math.pi / 2, (half - radius) * 2**0.5) for side in range(4)]
    return [
        polar((side + step / 6) * math.pi / 2, radius, corner)
        for side, corner in enumerate(corners)
        for step in range(7)
    ]


def lane(spine: Spine, aside: float, radius: float) -> list[Point]:
    """Return the outline of a band that runs `aside` cells to the right of `spine`."""
    places = [spine.start + (spine.end - spine.start) * step / 12 for step in range(13)]
    right = [(along, aside + radius) for along in places]
    return spine.patch(right + [(along, aside - radius) for along in reversed(places)])


def facing(direction: int, points: list[Point]) -> list[Point]:
    """Turn points that face right to face `direction`."""
    cos, sin = VECTORS[direction]
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]
