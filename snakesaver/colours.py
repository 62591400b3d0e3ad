"""Colours, and mixing and comparing them."""

import math
from collections.abc import Sequence
from operator import mul

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)

_LIGHT_TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
_CONES_TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ramp(stops: Sequence[Colour], steps_between: int) -> list[Colour]:
    """Return a closed loop of colours through `stops`."""
    return [
        mix(start, end, step / steps_between)
        for start, end in zip(stops, [*stops[1:], stops[0]], strict=True)
        for step in range(steps_between)
    ]


def linear_light(channel: int) -> float:
    """Return the light, from 0 to 1, that one sRGB channel gives."""
    level = channel / 255
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def luminance(colour: Colour) -> float:
    """Return the relative luminance: 0 for black and 1 for white."""
    red, green, blue = map(linear_light, colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: Colour, other: Colour) -> float:
    """Return the contrast ratio: 1 for equal luminance and 21 for black on white."""
    darker, lighter = sorted((luminance(colour), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def difference(colour: Colour, other: Colour) -> float:
    """Return how unlike two colours look: their distance in Oklab, where black to white is 1."""
    return math.dist(_oklab(colour), _oklab(other))


def _oklab(colour: Colour) -> list[float]:
    light = list(map(linear_light, colour))
    cones = [math.cbrt(sum(map(mul, row, light))) for row in _LIGHT_TO_CONES]
    return [sum(map(mul, row, cones)) for row in _CONES_TO_OKLAB]


def opposite(ground: Colour) -> Colour:
    """Return black or white, whichever stands out more from `ground`."""
    return max(BLACK, WHITE, key=lambda colour: contrast(colour, ground))


def legible(colour: Colour, ground: Colour, least_contrast: float) -> Colour:
    """Return `colour`, lightened or darkened just enough to stand out from `ground`."""
    extreme = opposite(ground)
    shades = (mix(colour, extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, ground) >= least_contrast), extreme)
