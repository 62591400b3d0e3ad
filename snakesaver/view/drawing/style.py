"""What a drawing style is. Each style is one file in `view/styles`."""

import math
from abc import ABC, abstractmethod
from enum import IntEnum, auto
from itertools import product
from typing import NamedTuple

from pygame import Surface

from snakesaver.colours import WHITE, Colour, legible, mix
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.sketch import Point, Sketch, graded
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.thinking.pen import Pen


class Mood(IntEnum):
    CALM = auto()
    SNIFFING = auto()  # For a moment every few seconds, if the style `sniffs`.
    BITING = auto()
    PLEASED = auto()
    DEAD = auto()


class Spot(NamedTuple):
    """Where one segment lies as a game ends. Each field runs from 0 to 1."""

    along: float  # From the head to the tail.
    x: float
    y: float
    chance: float  # Random, and fixed for the segment.


class Style(ABC):
    """Draws each part of a board on a `Sketch`. The pictures are cached, so they may be slow.

    A method that is given a snake's `colour` may only `mix` it with other colours: see `tint`.
    """

    pen: type[Pen] = Pen  # It draws the snake's thinking.
    glides = True  # Otherwise snakes jump from cell to cell, and leave afterimages.
    chequered = False
    sniffs = False
    unwinds = False  # A winner is drawn in by its tail, where others dissolve.
    pixel_text = False
    food_kinds = 1
    food_pulses = 4  # Pictures, played forwards and backwards.
    animation_rate = 25  # Pictures a second, for all but the snakes' own movement.
    head_span = 1.6  # The sides of the sketches, in cells.
    food_span = 1.6
    bite_span = 2.0

    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    @abstractmethod
    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        """Draw one cell of a snake, keeping within the cell. A rival has `MARKINGS[pattern]`."""

    @abstractmethod
    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        """Draw a head that faces right, and may be mirrored. The neck ends 0.13 from the middle."""

    @abstractmethod
    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        """Draw food, whose `pulse` swings between 0 and 1."""

    def cell_size(self, room: int) -> int:
        """Return a cell's side in pixels, given the most that will fit."""
        return room

    def finish(self, sketch: Sketch) -> Surface:
        return sketch.scaled_down()

    def draw_ground(self, sketch: Sketch, odd: bool) -> None:
        """Fill one cell of floor. Every other cell is `odd` if the style is `chequered`.

        It must look the same turned or mirrored, as must a hazard, since a snake's tiles are.
        """
        sketch.fill(self.theme.board)
        sketch.disc(self.theme.dots, (0, 0), min(0.1, sketch.at_least(0.035, 1.1)))

    def draw_hazard(self, sketch: Sketch) -> None:
        """Draw what lies over the floor in a cell that hurts."""
        sketch.fill(self.theme.hazard, 0.1)
        for stripe, slant in product(range(-2, 3), (-1, 1)):
            ends = (stripe / 2 - 1, slant), (stripe / 2 + 1, -slant)
            sketch.stroke(self.theme.hazard, ends, 0.04, 0.26)

    def draw_wall(self, sketch: Sketch, corner: Corner) -> None:
        """Draw a wall. Unless it is an island, it must be clear again by `walls.FRAME`."""
        corner.fill(sketch, self.theme.board, 0)
        corner.fill(sketch, mix(self.theme.wall, self.theme.text, 0.12), 0.1)
        inside = 0.1 + sketch.at_least(0.045, 1)
        if corner.is_island:
            corner.fill(sketch, mix(self.theme.board, self.theme.wall, 0.35), inside)
        else:
            corner.fill(sketch, self.theme.wall, inside, 0)

    def draw_route(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw one cell of a route across the floor. The spine may begin or end within it."""
        radius = sketch.at_least(0.02, 0.45)
        sketch.polygon(colour, spine.band(radius), 0.5)
        if spine.end < 1:
            sketch.disc(colour, (0, 0), 2 * radius, 0.5)

    def draw_waymark(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw the one small mark by which a route shows on a cell of body."""
        ink = self.theme.board if self.theme.is_dark else WHITE
        sketch.stroke(ink, arrowhead(spine, 0.1), sketch.at_least(0.055, 1), 0.6)

    def draw_track(self, sketch: Sketch, spine: Spine) -> None:
        """Draw one cell of the faint loop that `cycle` follows."""
        sketch.polygon(self.theme.path, spine.band(sketch.at_least(0.02, 0.45)), 0.1)

    def draw_bite(self, sketch: Sketch, age: float) -> None:
        """Draw what shows where food has just been eaten. `age` runs from 0 to 1."""
        glow = mix(self.theme.food, WHITE, 0.3)
        sketch.glow(glow, (0, 0), 0.5 + 0.14 * age, 1.3 * (1 - age))

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        """Draw what is left in a cell whose segment has dissolved. `age` runs from 0 to 1."""
        sketch.disc(colour, (0, 0), 0.33 * (1 - age**2), 1 - 0.6 * age)

    def headline_zoom(self, size: float) -> int:
        """Return the side of a dot in large letters of this `size`, in pixels. 1 is smooth."""
        return 1

    def dress_headline(self, letters: Surface, size: float) -> Surface:
        """Colour large white letters, which have a fifth of their `size` clear all round them."""
        return graded(
            letters, [legible(each, self.theme.board, 4.5) for each in self.theme.snake[:3]]
        )

    def glint(self, spot: Spot, progress: float) -> float:
        """Return a winner's shine as `progress` runs from 0 to 1. At -1 a segment is unlit."""
        return crest(spot.along, progress, 0.5)

    def departure(self, spot: Spot) -> float:
        """Return when a segment dissolves: the first at 0 and the last at 1."""
        return 1 - spot.along

    def shone(self, colour: Colour, shine: float) -> Colour:
        """Return `colour` with a `shine` from -1 to 1."""
        if shine < 0:
            return mix(colour, self.theme.board, -shine)
        return mix(colour, WHITE, 0.45 * shine)


def arrowhead(spine: Spine, size: float) -> list[Point]:
    """Return the three corners of an arrowhead half way along `spine`, unbent."""
    (x, y), (right_x, right_y) = spine.point(0.5), spine.point(0.5, 1)
    across, down = size * (right_x - x), size * (right_y - y)
    back_x, back_y, wide = x - 0.65 * down, y + 0.65 * across, 0.85
    left, right = ((back_x + side * across, back_y + side * down) for side in (-wide, wide))
    return [left, (2 * x - back_x, 2 * y - back_y), right]


def crest(place: float, progress: float, width: float) -> float:
    """Return the height, at `place`, of one wave that crosses from 0 to 1 during `progress`."""
    passed = (progress * (1 + width) - place) / width
    return math.sin(math.pi * passed) if 0 < passed < 1 else 0
