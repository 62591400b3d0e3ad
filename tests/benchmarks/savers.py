"""The CPU of whole savers, ours beside XScreenSaver's: python -m tests.benchmarks.savers --help

Each has a virtual screen of its own, whose X server is counted with it. The cost of waking a
process drifts from minute to minute, so they all run at once, and take turns frame by frame.
"""

import argparse
import math
import os
import shlex
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import FROM_SOURCE, QUIET, ROOT, XDesktop, processes_in_session

WARM_UP = 3  # Seconds.
SPELLS = 12
STUDENTS_T = 2.2  # For 95%, with that many spells.
RIVALS = ("galaxy", "popsquares", "hexadrop")
OURS, ONE_TILE = "the default programme", "one flat tile"
PACKAGED = ROOT / "dist/snakesaver"


class Saver:
    def __init__(self, stack, size, command, folder=ROOT):
        self.desktop = stack.enter_context(XDesktop(size))
        home = stack.enter_context(tempfile.TemporaryDirectory())
        self.desktop.env |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        self.command, self.folder = command, folder
        self.spells = []  # Percent of one core.

    def start(self):
        self.process = self.desktop.start(self.command, cwd=self.folder, **QUIET)

    def find_processes(self):
        self.pids = list(processes_in_session(self.process))

    def used(self):
        assert self.process.poll() is None, f"{self.command} has stopped"
        return cpu_seconds([*self.pids, self.desktop.server.pid])

    def send(self, number):
        os.killpg(self.process.pid, number)


def run_together(savers, seconds):
    before = [saver.used() for saver in savers]
    time.sleep(seconds)
    for saver, used in zip(savers, before, strict=True):
        saver.spells.append(100 * (saver.used() - used) / seconds)


def run_alone(savers, seconds):
    """Give each one turn, while the others are stopped."""
    for saver in savers:
        saver.send(signal.SIGSTOP)
    for saver in savers:
        saver.send(signal.SIGCONT)
        run_together([saver], seconds / len(savers))
        saver.send(signal.SIGSTOP)
    for saver in savers:
        saver.send(signal.SIGCONT)


def ratio(ours, theirs):
    """The ratio of two means, and its 95% interval, from readings that were taken in pairs."""
    mean = statistics.fmean(ours) / statistics.fmean(theirs)
    misses = [a - mean * b for a, b in zip(ours, theirs, strict=True)]
    error = statistics.stdev(misses) / math.sqrt(len(misses)) / statistics.fmean(theirs)
    return f"{mean:.2f} ± {STUDENTS_T * error:.2f}"


def entrants(options):
    """Each row's name, its command, and the folder to run it in."""
    seed = ["--seed", options.seed]
    yield OURS, [*FROM_SOURCE, *seed], ROOT
    yield ONE_TILE, [sys.executable, "-m", "tests.benchmarks.one_tile"], ROOT
    for folder in options.against:
        yield f"the defaults in {folder}", [*FROM_SOURCE, *seed], folder
    for flags in options.also:
        yield f"`{flags}`", [*FROM_SOURCE, *seed, *shlex.split(flags)], ROOT
    for name in () if options.no_rivals else RIVALS:
        yield name, [f"/usr/libexec/xscreensaver/{name}", "--root"], ROOT


def read_options(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.savers", description=__doc__)
    add = parser.add_argument
    add("--minutes", type=float, default=6)
    add("--size", default="1920x1080")
    add("--seed", default="1")
    add("--against", type=Path, action="append", default=[], help="another checkout")
    add("--also", action="append", default=[], help="flags for a further row: --also='--fps 30'")
    add("--no-rivals", action="store_true", help="leave out XScreenSaver's savers")
    add("--alone", action="store_true", help="run one at a time, in turns of a few seconds")
    return parser.parse_args(arguments)


def main(arguments=()):
    options = read_options(arguments)
    with ExitStack() as stack:
        savers = {name: Saver(stack, options.size, *how) for name, *how in entrants(options)}
        for saver in savers.values():
            saver.start()
        time.sleep(WARM_UP)
        for saver in savers.values():
            saver.find_processes()
        run = run_alone if options.alone else run_together
        for _ in range(SPELLS):
            run(savers.values(), 60 * options.minutes / SPELLS)
        print_row("Saver", "CPU %", "Memory MB", "The default's CPU over this", heading=True)
        ours = savers[OURS].spells
        for name, saver in savers.items():
            cpu, memory = statistics.fmean(saver.spells), resident_mb(saver.pids)
            print_row(name, f"{cpu:.2f}", f"{memory:.0f}", ratio(ours, saver.spells))
    if not options.no_rivals:
        middle = sorted((savers[name].spells for name in RIVALS), key=sum)[len(RIVALS) // 2]
        print(f"\nThe default costs {ratio(ours, middle)} times the C savers' median.")


if __name__ == "__main__":
    main(sys.argv[1:])
