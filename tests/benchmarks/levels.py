"""How the players do on each family of levels: python -m tests.benchmarks.levels [GAMES]"""

import statistics
import sys

from snakesaver.grid.board import fit_board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.lab.bench import play
from tests.benchmarks.meters import print_row
from tests.solo.games import referee

PLAYERS = ("planner", "cycle", "search")
SCREEN = 1920, 1080
FIRST_SEED = 100_000


def result(player, family, board, games):
    """Return the mean steps, and how many games filled the board if not all did."""
    steps, filled = [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        played = play(player, board, None, seed, family)
        steps.append(len(played.moves))
        filled += referee(level_board(family, board, seed), played) == "filled"
    return f"{statistics.fmean(steps):,.0f}" + (f" ({filled} filled)" if filled < games else "")


def main(games=5):
    print_row("Family", "Board", *(f"`{player}`" for player in PLAYERS), heading=True)
    for name, family in FAMILIES.items():
        board = fit_board(SCREEN, family.smallest)
        print_row(f"`{name}`", board, *(result(player, name, board, games) for player in PLAYERS))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
