"""Ten million steps in a real window, through every scene: python -m tests.benchmarks.soak

Each round plays one game of each scene, resizing the window and changing strategy between
them, and ends at the same size, where memory is read. Exits 1 if it grew by more than 5%.
"""

import os
import sys
import tempfile
from itertools import count, cycle

import pygame

from snakesaver.desktop.display import open_window, start_video
from snakesaver.settings.table import SPEED, Settings
from snakesaver.view.show import LONGEST_FRAME, Show
from tests.benchmarks.meters import print_row, resident_mb
from tests.desktop.harness import XDesktop

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
SIZES = ((1280, 720), (152, 112), (600, 900), (1400, 600), (800, 600))
STRATEGIES = ("cycle", "search", "cycle", "greedy", "cycle", "planner", "cycle", "random", "cycle")
WARM_UP_ROUNDS = len(STRATEGIES)


def play_one_game(show, size):
    """Returns the steps shown. The window changes size as the game begins."""
    window, steps, name = open_window(size), 0, show.scene_name
    while show.scene_name == name:
        steps = show.scene.steps_shown
        pygame.event.get()
        show.advance(LONGEST_FRAME)
        window.show(show.draw(window.surface))
    return steps


def main():
    start_video()
    show = Show(Settings(scene="rotate", speed=SPEED.most, grid_size=32), SIZES[0], 1)
    sizes, strategies, steps, readings = cycle(SIZES), cycle(STRATEGIES), 0, []
    print_row("Round", "Steps", "Memory MB", heading=True)
    for number in count(1):
        steps += play_one_game(show, next(sizes)) + play_one_game(show, next(sizes))
        show.change(strategy=next(strategies))
        steps += play_one_game(show, SIZES[0])
        readings.append(resident_mb([os.getpid()]))
        print_row(number, f"{steps:,}", f"{readings[-1]:.1f}")
        if steps >= STEPS and number > WARM_UP_ROUNDS:
            break
    pygame.display.quit()
    warm, later = readings[WARM_UP_ROUNDS - 1], max(readings[WARM_UP_ROUNDS:])
    print(f"\n{warm:.1f} MB after warm-up, and at most {later:.1f} MB ({later / warm - 1:+.1%}).")
    return later > 1.05 * warm


with XDesktop("1920x1080") as desktop, tempfile.TemporaryDirectory() as folder:
    os.environ.update(DISPLAY=desktop.env["DISPLAY"], XDG_DATA_HOME=folder)
    sys.exit(main())
