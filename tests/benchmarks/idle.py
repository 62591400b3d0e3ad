"""What the executable's `idle` costs on each desktop: python -m tests.benchmarks.idle

It takes about a minute and a half, after packaging/build.py.
"""

import argparse
import time
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.gnome import Gnome
from tests.desktop.harness import FROM_SOURCE, ROOT, private_home
from tests.desktop.idle.driving import Idle, Openbox
from tests.desktop.wayland import KWin, Sway

DESKTOPS = {"GNOME": Gnome, "KWin": KWin, "sway": Sway, "openbox": Openbox}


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=14)
    parser.add_argument("--desktop", choices=DESKTOPS)
    parser.add_argument("--from-source", action="store_true")
    args = parser.parse_args()
    print_row("Desktop", "Share of a core, waiting", "Memory, waiting", heading=True)
    for name in [args.desktop] if args.desktop else DESKTOPS:
        with private_home(), DESKTOPS[name]() as desktop:
            program = FROM_SOURCE if args.from_source else installed_program(desktop)
            print_row(name, *waiting(desktop, program, args.seconds))


if __name__ == "__main__":
    main()
