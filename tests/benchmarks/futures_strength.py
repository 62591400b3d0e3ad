"""Play `futures` against the `futures` of another checkout, with equal CPU time for each move.

    python -m tests.benchmarks.futures_strength OTHER_CHECKOUT [--rules royale] [--serve]

Each side runs its own checkout's code in a process of its own, or with --serve behind that
checkout's `snakesaver serve --jobs 2`. CPU time, unlike the wall clock, gives both sides the same
chance on a busy machine. Each game prints the totals so far.
"""

import argparse
import os
import pickle
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from snakesaver import cli
from snakesaver.arena.bots import BOTS, find_entrant
from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.bots.futures import Futures
from snakesaver.arena.match import Match
from snakesaver.arena.rules import BoardState
from snakesaver.arena.rulesets import RULES
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board

BOARD = Board(11, 11)
TIMEOUT_MS = 10_000  # So long that only the CPU clock stops a search.
Z_95 = 1.96


class TimedFutures:
    """Thinks for `seconds` of CPU time, and adds what each move really took to the file `log`.

    A search stops only between slices, so what one move overruns is taken from the next.
    """

    def __init__(self, seconds, log):
        self.bot, self.seconds, self.log, self.overrun = Futures(), seconds, log, 0

    def think(self, senses, snake, budget):
        started, allowed = time.thread_time(), self.seconds - self.overrun
        for move in self.bot.think(senses, snake, sys.maxsize):  # noqa: B007
            if time.thread_time() - started >= allowed:
                break
        took = time.thread_time() - started
        self.overrun = min(max(0, took - allowed), self.seconds)
        print(took, file=appending(self.log), flush=True)
        yield move


@cache
def appending(path):
    return Path(path).open("a")


def run_side(how, seconds, log):
    """Be one side. This runs on that side's checkout."""
    make = partial(TimedFutures, float(seconds), log)
    if how == "serve":
        BOTS["timed"] = Entrant("timed", make)
        sys.exit(cli.main(["serve", "--bot", "timed", "--port", "0", "--jobs", "2"]))
    bot = make()
    while sys.stdin.buffer.peek():
        fields, snake = pickle.load(sys.stdin.buffer)
        # An earlier checkout's states may have fewer fields.
        state = BoardState(*(BOARD, *fields)[: len(BoardState._fields)])
        [move] = bot.think(Senses(state), snake, 0)
        pickle.dump(move.direction, sys.stdout.buffer)
        sys.stdout.flush()


class PipedBot:
    def __init__(self, process):
        self.process = process

    def think(self, senses, snake, budget):
        pickle.dump((senses.state[1:], snake), self.process.stdin)
        self.process.stdin.flush()
        yield Move(pickle.load(self.process.stdout), ())


@contextmanager
def side(checkout, serve, seconds, log):
    """Yield the entrant that plays with this checkout's code."""
    with subprocess.Popen(
        [sys.executable, __file__, "--side", "serve" if serve else "pipe", str(seconds), log],
        env=os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        if not serve:
            yield Entrant(str(checkout), partial(PipedBot, process))
            return
        try:
            yield find_entrant(process.stdout.readline().split()[-1].decode())
        finally:
            process.send_signal(signal.SIGINT)


def interval(wins, games):
    """Return Wilson's 95% interval for the share of games won."""
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return [(wins + Z_95**2 / 2 + sign * spread) / (games + Z_95**2) for sign in (-1, 1)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--rules", choices=RULES, default="standard")
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--ms", type=float, default=2, help="CPU time for each move")
    parser.add_argument("--seed", type=int, default=800_000, help="of the first game")
    args = parser.parse_args()
    if not (args.checkout / "snakesaver").is_dir():  # Or this one would play itself.
        parser.error(f"{args.checkout} is not a checkout")
    with ExitStack() as stack, patch("snakesaver.arena.match.DEFAULT_TIMEOUT_MS", TIMEOUT_MS):
        folder, entrants, logs = Path(stack.enter_context(TemporaryDirectory())), [], []
        for index, checkout in enumerate([Path(__file__).parents[2], args.checkout.resolve()]):
            logs.append(stack.enter_context((folder / str(index)).open("a+")))
            player = side(checkout, args.serve, args.ms / 1000, logs[-1].name)
            entrants.append(stack.enter_context(player))
        winners, times, missed = Counter(), [[], []], 0
        for log in logs:
            log.read()  # A server's rehearsals.
        for seed in range(args.seed, args.seed + args.games):
            match = Match(BOARD, entrants, seed, rules=RULES[args.rules])
            list(match.play())
            winners[match.winner] += 1
            missed += sum(misses.total() for misses in match.misses.values())
            for log, took in zip(logs, times, strict=True):
                took += map(float, log)
            ours, theirs = (1000 * sum(took) / len(took) for took in times)
            low, high = interval(winners[0], winners.total())
            print(
                f"won {winners[0]}, lost {winners[1]}, drew {winners[None]}:"
                f" {winners[0] / winners.total():.1%} ({low:.1%} to {high:.1%});"
                f" {len(times[0])} turns, {missed} moves missed,"
                f" mean ms a move {ours:.2f} against {theirs:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    run_side(*sys.argv[2:]) if sys.argv[1:2] == ["--side"] else main()
