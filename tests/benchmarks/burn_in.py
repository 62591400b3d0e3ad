"""How evenly two hours of play light the screen: python -m tests.benchmarks.burn_in [CASE...]

It averages each pixel's linear luminance over a simulated show at 1920x1080, and compares the
brightest 0.1% of the pixels with the screen's mean. It measures one pixel in nine. A case is
`default`, `aurora` for the default programme in that theme alone, `sign` for that with a sign, or
any other words or picture to use as the sign.
"""

import sys

import numpy
import pygame

from snakesaver.settings.table import Settings
from snakesaver.view import playback
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.show import LATEST_FRAME, Show

SCREEN, STRIDE = (1920, 1080), 3
SECONDS, SECONDS_BETWEEN_SAMPLES = 2 * 3600, 5
SHARES = 0.2126, 0.7152, 0.0722  # Of red, green and blue in sRGB's luminance.
CASES = {
    "default": Settings(),
    "aurora": Settings(theme="aurora"),
    "sign": Settings(theme="aurora", sign="Back at 3"),
}


def linear_levels():
    """Return the light that each of sRGB's 256 levels stands for."""
    level = numpy.arange(256, dtype=numpy.float32) / 255
    return numpy.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def mean_luminance(show):
    surface, total = opaque_surface(SCREEN), 0
    tables = [share * linear_levels() for share in SHARES]
    samples = SECONDS // SECONDS_BETWEEN_SAMPLES
    for _ in range(samples):
        for _ in range(round(SECONDS_BETWEEN_SAMPLES / LATEST_FRAME)):
            show.advance(LATEST_FRAME)
        show.draw(surface)
        pixels = pygame.surfarray.pixels3d(surface)[::STRIDE, ::STRIDE].T
        total += sum(table.take(channel) for table, channel in zip(tables, pixels, strict=True))
        del pixels  # It locks the surface.
    return total / samples


def peak_ratio(light):
    return numpy.sort(light, axis=None)[-light.size // 1000 :].mean() / light.mean()


def main(cases):
    pygame.font.init()
    playback.LONGEST_THOUGHT = playback.THINKING_SHARE = 1e6  # Time is simulated.
    for case in cases:
        show = Show(CASES.get(case) or Settings(theme="aurora", sign=case), SCREEN, seed=1)
        ratio = peak_ratio(mean_luminance(show))
        print(f"{case}: the brightest 0.1% average {ratio:.2f} times the mean", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or CASES)
