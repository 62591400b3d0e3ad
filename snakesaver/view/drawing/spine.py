"""The centre line that a snake or a route takes through one cell."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Surface

from snakesaver.grid.board import VECTORS, Direction
from snakesaver.view.drawing.sketch import Point

SAMPLES = 18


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
    if (exit - entry) % 4 == 3:
        tile = pygame.transform.flip(tile, False, True)
    return pygame.transform.rotate(tile, 90 * (Direction.RIGHT - entry))


@dataclass(frozen=True)
class Spine:
    """It enters at the left edge, at `along` 0, and leaves at 1 by the right or the bottom edge."""

    turning: bool
    start: float = 0  # The stretch that is to be drawn.
    end: float = 1
    girth: Callable[[float], float] = lambda along: 1  # Below 1 in a tail; above 1 in a swallow.

    def point(self, along: float, aside: float = 0) -> Point:
        """Return the point `aside` cells to the right of the line, scaled by the girth there."""
        along = min(self.end, max(self.start, along))
        x, y, heading = curve(Direction.RIGHT, Direction.RIGHT + self.turning, along)
        angle, girth = heading * math.pi / 2, self.girth(along)
        if self.turning and aside > 0 and girth > 1:  # There is no room to swell inside a bend.
            girth = 1 + (girth - 1) * (2 * along - 1) ** 2
        aside *= girth
        return x - aside * math.sin(angle), y + aside * math.cos(angle)

    def band(self, radius: float, start: float = 0, end: float = 1) -> list[Point]:
        """Return the outline of a band that reaches `radius` to each side of the line."""
        start, end = max(start, self.start), min(end, self.end)
        if start >= end:
            return []
        # The samples crowd towards the ends, where a tip may be rounded.
        shares = [(1 - math.cos(math.pi * n / SAMPLES)) / 2 for n in range(SAMPLES + 1)]
        places = [start + (end - start) * share for share in shares]
        right = [self.point(along, radius) for along in places]
        return right + [self.point(along, -radius) for along in reversed(places)]

    def patch(self, outline: list[Point]) -> list[Point]:
        """Return an outline given as (along, aside), bent and scaled to lie on the body."""
        return [self.point(along, aside) for along, aside in outline]

    def covers(self, along: float) -> bool:
        return self.start <= along <= self.end
