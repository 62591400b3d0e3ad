"""What the evolution scene has bred after four minutes, and whether its chart says so.

    python -m tests.benchmarks.learning_curve [MINUTES [FIRST_SEED [BOARD]]]

Each of ten new populations gets the processor time that the scene gives it in that many minutes.
Its leader then plays unseen games on the screen's board: the scene's duels with each predator in
turn, and games with `hungry` under the standard rules, which have no last turn.
"""

import sys
import time
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

from snakesaver.arena.bots import BOTS
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.evolution.generation import PREDATORS
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.evolution.live_generation import DUEL
from snakesaver.arena.genomes.tree import formula
from snakesaver.arena.match import Match
from snakesaver.arena.rules import Cause
from snakesaver.grid.board import Board, fit_board
from snakesaver.lab.report import print_table
from snakesaver.settings.table import Settings
from snakesaver.view.scenes.evolution import LEARNING_SHARE

POPULATIONS = 10
GAMES = range(100_000, 100_060)


def breed(seed, board, minutes):
    with TemporaryDirectory() as folder:
        learner = LiveEvolution(seed, Path(folder), saving=False)
    learner.board = board
    deadline = time.process_time() + 60 * minutes * LEARNING_SHARE
    while time.process_time() < deadline:
        learner.work()
    return learner


def starves(leader, board, seed):
    turns = Match(board, [leader, BOTS["hungry"]], seed).play()
    return any(death[:2] == (0, Cause.STARVED) for turn in turns for death in turn.deaths)


def wins(leader, board, seed):
    match = Match(board, [leader, BOTS[PREDATORS[seed % len(PREDATORS)]]], seed, rules=DUEL)
    deque(match.play(), maxlen=0)
    return match.winner == 0


def row(seed, board, minutes):
    learner = breed(seed, board, minutes)
    leader, history = genome_entrant("leader", learner.leader.genome), learner.population.history
    return {
        "seed": seed,
        "generations": learner.population.generations,
        "charted": f"{history[-1].best if history else 0:.0%}",
        "duels won": f"{sum(wins(leader, board, game) for game in GAMES) / len(GAMES):.0%}",
        f"starved of {len(GAMES)}": sum(starves(leader, board, game) for game in GAMES),
        "leader": formula(learner.leader.genome),
    }


def main(minutes=4, first_seed=101, size=""):
    board = fit_board((1920, 1080), Settings().fixed_grid_size)
    board = Board(*map(int, size.split("x"))) if size else board
    seeds = range(int(first_seed), int(first_seed) + POPULATIONS)
    rows = [row(seed, board, float(minutes)) for seed in seeds]
    print_table(f"The leader after {minutes} minutes on {board}", rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
