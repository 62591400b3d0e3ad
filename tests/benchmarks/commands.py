"""How long the commands take, start to finish."""

import subprocess
import tempfile
import time

from tests.benchmarks.meters import print_row
from tests.benchmarks.savers import PACKAGED
from tests.desktop.harness import FROM_SOURCE, QUIET

COMMANDS = (
    "settings --check",
    "status",
    "bench --board 4x4 --games 1",
    "bench",
    "bench --level labyrinth --board 24x14 --games 4",
    "bench --strategy greedy --board 10x10 --games 10000",
    "bench --strategy cycle --board 64x36 --games 2",
    "bench --strategy planner --board 30x30 --games 2",
    "tournament hungry hunter cautious tail --games 200",
    "tournament futures hunter --games 20",
    "tournament futures evolved hunter cautious --board 64x36 --rules royale --games 2",
    "evolve --seed 1 --generations 3",
)


def seconds(program, words):
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        env = {"HOME": folder, "LANG": "C.UTF-8"}
        subprocess.run([*program, *words.split()], check=True, env=env, **QUIET)
        return f"{time.monotonic() - began:.2f}"


def main():
    print_row("`snakesaver`", "From source, s", "One-file executable, s", heading=True)
    for words in COMMANDS:
        packaged = seconds([PACKAGED], words) if PACKAGED.exists() else "not built"
        print_row(f"`{words}`", seconds(FROM_SOURCE, words), packaged)
