"""The work in each frame at top speed, through the real loop and a real 1920x1080 window."""

import os
import statistics
import tempfile
import time

import pygame

from snakesaver.desktop.saver import loop
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.settings.table import SPEED
from snakesaver.view.batching import BatchedShow
from tests.benchmarks.meters import cpu_seconds, print_row
from tests.desktop.harness import XDesktop
from tests.view.frames import make_show

WARM_UP, MEASURED = 1.5, 6
FINISHERS = ("search", "cycle", "planner")


class Timed:
    """Stands between the loop and both the show and the window."""

    def __init__(self, show, window):
        self._window, self._batched = window, BatchedShow(show)
        self.invalidate, self.rest = self._batched.invalidate, self._batched.rest
        self.work = []

    def advance(self, seconds):
        self._began = time.perf_counter()
        self._batched.advance(seconds)

    def draw(self, surface):
        if rects := self._batched.draw(surface):
            self._window.show(rects)
        self.work.append(time.perf_counter() - self._began)
        return []


def run_for(seconds, timed, window):
    def stop_in_time(events, elapsed):
        return loop.Ending.LEAVE if elapsed > seconds else None

    timed.work = []
    loop.run([loop.Pane(window, timed)], 60, [stop_in_time])


def measure(name, window, server, skip_to=0, **options):
    show = make_show(window.surface.size, 11, skip_to, speed=SPEED.most, **options)
    while show.playback.step is None:
        show.advance(0.1)
    timed = Timed(show, window)
    run_for(WARM_UP, timed, window)
    pids = [os.getpid(), server.pid]
    before, began = cpu_seconds(pids), time.monotonic()
    run_for(MEASURED, timed, window)
    cpu = 100 * (cpu_seconds(pids) - before) / (time.monotonic() - began)
    milliseconds = (statistics.quantiles(timed.work, n=100)[98], max(timed.work))
    figures = [f"{1000 * each:.1f}" for each in milliseconds]
    print_row(name, show.playback.board, f"{cpu:.0f}", *figures)
    show.close()


def main():
    with XDesktop("1920x1080") as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=desktop.env["DISPLAY"], XDG_DATA_HOME=folder)
        start_video()
        where = open_window(None), desktop.server
        headings = "CPU %", "99% of wake-ups, ms", "Worst, ms"
        print_row("At speed 220", "Board", *headings, heading=True)
        for strategy in FINISHERS:
            for fill in (10, 90):
                measure(
                    f"`{strategy}`, {fill}% full", *where, fill, strategy=strategy, grid_size=48
                )
        measure("`search`, `labyrinth`, half full", *where, 50, level="labyrinth", grid_size=48)
        measure("a held finale", *where, grid_size=4)
        for grid_size in (4, 48):
            measure("arena", *where, scene="arena", grid_size=grid_size)
            measure("evolution", *where, scene="evolution", grid_size=grid_size)
        pygame.display.quit()
