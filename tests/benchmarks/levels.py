"""How the players do on levels: python -m tests.benchmarks.levels [steps|sizes|resume]"""

import mmap
import statistics
import sys
import tempfile
import time
from collections import Counter, deque
from itertools import count, product
from pathlib import Path
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import maze_cycle
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.lab.bench import play
from snakesaver.solo.series import Series
from tests.benchmarks.meters import print_row
from tests.desktop.harness import FROM_SOURCE, PATIENCE, QUIET, XDesktop, eventually
from tests.solo.games import referee

PLAYERS = ("planner", "cycle", "search")
SIZES = ((14, 14), (18, 14), (24, 14), (14, 24), (32, 14), (32, 18))
FIRST_SEED = 100_000
SAMPLED_BLUES = slice(4096, None, 4 * 499)  # Of Xvfb's file: past its header, every 499th pixel.


def refereed(player, board, family, seed):
    """Play a game, and return its outcome by the tests' referee, and its steps."""
    played = play(player, board, None, seed, family)
    return referee(level_board(family, board, seed), played), len(played.moves)


def steps(games=10):
    print_row("24x14", *(f"`{name}`, steps" for name in PLAYERS), "`search` filled", heading=True)
    totals, all_filled = Counter(), 0
    for family in FAMILIES:
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        runs = {name: [refereed(name, Board(24, 14), family, n) for n in seeds] for name in PLAYERS}
        assert {end for name in ("planner", "cycle") for end, _ in runs[name]} == {"filled"}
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
    series, board = Series(count(1), path), Board(64, 36)
    solo = series.next_game(board, player, "open")
    cycle, length = solo.player.track or maze_cycle(board, Random(1)), board.area * 9 // 10
    position = solo.game.position
    position.body, position.food = deque(reversed(cycle[:length])), cycle[length + 100]
    position.free = board.everywhere ^ board.mask(position.body)
    solo.game.food_draws = 5300
    series.save()


def seconds_to_first_frame(desktop, screen, player, is_resumed):
    """Return how long the saver takes to show a new board, or the whole of a resumed snake."""

    def is_drawn():
        blues = screen[SAMPLED_BLUES]
        if statistics.median_low(blues) in (0, blank):
            return False  # The desktop, or a window that has yet to be drawn in.
        # The picture fades in, so the snake is told by being bright beside the floor.
        half = max(blues) / 2
        return not is_resumed or sum(blue > half for blue in blues) > len(blues) // 4

    flags = ["--strategy", player, "--level", "open", "--grid-size", "36", "--theme", "aurora"]
    blank, launched = statistics.median_low(screen[SAMPLED_BLUES]), time.monotonic()
    saver = desktop.start([*FROM_SOURCE, *flags], **QUIET)
    while not is_drawn():
        assert saver.poll() is None, "the saver left"
        assert time.monotonic() - launched < PATIENCE, "the picture never came"
        time.sleep(0.002)
    seconds = time.monotonic() - launched
    saver.terminate()
    saver.wait()
    eventually(lambda: statistics.median_low(screen[SAMPLED_BLUES]) == blank, "the desktop is back")
    return seconds


def resume(launches=5):
    print_row("First frame on 64x36", "New game, s", "Resumed at 90% full, s", heading=True)
    with tempfile.TemporaryDirectory() as folder:
        server = ["Xvfb", "-screen", "0", "1920x1080x24", "-fbdir", folder]
        path = Path(folder, "snakesaver", "games", "monitor-0.json")
        with XDesktop(server=server) as desktop, Path(folder, "Xvfb_screen0").open("rb") as file:
            desktop.env |= {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
            screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            time.sleep(1)  # For the window manager to paint the desktop.
            for player in PLAYERS:
                fresh, resumed = [], []
                for _ in range(launches):
                    path.unlink(missing_ok=True)
                    fresh.append(seconds_to_first_frame(desktop, screen, player, False))
                    path.unlink(missing_ok=True)
                    save_a_crowded_game(path, player)
                    resumed.append(seconds_to_first_frame(desktop, screen, player, True))
                medians = map(statistics.median, (fresh, resumed))
                print_row(f"`{player}`", *(f"{seconds:.2f}" for seconds in medians))


if __name__ == "__main__":
    PARTS = {"steps": steps, "sizes": sizes, "resume": resume}
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
