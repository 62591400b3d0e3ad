"""Fit the planner's weights by self-play: python -m tests.benchmarks.tune_planner --help

It is an evolution strategy with mirrored sampling. Each trial nudges every weight up or down at
random, and plays one seed with those nudges and with their opposites. Each round moves the weights
towards the nudges that saved steps. The same arguments always give the same weights.
"""

import argparse
import os
from functools import partial
from math import fsum
from pathlib import Path
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.grid.streets import Streets
from snakesaver.lab.workers import start_workers
from snakesaver.solo.players.planner import fitted
from snakesaver.solo.strategies import new_game

# For each weight: a first guess at 20%, 50% and 80% full, and the size of a nudge at each.
GUESSES_AND_NUDGES = {
    "hug": ((1.1, 5.25, 7.2), (0.5, 1.2, 1.8)),
    "outer_hug": ((0.0, 0.2, 0.3), (0.25, 0.2, 0.2)),
    "old_hug": ((0.1, 0.2, 0.25), (0.25, 0.2, 0.2)),
    "tight_hug": ((0.8, 0.8, 0.8), (0.2, 0.13, 0.13)),
    "wall": ((0.3, 1.3, 1.5), (0.2, 0.45, 0.6)),
    "rim": ((0.33, 0.29, 0.16), (0.15, 0.25, 0.3)),
    "neck": ((0.3, 0.6, 0.6), (0.25, 0.4, 0.5)),
    "stretch": ((0.7, 0.5, 0.7), (0.7, 0.9, 0.9)),
    "reach": ((1.1, 1.25, 1.9), (0.25, 0.3, 0.45)),
    "spread": ((1.3, 2.4, 1.6), (0.5, 0.8, 0.8)),
    "horizon": ((88, 146, 135), (25, 40, 40)),
    "clutter": ((0.0, 0.0, 0.6), (0.5, 0.5, 0.5)),
    "beam_hug": ((1.0, 1.1, 1.2), (0.3, 0.22, 0.25)),
    "beam_neck": ((0.1, 0.3, 0.3), (0.25, 0.4, 0.5)),
    "beam_aside": ((0.3, 0.5, 0.5), (0.4, 0.6, 0.7)),
    "pocket": ((1.5, 1.5, 1.5), (0.6, 0.6, 0.6)),
}
GUESSES = {name: guesses for name, (guesses, _) in GUESSES_AND_NUDGES.items()}
NUDGES = {name: nudges for name, (_, nudges) in GUESSES_AND_NUDGES.items()}
# The part of the game, by fill, that each of a weight's three values can affect.
STRETCHES = ((0.0, 0.6), (0.2, 1.0), (0.5, 1.0))
LUCK_WORTH = 1.1  # Steps that a game loses for each step by which a food is further than usual.
TRIALS_PER_ROUND = 50
FIRST_RATE = 90  # Nudges moved in a round, for each unit of relative gain. It falls to nothing.


class Course(NamedTuple):
    """How one table is fitted."""

    board: Board
    levels: tuple[str, ...]
    start: str | None  # The table that it starts from, or None for the guesses.
    rounds: int
    first_seed: int


COURSES = {
    "small": Course(Board(24, 14), ("open",), None, 40, 1_000_000),
    "large": Course(Board(30, 30), ("open",), "small", 10, 2_000_000),
    "levels": Course(Board(24, 14), tuple(FAMILIES), "small", 20, 3_000_000),
    "tiny": Course(Board(14, 8), ("open",), "small", 20, 4_000_000),
}


def luck(streets, position):
    """Return how many steps further away the food is than the mean free cell."""
    bit = position.board.bit
    releases = (bit[cell] for cell in reversed(position.body))
    layers = list(enumerate(streets.flood(position.body[0], position.free, releases), 1))
    total = sum(steps * (layer & position.free).bit_count() for steps, layer in layers)
    to_food = next(steps for steps, layer in layers if layer & bit[position.food])
    return to_food - total / position.free.bit_count()


def food_costs(board, seed, table):
    """Play a game, and return each food's steps less its luck.

    Luck is zero on average, so taking it out keeps the mean and lowers the noise.
    """
    game, player = new_game("planner", board, seed)
    player.weight_table = table
    position, streets, costs = game.position, Streets(board), []
    while game.outcome is None:
        length, began, bad_luck = len(position.body), game.steps, luck(streets, position)
        while len(position.body) == length and game.outcome is None:
            if decision := player.decide(position):
                game.step(decision.direction)
        costs.append(game.steps - began - LUCK_WORTH * bad_luck)
    return costs


def moved(table, moves, times):
    """Return `table` with each value moved by `times` its entry in `moves`, counted in nudges."""
    return {
        name: tuple(
            round(value + times * move * nudge, 3)
            for value, move, nudge in zip(values, moves[name], NUDGES[name], strict=True)
        )
        for name, values in table.items()
    }


def trial(course, table, seed):
    """Play a mirrored pair of games. Return their mean cost, and each value's relative gain."""
    board = level_board(course.levels[seed % len(course.levels)], course.board, seed)
    rng = Random(f"nudges {seed}")
    signs = {name: [1 if rng.random() < 0.5 else -1 for _ in STRETCHES] for name in table}
    up, down = (food_costs(board, seed, moved(table, signs, way)) for way in (1, -1))
    both = fsum(up + down)
    parts = [slice(int(start * board.area), int(end * board.area)) for start, end in STRETCHES]
    saved = [(fsum(down[part]) - fsum(up[part])) / both for part in parts]
    gains = {name: [s * gain for s, gain in zip(signs[name], saved, strict=True)] for name in table}
    return both / 2, gains


def tune(course, table, workers, trials=TRIALS_PER_ROUND):
    """Yield each round's mean cost, with nudges, and the table after it."""
    for number in range(course.rounds):
        first = course.first_seed + number * trials
        results = workers.map(partial(trial, course, table), range(first, first + trials))
        costs, gains = zip(*results, strict=True)
        totals = {
            name: [fsum(gain[name][index] for gain in gains) for index in range(len(STRETCHES))]
            for name in table
        }
        table = moved(table, totals, FIRST_RATE * (1 - number / course.rounds) / trials)
        yield fsum(costs) / trials, table


def source(tables):
    """Return the text of fitted.py."""
    lines = [f'"""{fitted.__doc__}"""', "", "TABLES = {"]
    for kind, table in tables.items():
        rows = (f'        "{name}": {values},' for name, values in table.items())
        lines += [f'    "{kind}": {{', *rows, "    },"]
    return "\n".join([*lines, "}", ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n\n")[2])
    parser.add_argument("--table", choices=COURSES, action="append", help="default: all")
    parser.add_argument("--rounds", type=int, help=f"each of {2 * TRIALS_PER_ROUND} games")
    parser.add_argument(
        "--improve", type=int, metavar="SEED", help="carry on from fitted.py, from this seed"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--write", action="store_true", help="rewrite fitted.py; else print it")
    args, tables = parser.parse_args(), dict(fitted.TABLES)
    with start_workers(args.jobs) as workers:
        for kind in args.table or COURSES:
            course = COURSES[kind]._replace(rounds=args.rounds or COURSES[kind].rounds)
            start = tables[course.start] if course.start else GUESSES
            if args.improve is not None:
                course, start = course._replace(first_seed=args.improve), tables[kind]
            for number, (cost, tables[kind]) in enumerate(tune(course, start, workers), 1):
                print(f"# {kind}, round {number} of {course.rounds}: {cost:.0f} steps", flush=True)
            if args.write:
                Path(fitted.__file__).write_text(source(tables), encoding="utf-8")
    if not args.write:
        print(source(tables), end="")


if __name__ == "__main__":
    main()
