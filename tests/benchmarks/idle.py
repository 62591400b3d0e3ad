"""What the executable's `idle` costs on each desktop: python -m tests.benchmarks.idle

With `--activations N` it starts and ends the saver N times instead, and reports what was gained.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.gnome import Gnome
from tests.desktop.harness import ROOT, processes_in_session
from tests.desktop.idle.driving import Idle, Openbox, children, descriptors
from tests.desktop.wayland import KWin, Sway

DESKTOPS = {"GNOME": Gnome, "KWin": KWin, "sway": Sway, "openbox": Openbox}


def installed_program(desktop):
    """Install from a console, where that starts nothing."""
    console = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "tty"}
    desktop.start([ROOT / "dist/snakesaver", "install"], console).communicate()
    return [Path.home() / ".local/share/snakesaver/app/snakesaver"]


def waiting(desktop, seconds):
    idle = Idle(desktop, installed_program(desktop), after=None)
    time.sleep(1)
    before = cpu_seconds([idle.pid])
    time.sleep(seconds)
    share = (cpu_seconds([idle.pid]) - before) / seconds
    return f"{share:.3%}", f"{resident_mb([idle.pid]):.1f} MB"


def activations(desktop, count):
    idle = Idle(desktop, installed_program(desktop))
    states, exits = [], []
    for _ in range(count):
        saver = idle.wait_for_saver()
        desktop.wait_for_play()
        desktop.press_key()
        pressed = time.monotonic()
        while saver in children(idle.pid):
            time.sleep(0.005)
        exits.append(time.monotonic() - pressed)
        processes = len(processes_in_session(idle.process))
        states.append((processes, descriptors(idle.pid), round(resident_mb([idle.pid]), 2)))
    changes = [f"{first} to {last}" for first, last in zip(states[0], states[-1], strict=True)]
    return *changes, f"{statistics.median(exits):.2f} s", f"{max(exits):.2f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--activations", type=int)
    parser.add_argument("--desktop", choices=DESKTOPS)
    args = parser.parse_args()
    for name in list(os.environ):
        if name.startswith(("XDG_", "DBUS_")) or name.endswith("DISPLAY"):
            del os.environ[name]
    if args.activations:
        columns = "Processes", "Descriptors", "MB", "Key to exit, median", "Slowest"
    else:
        columns = "Share of a core", "Memory"
    print_row("Desktop", *columns, heading=True)
    for name in [args.desktop] if args.desktop else DESKTOPS:
        with tempfile.TemporaryDirectory() as os.environ["HOME"], DESKTOPS[name]() as desktop:
            if args.activations:
                print_row(name, *activations(desktop, args.activations))
            else:
                print_row(name, *waiting(desktop, args.seconds))


if __name__ == "__main__":
    main()
