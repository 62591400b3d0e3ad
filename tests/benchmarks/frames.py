"""The work in each frame at top speed, through the real loop and a real 1920x1080 window."""

import os
import statistics
import tempfile
import time

import pygame

from snakesaver.desktop import loop
from snakesaver.desktop.controls import ignore_input
from snakesaver.desktop.display import open_window, start_video
from snakesaver.settings.table import SPEED, Settings
from snakesaver.solo.players import PLAYERS
from snakesaver.view.show import Show
from tests.benchmarks.meters import cpu_seconds, print_row
from tests.desktop.harness import XDesktop

WARM_UP, MEASURED = 1.5, 8
FINISHERS = ("search", "cycle", "planner")


class Timed:
    """Stands between the loop and both the show and the window."""

    def __init__(self, show, window):
        self._show, self._window, self.surface = show, window, window.surface
        self.invalidate = show.invalidate
        self.work, self.steps, self.playing = [], 0, 0.0

    def advance(self, seconds):
        self._began, scene = time.perf_counter(), self._show.scene
        before, floor = scene.steps_shown, scene.floor
        self._show.advance(seconds)
        if scene.floor is floor and not scene.ending:
            self.steps += scene.steps_shown - before
            self.playing += seconds

    def draw(self, surface):
        rects = self._show.draw(surface)
        self._window.show(rects)
        self.work.append(time.perf_counter() - self._began)
        return []


def run_for(seconds, show, window):
    timed, until = Timed(show, window), time.monotonic() + seconds
    loop.run(window, timed, 60, ignore_input, lambda: time.monotonic() > until)
    return timed


def measure(name, window, server, skip_to=0, **options):
    show = Show(Settings(speed=SPEED.most, **options), window.surface.size, 11, skip_to)
    while show.scene.step is None:
        show.advance(0.1)
    run_for(WARM_UP, show, window)
    pids = [os.getpid(), server.pid]
    before, began = cpu_seconds(pids), time.monotonic()
    timed = run_for(MEASURED, show, window)
    cpu = 100 * (cpu_seconds(pids) - before) / (time.monotonic() - began)
    milliseconds = (statistics.quantiles(timed.work, n=100)[98], max(timed.work))
    figures = [f"{1000 * each:.1f}" for each in milliseconds]
    board = show.scene.floor.board
    print_row(name, board, f"{timed.steps / timed.playing:.0f}", f"{cpu:.0f}", *figures)


def main():
    with XDesktop("1920x1080") as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=desktop.env["DISPLAY"], XDG_DATA_HOME=folder)
        start_video()
        where = open_window(None), desktop.server
        headings = "Steps/s", "CPU %", "99% of frames, ms", "Worst, ms"
        print_row("At speed 220", "Board", *headings, heading=True)
        for strategy in PLAYERS:
            for fill in (10, 50, 95) if strategy in FINISHERS else (0,):
                name = f"`{strategy}`" + (f", {fill}% full" if fill else "")
                measure(name, *where, fill, strategy=strategy, grid_size=48)
        for strategy in PLAYERS:
            measure(f"`{strategy}`, with endings and fades", *where, strategy=strategy, grid_size=4)
        for grid_size in (4, 48):
            measure("arena", *where, scene="arena", grid_size=grid_size)
            measure("evolution", *where, scene="evolution", grid_size=grid_size)
        pygame.display.quit()
