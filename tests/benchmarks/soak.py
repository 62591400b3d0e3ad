"""Ten million steps in a real window: python -m tests.benchmarks.soak [SEED [STEPS [SIZE]]]

Each round plays one game of each scene, in windows of changing size. The style, the level, the
sign, the rules and the strategy change from round to round. Memory is read in the same state at the
end of every round. It exits with 1 if memory grew by more than 5% after the warm-up.

`soak 1 0 8` is a short one: the warm-up and one more round, at grid size 8.
"""

import os
import sys
import tempfile
from contextlib import closing
from itertools import count, cycle

import pygame

from snakesaver.arena.rulesets import RULES
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.grid.levels import FAMILIES
from snakesaver.settings.table import SPEED, Settings
from snakesaver.view.show import LONGEST_FRAME, Show
from tests.benchmarks.meters import print_row, resident_mb
from tests.desktop.harness import XDesktop
from tests.view.frames import STYLES

SIZES = ((1280, 720), (152, 112), (600, 900), (1400, 600), (800, 600))
STRATEGIES = ("cycle", "search", "cycle", "greedy", "cycle", "planner", "cycle", "random", "cycle")
LEVELS = ("open", *FAMILIES)
SIGNS = ("", "", "Back at 3")
WARM_UP_ROUNDS = 10
FRAMES_BEFORE_LEAVING = 20


def draw_frame(show, window):
    pygame.event.get()
    show.advance(LONGEST_FRAME)
    window.show(show.draw(window.surface))


def play_one_game(show, size):
    """Return the steps shown. The next game, of the next scene, is begun in the same window."""
    name, steps = show.programme.scene_name, 0
    with closing(open_window(size)) as window:
        show.invalidate()
        while show.programme.scene_name == name:
            steps = show.playback.steps_shown
            draw_frame(show, window)
    return steps


def play_round(settings, seed, sizes):
    """Return the steps shown, and the memory in use early in the solo game that follows."""
    with closing(Show(settings, SIZES[0], seed, monitor=0)) as show:
        steps = sum(play_one_game(show, size) for size in (SIZES[0], next(sizes), next(sizes)))
        show.change(theme=STYLES[0])
        with closing(open_window(SIZES[0])) as window:
            for _ in range(FRAMES_BEFORE_LEAVING):
                draw_frame(show, window)
            return steps, resident_mb([os.getpid()])


def main(seed=1, wanted=10_000_000, largest_grid=32):
    start_video()
    choices = zip(*map(cycle, (STRATEGIES, STYLES, LEVELS, RULES, SIGNS)), strict=True)
    sizes, steps, readings = cycle(SIZES), 0, []
    print_row("Round", "Steps", "Memory MB", heading=True)
    for number, (strategy, theme, level, rules, sign) in zip(count(1), choices):
        varied = {
            "strategy": strategy,
            "theme": theme,
            "level": level,
            "rules": rules,
            "sign": sign,
        }
        # Planner thinks for far longer than the rest.
        grid_size = min(20, largest_grid) if strategy == "planner" else largest_grid
        settings = Settings(scene="rotate", speed=SPEED.most, grid_size=grid_size, **varied)
        shown, memory = play_round(settings, 1000 * seed + 10 * number, sizes)
        steps += shown
        readings.append(memory)
        print_row(number, f"{steps:,}", f"{memory:.1f}")
        if steps >= wanted and number > WARM_UP_ROUNDS:
            break
    pygame.display.quit()
    warm, later = readings[WARM_UP_ROUNDS - 1], max(readings[WARM_UP_ROUNDS:])
    print(f"\n{warm:.1f} MB after warm-up, and at most {later:.1f} MB ({later / warm - 1:+.1%}).")
    return later > 1.05 * warm


if __name__ == "__main__":
    with XDesktop("1920x1080") as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=desktop.env["DISPLAY"], XDG_DATA_HOME=folder)
        sys.exit(main(*map(int, sys.argv[1:])))
