"""What explanations cost: python -m tests.benchmarks.thinking frames | cpu [SECONDS]"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pygame

from snakesaver.desktop.saver import loop
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.grid.board import Board
from tests.benchmarks.frames import Timed, run_for
from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import XDesktop
from tests.view.frames import make_show

SCREEN, FPS = "1920x1080", 60
CASES = [  # The player, the theme, the board, and how full it is.
    ("search", "aurora", Board(14, 8), 30),
    ("cycle", "neon", Board(14, 8), 25),
    ("planner", "python", Board(24, 14), 40),
    ("search", "garden", Board(64, 36), 8),
    ("cycle", "lcd", Board(64, 36), 5),
    ("planner", "aurora", Board(64, 36), 5),
]


def cpu(seconds="170"):
    """Run the default saver with and without them, side by side, so that both meet one load."""
    with ExitStack() as stack:
        pids = {}
        for flag in ("--no-explain", "--explain"):
            desktop, home = stack.enter_context(XDesktop(SCREEN)), tempfile.TemporaryDirectory()
            folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), stack.enter_context(home))
            saver = desktop.saver(flag, "--seed", 1, env=folders)
            pids[flag] = saver.pid, desktop.server.pid
        time.sleep(float(seconds))
        print_row(f"Over {seconds} s", "CPU %, with the X server", "Ratio", "MB", heading=True)
        used = {flag: cpu_seconds(pair) for flag, pair in pids.items()}
        for flag, (saver, _) in pids.items():
            assert "State:\tZ" not in Path(f"/proc/{saver}/status").read_text(), "a saver left"
            share, ratio = used[flag] / float(seconds), used[flag] / used["--no-explain"]
            print_row(flag, f"{100 * share:.2f}", f"{ratio:.2f}", f"{resident_mb([saver]):.0f}")


def run_until_answered(show, timed, window):
    def stop_after(events, elapsed):
        return None if show.playback.stops.is_asked else loop.Ending.LEAVE

    loop.run([loop.Pane(window, timed)], FPS, [stop_after])


def frames():
    """Time each wake-up of one explanation. A wake-up of over a frame's length loses frames."""
    with XDesktop(SCREEN) as desktop:
        os.environ.update(DISPLAY=desktop.env["DISPLAY"])
        start_video()
        window = open_window(None)
        headings = "Frames a second", "99% of wake-ups, ms", "Worst, ms"
        print_row("Player", "Theme", "Board", *headings, heading=True)
        for player, theme, board, fill in CASES:
            options = {"strategy": player, "theme": theme, "board": board}
            show = make_show(window.surface.size, 1, fill, **options)
            while show.playback.step is None:
                show.advance(0.1)
            timed = Timed(show, window)
            run_for(1, timed, window)
            show.explain()
            timed.work, began = [], time.monotonic()
            run_until_answered(show, timed, window)
            work = timed.work
            rate = FPS - sum(int(each * FPS) for each in work) / (time.monotonic() - began)
            slowest = statistics.quantiles(work, n=100)[98], max(work)
            print_row(player, theme, board, f"{rate:.1f}", *(f"{1000 * s:.1f}" for s in slowest))
        pygame.display.quit()


if __name__ == "__main__":
    {"cpu": cpu, "frames": frames}[sys.argv[1]](*sys.argv[2:])
