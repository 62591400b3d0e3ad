"""The live learner's leader against `hungry`: python -m tests.benchmarks.learning_curve"""

import time
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.lab.report import print_table
from snakesaver.view.scenes.evolution import LEARNING_SHARE
from tests.benchmarks.ablations import against_hungry

SEEDS = range(1, 6)
GENERATIONS = (0, 2, 4, 8, 16, 32)


def curve(seed):
    """Yield the leader's wins, and the processor's seconds so far, at each of `GENERATIONS`."""
    with TemporaryDirectory() as folder:
        learner, seconds = LiveEvolution(seed, Path(folder), saving=False), 0
    for finished in GENERATIONS:
        started = time.process_time()
        while learner.generation <= finished:
            learner.work()
        seconds += time.process_time() - started
        yield against_hungry(learner.population.contenders[0].genome)["wins"], seconds


def row(finished, results):
    wins, seconds = zip(*results, strict=True)
    return {
        "generations": finished,
        "mean wins": round(fmean(wins)),
        "worst seed": min(wins),
        "seconds on screen": round(fmean(seconds) / LEARNING_SHARE),
    }


if __name__ == "__main__":
    by_generation = zip(*map(curve, SEEDS), strict=True)
    print_table("Wins in 100 games", list(map(row, GENERATIONS, by_generation)))
