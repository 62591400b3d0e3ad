"""The curve through a cell, and anti-aliased drawing in units of one cell."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import ParamSpec

import pygame
from pygame import Surface
from pygame.typing import ColorLike

from snakesaver.grid.board import Direction

Point = tuple[float, float]
Arguments = ParamSpec("Arguments")

VECTORS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # By direction.
CACHE_BYTES = 4_000_000


def curve(entry: int, exit: int, along: float) -> tuple[float, float, float, float]:
    """The place in a unit cell, and the heading, `along` the way from one edge to another."""
    (in_x, in_y), (out_x, out_y) = VECTORS[entry], VECTORS[exit]
    if (entry - exit) % 2 == 0:
        return 0.5 + in_x * (along - 0.5), 0.5 + in_y * (along - 0.5), in_x, in_y
    sin, cos = math.sin(along * math.pi / 2), math.cos(along * math.pi / 2)
    x = (1 + in_x * (sin - 1) + out_x * (1 - cos)) / 2
    y = (1 + in_y * (sin - 1) + out_y * (1 - cos)) / 2
    return x, y, in_x * cos + out_x * sin, in_y * cos + out_y * sin


def ribbon(turning: bool, radii: Iterable[tuple[float, float]]) -> list[Point]:
    """The outline of a band from the left edge, given its radius at places along the curve."""
    one_side, other_side = [], []
    for along, radius in radii:
        x, y, ahead_x, ahead_y = curve(Direction.RIGHT, Direction.RIGHT + turning, along)
        one_side.append((x - ahead_y * radius, y + ahead_x * radius))
        other_side.append((x + ahead_y * radius, y - ahead_x * radius))
    return one_side + other_side[::-1]


def oriented(tile: Surface, entry: int, exit: int) -> Surface:
    """Turn a tile that was drawn going right, and then down if it turns."""
    if (exit - entry) % 4 == 3:
        tile = pygame.transform.flip(tile, False, True)
    return pygame.transform.rotate(tile, 90 * (Direction.RIGHT - entry))


class Sketch:
    """A square drawn large and scaled down. Shapes replace what is under them, alpha too."""

    def __init__(self, pixels: int, ground: ColorLike) -> None:
        self.pixels = pixels
        # Only powers of two scale down exactly, so that opaque stays opaque and black stays black.
        self.scale = pixels * (8 if pixels < 20 else 4 if pixels < 90 else 2)
        self.surface = Surface((self.scale, self.scale), pygame.SRCALPHA)
        self.surface.fill(ground)

    def polygon(self, colour: ColorLike, outline: Iterable[Point]) -> None:
        scale = self.scale
        pygame.draw.polygon(self.surface, colour, [(x * scale, y * scale) for x, y in outline])

    def disc(self, colour: ColorLike, centre: Point, radius: float) -> None:
        place = round(centre[0] * self.scale), round(centre[1] * self.scale)
        pygame.draw.circle(self.surface, colour, place, round(radius * self.scale))

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self.surface, (self.pixels, self.pixels))


def cached(
    draw: Callable[Arguments, Surface], pixels: int, at_least: int = 24
) -> Callable[Arguments, Surface]:
    """Remember as many of `draw`'s squares as fit in a fixed amount of memory."""
    most = min(1024, max(at_least, CACHE_BYTES // (4 * pixels * pixels)))
    return lru_cache(most)(draw)  # type: ignore[return-value]
