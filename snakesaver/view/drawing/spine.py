"""The centre line that a snake or a route takes through one cell."""

import math
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple

import pygame
from pygame import Surface

from snakesaver.grid.board import VECTORS, Direction
from snakesaver.view.drawing.sketch import Point

# Shares of a stretch. They crowd towards its ends, where a tip may be rounded.
SAMPLES = [(1 - math.cos(math.pi * step / 14)) / 2 for step in range(15)]
ROOMY = 0.33  # Up to this far from the spine, a swallow has all the room that it needs.


def curve(entry: int, exit: int, along: float) -> tuple[float, float, float]:
    """Return x and y from a cell's middle, and the heading, `along` the way through the cell.

    The heading is in quarter turns, clockwise from facing right.
    """
    in_x, in_y = VECTORS[entry]
    if entry == exit:
        return in_x * (along - 0.5), in_y * (along - 0.5), entry - 1
    out_x, out_y = VECTORS[exit]
    ahead, aside = math.sin(along * math.pi / 2) - 1, 1 - math.cos(along * math.pi / 2)
    turned = along if (exit - entry) % 4 == 1 else -along
    x, y = (in_x * ahead + out_x * aside) / 2, (in_y * ahead + out_y * aside) / 2
    return x, y, entry - 1 + turned


def oriented(tile: Surface, entry: int, exit: int) -> Surface:
    """Turn a tile that was drawn along a `Spine` so that it runs from `entry` to `exit`."""
    if entry in (Direction.UP, Direction.DOWN):  # Flips are quicker, and do all else.
        tile = pygame.transform.rotate(tile, -90)
        flips = exit == Direction.RIGHT, entry == Direction.UP
    else:
        flips = entry == Direction.LEFT, exit == Direction.UP
    return pygame.transform.flip(tile, *flips) if any(flips) else tile


class Spine:
    """It enters at the left edge, at `along` 0, and leaves at 1 by the right or the bottom edge.

    Only the stretch from `start` to `end` is to be drawn. The `girth` at each place is below 1 in
    a tail, and above 1 in a swallow.
    """

    def __init__(
        self,
        turning: bool,
        start: float = 0,
        end: float = 1,
        girth: Callable[[float], float] = lambda along: 1,
    ) -> None:
        self.turning, self.start, self.end, self.girth = turning, start, end, girth
        self._section = cache(partial(_section, turning, start, end, girth))
        self._bands: dict[float, list[Point]] = {}  # Each tile is drawn twice: see `tint`.

    def point(self, along: float, aside: float = 0) -> Point:
        """Return the point `aside` cells to the right of the line, scaled by the girth there."""
        return self.patch([(along, aside)])[0]

    def patch(self, outline: Iterable[Point]) -> list[Point]:
        """Return an outline given as (along, aside), bent and scaled to lie on the body."""
        return [_beside(self._section(along), aside) for along, aside in outline]

    def band(self, radius: float) -> list[Point]:
        """Return the outline of a band that reaches `radius` to each side of the line."""
        if radius not in self._bands:
            right = [_beside(section, radius) for section in self._samples]
            self._bands[radius] = right + [_beside(each, -radius) for each in self._samples[::-1]]
        return self._bands[radius]

    @cached_property
    def _samples(self) -> "list[Section]":
        sections = [
            self._section(self.start + (self.end - self.start) * share) for share in SAMPLES
        ]
        if not self.turning and all(each.girth_x == sections[0].girth_x for each in sections):
            return [sections[0], sections[-1]]
        return sections

    def covers(self, along: float) -> bool:
        return self.start <= along <= self.end


class Section(NamedTuple):
    """A cut across a spine: its middle, the unit vector to its right, and the girth each way."""

    x: float
    y: float
    right_x: float
    right_y: float
    girth_x: float
    girth_y: float


def _section(
    turning: bool, start: float, end: float, girth: Callable[[float], float], along: float
) -> Section:
    along = min(end, max(start, along))
    x, y, heading = curve(Direction.RIGHT, Direction.DOWN if turning else Direction.RIGHT, along)
    angle = heading * math.pi / 2
    girths = (girth(along),) * 2
    if turning and max(girth(0), girth(1)) > 1:  # Its edges are ellipses, which have no notch.
        girths = girth(1), girth(0)
    return Section(x, y, -math.sin(angle), math.cos(angle), *girths)


def _beside(section: Section, aside: float) -> Point:
    x, y, right_x, right_y, girth_x, girth_y = section
    if (girth_x > 1 or girth_y > 1) and abs(
        aside
    ) > ROOMY:  # What would swell out of the cell is squeezed in.
        most = 0.25 + 0.375 / abs(aside)
        girth_x, girth_y = min(girth_x, most), min(girth_y, most)
    return x + aside * girth_x * right_x, y + aside * girth_y * right_y
