"""Anti-aliased drawing, measured in cells.

Every picture made here has premultiplied alpha, so that it scales without fringes. Blit it with
the flag `OVER`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import Surface

from snakesaver.colours import BLACK, Colour, ramp

Point = tuple[float, float]

OVER = pygame.BLEND_PREMULTIPLIED
HAIRLINE = 0.015  # Cells.
CIRCLE = [(math.cos(step * math.tau / 32), math.sin(step * math.tau / 32)) for step in range(32)]


def opaque_surface(size: tuple[int, int]) -> Surface:
    """Return a 32-bit surface, whatever the display's depth.

    Its rows are an odd number of pixels apart. Otherwise SDL copies to it and from it past the
    processor's cache, and a frame takes several times as long.
    """
    width, height = size
    return Surface((width | 1, height), 0, 32).subsurface(0, 0, width, height)


def clear_surface(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def graded(white: Surface, colours: Sequence[Colour]) -> Surface:
    """Return a white picture in `colours`, which run from its left to its right."""
    stops = ramp(colours, 16)[: 16 * len(colours) - 15]
    strip = clear_surface((len(stops), 1))
    for x, colour in enumerate(stops):
        strip.set_at((x, 0), colour)
    picture = pygame.transform.scale(
        pygame.transform.smoothscale(strip, (white.width, 1)), white.size
    )
    picture.blit(white, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def blurred(picture: Surface, radius: float) -> Surface:
    """Return `picture` out of focus. It is shrunk meanwhile, which is much quicker."""
    shrink = max(1, radius / 4)
    size = math.ceil(picture.width / shrink), math.ceil(picture.height / shrink)
    small = pygame.transform.smoothscale(picture, size)
    small = pygame.transform.gaussian_blur(small, max(1, round(radius / shrink / 2)))
    return pygame.transform.smoothscale(small, picture.size)


def ellipse(centre: Point, half_width: float, half_height: float, tilt: float = 0) -> list[Point]:
    """Return an ellipse's outline, turned clockwise by `tilt` radians."""
    sin, cos = math.sin(tilt), math.cos(tilt)
    upright = ((half_width * x, half_height * y) for x, y in CIRCLE)
    return [(centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos) for x, y in upright]


def polar(angle: float, distance: float, centre: Point = (0, 0)) -> Point:
    return centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)


class Sketch:
    """A clear square, `span` cells across, with (0, 0) in its middle and y growing downwards.

    It is drawn large and scaled down. All that is drawn is turned clockwise by `angle` radians
    and multiplied by `scale`. A shape replaces what is under it, even with `alpha` below 1; use
    `layer` to blend.
    """

    def __init__(self, cell: int, span: float = 1, angle: float = 0, scale: float = 1) -> None:
        self.cell = cell  # Pixels.
        self.side = cell + 2 * round(cell * (span - 1) / 2)  # So that it centres on a cell.
        # Only powers of two scale down exactly, so that opaque stays opaque.
        zoom = 8 if cell < 20 else 4 if cell < 90 else 2
        self.surface = clear_surface((self.side * zoom, self.side * zoom))
        self._unit = cell * zoom * scale
        self._sin, self._cos = self._unit * math.sin(angle), self._unit * math.cos(angle)

    def at_least(self, length: float, pixels: float) -> float:
        """Return `length`, or more if it would come to fewer than `pixels`."""
        return max(length, pixels / self.cell)

    def shades(self, length: float) -> list[float]:
        """Return shares from 1 down towards 0: enough for a gradient this long to look smooth."""
        count = max(3, min(40, round(length * self.cell / 2)))
        return [1 - step / count for step in range(count)]

    def fill(self, colour: Colour, alpha: float = 1) -> None:
        self.surface.fill(_premultiplied(colour, alpha))

    def polygon(self, colour: Colour, outline: Iterable[Point], alpha: float = 1) -> None:
        points = self._placed(outline)
        if len(points) > 2:
            pygame.draw.polygon(self.surface, _premultiplied(colour, alpha), points)

    def erase(self, outline: Iterable[Point]) -> None:
        self.polygon(BLACK, outline, 0)

    def disc(self, colour: Colour, centre: Point, radius: float, alpha: float = 1) -> None:
        ((x, y),) = self._placed([centre])
        paint = _premultiplied(colour, alpha)
        pygame.draw.circle(self.surface, paint, (round(x), round(y)), round(radius * self._unit))

    def stroke(
        self, colour: Colour, points: Iterable[Point], width: float, alpha: float = 1
    ) -> None:
        """Draw a line with round ends and joints through `points`."""
        previous = None
        for point in points:
            self.disc(colour, point, width / 2, alpha)
            if previous:
                across = math.atan2(point[1] - previous[1], point[0] - previous[0]) + math.pi / 2
                ends = (previous, 1), (point, 1), (point, -1), (previous, -1)
                corners = [polar(across, side * width / 2, end) for end, side in ends]
                self.polygon(colour, corners, alpha)
            previous = point

    def hairline(self, colour: Colour, points: Iterable[Point], alpha: float = 1) -> None:
        """Draw a line a pixel or two wide, far more quickly than `stroke` would."""
        pixel = self.surface.width // self.side
        placed, width = self._placed(points), max(pixel, round(HAIRLINE * self._unit))
        if len(placed) > 1:
            pygame.draw.lines(self.surface, _premultiplied(colour, alpha), False, placed, width)

    def glow(self, colour: Colour, centre: Point, radius: float, alpha: float) -> None:
        """Draw light that dies away from `alpha` at `centre` to nothing at `radius`."""
        shares = self.shades(1.3 * radius)
        for share in shares:
            depth = 1 - share + 0.5 / len(shares)
            self.disc(colour, centre, radius * share, min(1, alpha * depth**2.2))

    @contextmanager
    def layer(self) -> Iterator[None]:
        """Blend what is drawn inside the `with` over what is already there."""
        below, self.surface = self.surface, clear_surface(self.surface.size)
        yield
        below.blit(self.surface, special_flags=OVER)
        self.surface = below

    def scaled_down(self) -> Surface:
        return pygame.transform.smoothscale(self.surface, (self.side, self.side))

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        middle, sin, cos = self.surface.width / 2, self._sin, self._cos
        return [(middle + x * cos - y * sin, middle + x * sin + y * cos) for x, y in points]


def _premultiplied(colour: Colour, alpha: float) -> tuple[int, int, int, int]:
    if alpha == 1:
        return *colour, 255
    red, green, blue = colour
    return round(red * alpha), round(green * alpha), round(blue * alpha), round(255 * alpha)
