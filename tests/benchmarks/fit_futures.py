"""Fit the weights of `futures` by self-play, from nothing but START, and write its fitted.py.

    python -m tests.benchmarks.fit_futures [TABLE...]

Each generation plays duels on 11x11 with the weights so far. A position's target is its TD(lambda)
return: an average of the searches' later scores and the game's result, in which nearer ones count
for more. Logistic regression on those targets gives the next weights. Thinking is counted in
units, and weights are rounded, so the same code always gives the same file.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # So that sums are always taken in one order.

import sys
from pathlib import Path

import numpy as np

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.bots.futures import Futures, duel, fitted
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board

BOARD = Board(11, 11)
# The games of each generation.
GAMES = {"standard": (80, 250, 400, 700), "royale": (50, 120, 230, 350, 900)}
BUDGET = 500  # Many quick games teach more than a few good ones.
LAMBDA = 0.9
RIDGE = 0.05  # Holds a weight near START if few positions bear on it.
NEWTON_STEPS = 6
LEVEL_COLUMNS, COLUMNS = 2, 6
SHARED = ("lead after food", "closeness", "lead")
SIDES = {
    "standard": (
        "cells", "log cells", "centre", "open", "vacated", "cramped", "cut off", "trapped",
        "by a wall", "food", "inland food", "near food", "health", "hunger",
    ),
    "royale": (
        "cells", "log cells", "centre", "vacated", "trapped", "safe", "log safe", "core",
        "threatened", "food", "shallow food", "deep food", "near food", "near outlying food",
        "health", "health left", "hunger",
    ),
}  # fmt: skip
START = {"log cells": 1, "near food": 0.5, "health left": 2, "hunger": -1, "lead after food": 2}
HEADER = '''"""The weights of `duel.py`. `python -m tests.benchmarks.fit_futures` writes this file.

A row is a feature of the longer snake, of the shorter one, or of both. The columns are early and
late in the game for each of three cases: level lengths, a narrow lead and a wide lead.
Features overlap, so one weight means little alone, and none holds on a larger board.
"""

WEIGHTS: dict[str, dict[str, tuple[float, ...]]] = {
'''


def starting_weights(table):
    """Return an array with a row for each feature, and a column for each share of a blend."""
    side = np.array([START.get(name, 0) for name in SIDES[table]], float)
    column = np.concatenate([side, -side, [START.get(name, 0) for name in SHARED]])
    return np.tile(column[:, None], COLUMNS)


def install(table, weights):
    names = [f"{who} {name}" for who in ("longer", "shorter") for name in SIDES[table]]
    rows = map(tuple, (weights.round(2) + 0.0).tolist())  # The sum turns -0.0 into 0.0.
    fitted.WEIGHTS[table] = dict(zip([*names, *SHARED], rows, strict=True))
    duel.blended_weights.cache_clear()


def chance(log_odds):
    return (1 + np.tanh(log_odds / 2)) / 2


def play(table, seed):
    """Return a row for each turn of a game: the features, the blend and the target."""
    bots = Futures(), Futures()
    entrants = [Entrant("futures", lambda bot=bot: bot) for bot in bots]
    match, turns = Match(BOARD, entrants, seed, BUDGET, RULES[table]), []
    for _ in match.play():
        thoughts = [bot.last for bot in bots]
        search = thoughts[0].searches[0]
        lengths = len(search.root.us.releases), len(search.root.rival.releases)
        row = (
            *search.evaluator.features(search.root),
            *duel.blend(*sorted(lengths)[::-1], BOARD.area),
        )
        # Each search fears the worst, so the two are averaged. A forced move has no search.
        scores = [
            sign * each.score for sign, each in zip((1, -1), thoughts, strict=True) if each.depth
        ]
        turns.append((row, lengths[0] >= lengths[1], scores))
    rows, target = [], {0: 1.0, 1: 0.0, None: 0.5}[match.winner]
    for row, first_is_longer, scores in reversed(turns):
        if scores:
            target += (1 - LAMBDA) * (sum(map(chance, scores)) / len(scores) - target)
        rows.append((*row, target if first_is_longer else 1 - target))
    return np.array(rows, np.float32)


def regress(features, shares, targets, start):
    """Return the weights, by feature and share, whose blend best predicts the targets."""
    inputs = (features[:, :, None] * shares[:, None, :]).reshape(-1, start.size)
    parts = np.array_split(np.arange(len(targets)), 1 + len(targets) // 10_000)  # Saves memory.
    weights = np.zeros(start.size)
    for _ in range(NEWTON_STEPS):
        hessian, gradient = RIDGE * np.eye(start.size), RIDGE * (start.flatten() - weights)
        for part in parts:
            some = inputs[part].astype(float)
            predicted = chance(some @ weights)
            gradient += some.T @ (targets[part] - predicted)
            some *= np.sqrt(predicted * (1 - predicted))[:, None]
            hessian += some.T @ some
        weights += np.linalg.solve(hessian, gradient)
    return weights.reshape(start.shape)


def fit(table, rows):
    """Return the weights for these rows. At level lengths, the two sides' are opposites."""
    start, count = starting_weights(table), len(SIDES[table])
    features, shares, targets = rows[:, : len(start)], rows[:, len(start) : -1], rows[:, -1]
    level = shares[:, :LEVEL_COLUMNS].any(axis=1)
    # From the weights of one side and of the lead after food, to those of every feature.
    mirror = np.eye(len(start))[:, [*range(count), 2 * count]]
    mirror[count : 2 * count, :count] = -np.eye(count)
    level_start = np.linalg.pinv(mirror) @ start[:, :LEVEL_COLUMNS]
    level_weights = regress(
        features[level] @ mirror, shares[level, :LEVEL_COLUMNS], targets[level], level_start
    )
    lead_weights = regress(
        features[~level], shares[~level, LEVEL_COLUMNS:], targets[~level], start[:, LEVEL_COLUMNS:]
    )
    return np.hstack([mirror @ level_weights, lead_weights])


def train(table, generations):
    """Install the weights that self-play arrives at, with this many games in each generation."""
    install(table, starting_weights(table))
    seed, history = 0, []
    for games in generations:
        # Neighbouring turns say much the same, so half are enough.
        history.append(np.vstack([play(table, each)[::2] for each in range(seed, seed + games)]))
        seed += games
        rows = np.vstack(history[1:] or history)  # The first generation plays too badly to keep.
        install(table, fit(table, rows))
        print(f"{table}: fitted to {len(rows):,} positions after {seed:,} games", flush=True)


def source():
    """Return the text of fitted.py."""
    lines = []
    for table, rows in fitted.WEIGHTS.items():
        lines += [
            f'    "{table}": {{',
            *(f'        "{name}": {row},' for name, row in rows.items()),
            "    },",
        ]
    return HEADER + "\n".join([*lines, "}\n"])


def main(tables):
    if unknown := set(tables) - set(GAMES):
        sys.exit(f"no table {unknown.pop()!r}: choose from {', '.join(GAMES)}")
    for table in tables or GAMES:
        train(table, GAMES[table])
        Path(fitted.__file__).write_text(source(), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
