"""The most memory that the saver ever holds: python -m tests.benchmarks.footprint

Each row is a new process with a real window, in which whole games are played against a clock that
jumps from frame to frame.
"""

import json
import re
import sys
import tempfile
import weakref
from pathlib import Path

from snakesaver.desktop.saver import command  # noqa: F401  The saver's code takes memory too.
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.settings.table import Settings
from snakesaver.view import batching, playback
from snakesaver.view.show import Show
from tests.benchmarks.meters import print_row
from tests.view.frames import STYLES

GRID_SIZES = 4, 8, 14
GAMES_OF_THE_PROGRAMME = 5
FPS = 47  # Out of step with any speed, so that every picture of a snake comes up.


def play(games, skip_to, changes):
    playback.LONGEST_THOUGHT = playback.THINKING_SHARE = batching.LONGEST_BATCH_WORK = 1e6
    start_video()
    window = open_window(None)
    show = Show(Settings(**changes), window.surface.size, 1, skip_to, monitor=0)
    picture = batching.BatchedShow(show)
    picture.frame_seconds = 1 / FPS
    for _ in range(games):
        game = weakref.ref(show.playback)  # To hold it would be to hold its pictures.
        while show.playback is game():
            picture.advance(max(1 / FPS, picture.rest()))
            picture.draw(window.surface)
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(round(int(peak) * 1024 / 1e6))


def peak_mb(desktop, games=1, skip_to=0, **changes):
    with tempfile.TemporaryDirectory() as home:
        desktop.env |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        job = [sys.executable, "-m", __spec__.name, json.dumps([games, skip_to, changes])]
        output, errors = desktop.start(job).communicate()
    assert not errors, errors
    return output.split()[-1]


def main():
    from tests.desktop.harness import XDesktop  # Not in a process that is measured.

    with XDesktop("3840x2160") as desktop:
        print_row("Most MB at 4K", *(f"Grid size {size}" for size in GRID_SIZES), heading=True)
        for theme in STYLES:
            game = {"theme": theme, "strategy": "planner", "level": "open", "speed": 10}
            skips = {4: 0, 8: 55, 14: 92}
            peaks = (
                peak_mb(desktop, 1, skips[size], grid_size=size, **game) for size in GRID_SIZES
            )
            print_row(f"`{theme}`", *peaks)
    print_row(
        f"The default programme's first {GAMES_OF_THE_PROGRAMME} games", "Most MB", heading=True
    )
    for size in ("1920x1080", "3840x2160"):
        with XDesktop(size) as desktop:
            print_row(size, peak_mb(desktop, GAMES_OF_THE_PROGRAMME))


if __name__ == "__main__":
    play(*json.loads(sys.argv[1])) if sys.argv[1:] else main()
