"""Who wins on screen, how long games last, and what the bots' thinking costs.

    python -m tests.benchmarks.line_up [GAMES_IN_EACH_MODE [BOT...]]

It plays the arena scene's games with the default settings on a 16:9 screen, without drawing.
"""

import sys
import time
from collections import Counter
from statistics import median

from snakesaver.arena.bots import line_up
from snakesaver.arena.exhibition import exhibition_match, turns_per_second
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import fit_board
from snakesaver.lab.report import print_table
from snakesaver.settings.table import Settings

BOARD = fit_board((1920, 1080), Settings().fixed_grid_size)
SPEED = Settings().fixed_speed
FIRST_SEED = 100_000


def play(entrants, rules, seed):
    """Return the winner's name, and the game's seconds on screen and on the processor."""
    started = time.process_time()
    match = exhibition_match(BOARD, entrants, seed, rules, SPEED)
    for turn in match.play():
        for move in turn.decisions.values():
            len(move.route)  # A genome works its route out only when it is read.
    winner = "draws" if match.winner is None else entrants[match.winner].name
    seconds = match.turns / turns_per_second(match.rules, SPEED)
    return winner, seconds, time.process_time() - started


def summary(label, entrants, games):
    winners, seconds, cpu = zip(*games, strict=True)
    wins = Counter(winners)
    return {
        "rules": label,
        **{name: wins[name] for name in [*(entrant.name for entrant in entrants), "draws"]},
        "median s": round(median(seconds)),
        "longest s": round(max(seconds)),
        "share of a core": f"{sum(cpu) / sum(seconds):.2%}",
    }


def main(count=50, *bots):
    entrants = line_up(bots or Settings.bots)
    seeds = range(FIRST_SEED, FIRST_SEED + int(count))
    games = {rules: [play(entrants, rules, seed) for seed in seeds] for rules in RULES}
    games["all"] = [game for each in games.values() for game in each]
    rows = [summary(label, entrants, each) for label, each in games.items()]
    print_table(f"Games on {BOARD}", rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
