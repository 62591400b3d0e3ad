"""What the executable's `idle` costs on each desktop: python -m tests.benchmarks.idle

It takes about two minutes, after packaging/build.py. With `--activations 200` it also shows whether
anything is gained over many activations, which adds five minutes for each desktop.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.gnome import Gnome
from tests.desktop.harness import FROM_SOURCE, ROOT, processes_in_session
from tests.desktop.idle.driving import Idle, Openbox, children, descriptors
from tests.desktop.wayland import KWin, Sway

DESKTOPS = {"GNOME": Gnome, "KWin": KWin, "sway": Sway, "openbox": Openbox}
TIMED_ACTIVATIONS = 5
COLUMNS = (
    *("Desktop", "Share of a core, waiting", "Memory, waiting"),
    *("Key to exit, median", "Slowest", "Processes", "Descriptors", "MB"),
)


def installed_program(desktop):
    """Install from a console, where that starts nothing."""
    console = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "tty"}
    desktop.start([ROOT / "dist/snakesaver", "install"], console).communicate()
    return [Path.home() / ".local/share/snakesaver/app/snakesaver"]


def waiting(desktop, program, seconds):
    """Return the share of a core and the memory that it takes with the default settings."""
    idle = Idle(desktop, program, after=None)
    time.sleep(1)
    before = cpu_seconds([idle.pid])
    time.sleep(seconds)
    share = (cpu_seconds([idle.pid]) - before) / seconds
    memory = resident_mb([idle.pid])
    idle.process.terminate()
    idle.process.wait()
    return f"{share:.3%}", f"{memory:.1f} MB"


def activations(desktop, program, count):
    """Return how soon a key ends the saver, and what idle holds after its first and last run.

    The timed savers, spread over the run, play first. The others are ended as they start.
    """
    idle = Idle(desktop, program)
    states, exits = [], []
    for number in range(count):
        saver = idle.wait_for_saver()
        timed = number % max(1, count // TIMED_ACTIVATIONS) == 0
        if timed:
            desktop.wait_for_play()
        pressed = time.monotonic()
        desktop.press_key()
        while saver in children(idle.pid):
            time.sleep(0.005)
        if timed:
            exits.append(time.monotonic() - pressed)
        processes = len(processes_in_session(idle.process))
        states.append((processes, descriptors(idle.pid), round(resident_mb([idle.pid]), 2)))
    changes = [f"{first} to {last}" for first, last in zip(states[0], states[-1], strict=True)]
    return f"{statistics.median(exits):.2f} s", f"{max(exits):.2f} s", *changes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=14)
    parser.add_argument("--activations", type=int, default=TIMED_ACTIVATIONS)
    parser.add_argument("--desktop", choices=DESKTOPS)
    parser.add_argument("--from-source", action="store_true")
    args = parser.parse_args()
    for name in list(os.environ):
        if name.startswith(("XDG_", "DBUS_", "SDL_")) or name.endswith("DISPLAY"):
            del os.environ[name]
    print_row(*COLUMNS, heading=True)
    for name in [args.desktop] if args.desktop else DESKTOPS:
        with tempfile.TemporaryDirectory() as os.environ["HOME"], DESKTOPS[name]() as desktop:
            program = FROM_SOURCE if args.from_source else installed_program(desktop)
            cost = waiting(desktop, program, args.seconds)
            print_row(name, *cost, *activations(desktop, program, args.activations))


if __name__ == "__main__":
    main()
