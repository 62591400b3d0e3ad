"""How evenly two hours of play light the screen: python -m tests.benchmarks.burn_in [SEED]

It averages each pixel's linear luminance over a simulated show at 1920x1080, in the theme `aurora`,
and compares the brightest 0.1% of the pixels with the screen's mean.
"""

import sys

import numpy
import pygame

from snakesaver.settings.table import Settings
from snakesaver.view import playback
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.show import LATEST_FRAME, Show

SCREEN = 1920, 1080
SECONDS, SECONDS_BETWEEN_SAMPLES = 2 * 3600, 3
SHARES = 0.2126, 0.7152, 0.0722  # Of red, green and blue in sRGB's luminance.


def linear_levels():
    """Return the light that each of sRGB's 256 levels stands for."""
    level = numpy.arange(256, dtype=numpy.float32) / 255
    return numpy.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def mean_luminance(show):
    surface, total = opaque_surface(SCREEN), numpy.zeros(SCREEN[::-1], numpy.float32)
    channels = pygame.surfarray.pixels_red, pygame.surfarray.pixels_green
    channels += (pygame.surfarray.pixels_blue,)
    tables = [share * linear_levels() for share in SHARES]
    samples = SECONDS // SECONDS_BETWEEN_SAMPLES
    for _ in range(samples):
        for _ in range(round(SECONDS_BETWEEN_SAMPLES / LATEST_FRAME)):
            show.advance(LATEST_FRAME)
            show.draw(surface)
        for channel, table in zip(channels, tables, strict=True):
            total += table.take(channel(surface).T)
    return total / samples


def main(seed=1):
    pygame.font.init()
    playback.LONGEST_THOUGHT = playback.THINKING_SHARE = 1e6  # Time is simulated.
    for level in ("rotate", "open"):
        light = mean_luminance(Show(Settings(theme="aurora", level=level), SCREEN, seed))
        ratio = numpy.sort(light, axis=None)[-light.size // 1000 :].mean() / light.mean()
        print(f"With level {level}, the brightest 0.1% average {ratio:.2f} times the mean.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
