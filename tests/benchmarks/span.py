"""What a span costs beside a game on each monitor: python -m tests.benchmarks.span [SECONDS]

The default programme plays on Xorg's dummy driver, in the two ways by turns.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import QUIET, TwoMonitors

DESKS = {  # Each monitor's size and place.
    "Two alike": [("1920x1080", "0x0"), ("1920x1080", "1920x0")],
    "Three unequal": [("1280x800", "0x300"), ("1920x1080", "1280x60"), ("600x1024", "3200x0")],
}
SEEDS = 1, 2
WARM_UP_SECONDS = 3


def arrange(desktop, monitors):
    for number, (size, place) in enumerate(monitors):
        (width, height), output = map(int, size.split("x")), f"DUMMY{number}"
        timings = (length + extra for length in (width, height) for extra in (0, 8, 16, 24))
        desktop.run("xrandr", "--newmode", f"plain-{size}", 100, *timings)
        desktop.run("xrandr", "--addmode", output, f"plain-{size}")
        desktop.run("xrandr", "--output", output, "--mode", f"plain-{size}", "--pos", place)
    desktop.run("xrandr", "--query")  # Only a probe makes the driver call them connected.


def cost(desktop, monitors, seed, seconds):
    """Return the percentage of one core that the saver takes, and its megabytes."""
    saver = desktop.saver("--monitors", monitors, "--seed", seed, **QUIET)
    time.sleep(WARM_UP_SECONDS)
    before = cpu_seconds([saver.pid])
    time.sleep(seconds)
    used = 100 * (cpu_seconds([saver.pid]) - before) / seconds, resident_mb([saver.pid])
    saver.terminate()
    saver.wait()
    return used


def main(seconds=15):
    print_row("Monitors", "`monitors`", "CPU, % of a core", "MB", heading=True)
    with tempfile.TemporaryDirectory() as folder, TwoMonitors(Path(folder)) as desktop:
        desktop.env |= {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        for name, monitors in DESKS.items():
            arrange(desktop, monitors)
            costs = {"all": [], "span": []}
            for seed in SEEDS:
                for way, runs in costs.items():
                    runs.append(cost(desktop, way, seed, seconds))
            for way, runs in costs.items():
                cpu, memory = zip(*runs, strict=True)
                print_row(name, f"`{way}`", f"{sum(cpu) / len(cpu):.1f}", f"{max(memory):.0f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
