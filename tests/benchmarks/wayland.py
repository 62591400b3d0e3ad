"""What the saver costs in a window of Wayland's own: python -m tests.benchmarks.wayland

It runs at 1920x1080 with the default settings, in a headless GNOME Shell and a headless sway.
"""

import argparse
import time

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.gnome import Gnome
from tests.desktop.harness import private_home
from tests.desktop.probe import Probe
from tests.desktop.wayland import Sway

WIDTH, HEIGHT = 1920, 1080
WARM_UP_SECONDS = 4


def measure(desktop, driver, seconds):
    """Return the frames a second, the share of pixels sent, two shares of a core, and memory."""
    saver = Probe(desktop, "--screensaver", "--seed", "1", env={"SDL_VIDEODRIVER": driver})
    saver.wait_until_playing()
    time.sleep(WARM_UP_SECONDS)

    def readings():
        processes = saver.process, desktop.server
        times = (cpu_seconds([process.pid]) for process in processes)
        return saver.counts.frames, saver.counts.pixels, *times

    before = readings()
    time.sleep(seconds)
    frames, sent, own, compositors = (b - a for a, b in zip(before, readings(), strict=True))
    memory = resident_mb([saver.process.pid])
    saver.end()
    return (
        round(frames / seconds),
        f"{sent / frames / (WIDTH * HEIGHT):.2%}",
        f"{own / seconds:.1%}",
        f"{compositors / seconds:.1%}",
        round(memory),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10)
    seconds = parser.parse_args().seconds
    columns = "Frames/s", "Pixels sent a frame", "Saver's CPU", "Compositor's CPU", "Memory MB"
    print_row("Window", *columns, heading=True)
    with private_home():
        with Gnome([f"{WIDTH}x{HEIGHT}"]) as gnome:
            gnome.set_overview(False)
            print_row("GNOME, XWayland", *measure(gnome, "x11", seconds))
            print_row("GNOME, Wayland", *measure(gnome, "wayland", seconds))
        with Sway([f"{WIDTH}x{HEIGHT}"]) as sway:
            print_row("sway, Wayland", *measure(sway, "wayland", seconds))


if __name__ == "__main__":
    main()
