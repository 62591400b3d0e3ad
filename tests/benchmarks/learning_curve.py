"""The live learner's leader against `hungry`, generation by generation. Run it as a script."""

from pathlib import Path
from tempfile import TemporaryDirectory

from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.lab.report import print_table
from tests.benchmarks.ablations import against_hungry

SEEDS = range(1, 6)
GENERATIONS = (0, 1, 2, 4, 8, 12)


def curve(seed):
    row, slices = {"seed": seed}, 0
    with TemporaryDirectory() as folder:
        learner = LiveEvolution(seed, Path(folder))
        for finished in GENERATIONS:
            while learner.generation <= finished:
                learner.work()
                slices += 1
            wins = against_hungry(learner.population.contenders[0].genome)["wins"]
            row[f"after {finished}"] = f"{wins} ({slices})"
        learner.close()
    return row | {"leader": learner.leader_in_words}


if __name__ == "__main__":
    print_table("wins (slices of work so far)", [curve(seed) for seed in SEEDS])
