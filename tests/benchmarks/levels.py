"""Print the tables of docs/levels.md: python -m tests.benchmarks.levels [steps|sizes|resume]"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter, deque
from itertools import count, product
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import maze_cycle
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.lab.bench import play
from tests.benchmarks.meters import print_row
from tests.solo.games import referee

PLAYERS = ("planner", "cycle", "search")
SIZES = ((14, 14), (18, 14), (24, 14), (14, 24), (32, 14), (32, 18))
FIRST_SEED = 100_000
SCREEN = 1920, 1080


def refereed(player, board, family, seed):
    """Play a game, and return its outcome by the tests' referee, and its steps."""
    played = play(player, board, None, seed, family)
    return referee(level_board(family, board, seed), played), len(played.moves)


def steps(games=20):
    print_row("24x14", *(f"`{name}`, steps" for name in PLAYERS), "`search` filled", heading=True)
    totals, all_filled = Counter(), 0
    for family in FAMILIES:
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        runs = {name: [refereed(name, Board(24, 14), family, n) for n in seeds] for name in PLAYERS}
        means = {name: round(statistics.fmean(n for _, n in runs[name])) for name in PLAYERS}
        filled = [outcome for outcome, _ in runs["search"]].count("filled")
        print_row(f"`{family}`", *(f"{mean:,}" for mean in means.values()), f"{filled} of {games}")
        totals.update(means)
        all_filled += filled
    sums = (f"{totals[name]:,}" for name in PLAYERS)
    print_row("Sum", *sums, f"{all_filled} of {games * len(FAMILIES)}")


def sizes():
    print_row("Every family at six sizes", "Filled", "Looped", "Crashed", heading=True)
    for name in PLAYERS:
        games = enumerate(product(SIZES, FAMILIES), FIRST_SEED)
        ends = Counter(refereed(name, Board(*size), level, n)[0] for n, (size, level) in games)
        print_row(f"`{name}`", ends["filled"], ends["looped"], ends["crashed"])


def save_a_crowded_game(path, player):
    """Save a 64x36 game that is 90% full, with a new food that the player has yet to think on."""
    from snakesaver.solo.series import Series

    series, board = Series(count(1), path), Board(64, 36)
    solo = series.next_game(board, player, "open")
    cycle, length = solo.player.track or maze_cycle(board, Random(1)), board.area * 9 // 10
    position = solo.game.position
    position.body, position.food = deque(reversed(cycle[:length])), cycle[length + 100]
    position.free = board.everywhere ^ board.mask(position.body)
    solo.game.food_draws = 5300
    series.save()


def seconds_to_first_move(player):
    """Return how long a new Show takes to draw a frame with the snake in it."""
    import pygame

    from snakesaver.settings.table import Settings
    from snakesaver.view.show import Show

    settings = Settings(strategy=player, level="open", grid_size=36, theme="aurora")
    surface = pygame.Surface(SCREEN, depth=32)
    began = time.perf_counter()
    show = Show(settings, SCREEN, 1, monitor=0)
    while show.playback.step is None:
        show.advance(1 / 60)
    show.draw(surface)
    return time.perf_counter() - began


def resume():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from snakesaver.files import data_folder

    print_row("First frame on 64x36", "New game, s", "Resumed at 90% full, s", heading=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        path = data_folder() / "games" / "monitor-0.json"
        for player in PLAYERS:
            fresh, resumed = [], []
            for _ in range(5):
                path.unlink(missing_ok=True)
                fresh.append(seconds_to_first_move(player))
                save_a_crowded_game(path, player)
                resumed.append(seconds_to_first_move(player))
            assert list(path.parent.iterdir()) == [path], "the save was set aside"
            print_row(f"`{player}`", *(f"{statistics.median(s):.3f}" for s in (fresh, resumed)))


if __name__ == "__main__":
    PARTS = {"steps": steps, "sizes": sizes, "resume": resume}
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
