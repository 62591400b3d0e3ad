"""A simulated day of the default programme: python -m tests.benchmarks.programme [day|fit] ...

`day [HOURS [SCREEN... | all]]` plays real games without drawing them, and adds up the time that
each step would be shown for. Every game is charged the most that explanations can add. It exits
with 1 if a limit is missed. `fit` prints the table `TYPICAL_STEPS`.
"""

import sys
from itertools import pairwise
from math import exp, log
from statistics import fmean, linear_regression, median
from typing import NamedTuple

import pygame

from snakesaver.grid.board import fit_board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.settings.table import Settings
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.strategies import new_game
from snakesaver.view.drawing.finale import TIMINGS
from snakesaver.view.fade import FADE_SECONDS
from snakesaver.view.programme import Programme
from snakesaver.view.scenes.base import Context
from snakesaver.view.span.arrangement import Screen, spans_of
from snakesaver.view.steps import Result
from snakesaver.view.thinking import timing
from tests.benchmarks.meters import print_row

HD = 1920, 1080
WIDE = Screen((0, 0, *HD), HD)
THREE = [WIDE, Screen((1920, 0, *HD), HD), Screen((-1920, 0, *HD), HD)]
UNEVEN = [
    Screen((0, 540, 1440, 900), (2880, 1800)),
    Screen((1440, 0, 2560, 1440), (2560, 1440)),
    Screen((4000, 0, 1080, 1920), (1080, 1920)),
]
# The screen, what is not as by default, and the limits in minutes: median and longest.
SCREENS = {
    "16:9": (HD, {}, 4, 8),
    "16:10": ((1920, 1200), {}, 4, 8),
    "portrait": ((1080, 1920), {}, 4, 8),
    "21:9": ((3440, 1440), {}, 12, 12),
    "sign": (HD, {"sign": "Back at 3", "clock": "24h"}, 4, 8),
    "span": (HD, {"span": spans_of(THREE)[0]}, 15, 15),
    "uneven-span": (UNEVEN[0].pixels, {"span": spans_of(UNEVEN)[0]}, 15, 15),
}


class Played(NamedTuple):
    style: str
    player: str
    level: str
    size: str
    until_finale: float  # Seconds.
    seconds: float
    crossing: float  # Seconds for the head to cross the screen's shorter side, while it moves.
    lurch: float  # The largest change of speed from one step to the next, as a share.
    won: bool


def play_one(programme):
    playback = programme.next_game(last_one_ended=True)
    scene, board, rates = playback.scene, playback.board, []
    for step in filter(None, playback._steps):
        scene.shown(step)
        rates.append(scene.rate)
    moving = sum(1 / rate for rate in rates)
    explanations = 1 + moving // timing.INTERVAL
    until_finale = moving + explanations * (timing.LONGEST + timing.EASING)
    span = programme.context.span
    across = span.cells_across(board) if span else min(board.width, board.height)
    return Played(
        programme.theme.style,
        *scene._solo.setup[:2],
        str(board),
        until_finale,
        until_finale + sum(TIMINGS[step.result]) + FADE_SECONDS,
        across * moving / len(rates),
        max(abs(later / earlier - 1) for earlier, later in pairwise(rates)),
        step.result is Result.FILLED,
    )


def play_for(seconds, screen, seed=1, span=None, **settings):
    """Return the games of a new profile."""
    programme, games = Programme(Context(Settings(**settings), screen, seed, span=span), None), []
    while sum(game.seconds for game in games) < seconds:
        games.append(play_one(programme))
    return games


def dull_runs(games):
    """Return how many runs of three games lack two styles, sizes or players, or a level."""
    dull = 0
    for run in zip(games, games[1:], games[2:], strict=False):
        styles, players, levels, sizes, *_ = map(set, zip(*run, strict=True))
        dull += min(map(len, (styles, players, sizes))) < 2 or levels == {"open"}
    return dull


def day(hours=24, *names):
    names = SCREENS if names == ("all",) else names or ["16:9"]
    columns = "First finale", "Median", "Longest", "Quickest crossing", "Largest lurch", "Dull runs"
    print_row("Screen", "Games", "Not won", *columns, heading=True)
    pygame.font.init()
    missed = False
    for name in names:
        screen, settings, median_limit, limit = SCREENS[name]
        games = play_for(3600 * float(hours), screen, **settings)
        first, minutes = games[0].until_finale, [game.seconds / 60 for game in games]
        crossing, dull = min(game.crossing for game in games), dull_runs(games)
        lengths = f"{first:.0f} s", f"{median(minutes):.1f} min", f"{max(minutes):.1f} min"
        lurch = max(game.lurch for game in games)
        lost = sum(not game.won for game in games)
        print_row(name, len(games), lost, *lengths, f"{crossing:.2f} s", f"{lurch:.1%}", dull)
        missed |= median(minutes) > median_limit or max(minutes) > limit
        if "span" not in settings:
            missed |= first > 120 or crossing < 0.8 or dull > 0
    return missed


def median_steps(name, boards):
    steps = []
    for seed, board in enumerate(boards):
        game, player = new_game(name, board, seed)
        while game.outcome is None:
            if decision := player.decide(game.position):
                game.step(decision.direction)
        steps.append(game.steps)
    return median(steps)


def fit():
    """Fit a power of the cells to open boards, and then one of the floor's share to levels."""
    for name in PLAYERS:
        games = 3 if name == "planner" else 15
        plain = {size: fit_board(HD, size) for size in (6, 8, 10, 12, 14, 20)}
        steps = {size: median_steps(name, [board] * games) for size, board in plain.items()}
        areas = [log(board.area) for board in plain.values()]
        power, constant = linear_regression(areas, [log(each) for each in steps.values()])
        shares, savings = [], []
        for size in (8, 10, 14):
            for family in FAMILIES:
                boards = [level_board(family, plain[size], seed) for seed in range(games)]
                if boards[0].walls:
                    shares.append(log(fmean(each.area for each in boards) / plain[size].area))
                    savings.append(log(median_steps(name, boards) / steps[size]))
        floor_power = max(0, linear_regression(shares, savings, proportional=True).slope)
        print(f'"{name}": ({exp(constant):.3f}, {power:.3f}, {floor_power:.2f}),', flush=True)


if __name__ == "__main__":
    command, *arguments = sys.argv[1:] or ["day"]
    sys.exit({"day": day, "fit": fit}[command](*arguments))
