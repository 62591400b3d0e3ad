"""Play `futures` against the `futures` of another checkout, with equal CPU time for each move.

    python -m tests.benchmarks.futures_strength OTHER_CHECKOUT [--games 300] [--ms 20]

The other checkout thinks in a process of its own. CPU time, unlike the wall clock, gives both
sides the same chance on a busy machine. Each game prints the totals so far.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from functools import cache

from snakesaver.arena import rules
from snakesaver.arena.bots import base, find_entrant
from snakesaver.arena.match import Match
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction


def timed_move(bot, state, seat, seconds):
    """Return the bot's direction after `seconds` of CPU time, and the time that it really took."""
    started = time.thread_time()
    (snake,) = (snake for snake in state.snakes if snake.seat == seat)
    for move in bot.think(Senses(state), snake, sys.maxsize):  # noqa: B007
        if time.thread_time() - started >= seconds:
            break
    return move.direction, time.thread_time() - started


def answer_moves():
    """Answer each line of input with a move. This runs on the other checkout's code."""
    bot, board_of = find_entrant("futures").make(), cache(Board)
    state_class = getattr(rules, "BoardState", None) or rules.Position  # Its name at af8b9c2.
    for line in sys.stdin:
        size, snakes, food, seat, seconds = json.loads(line)
        board = board_of(*size)
        state = state_class(board, tuple(rules.new_snake(board, *snake) for snake in snakes), food)
        print(json.dumps(timed_move(bot, state, seat, seconds)), flush=True)


class TimedBot:
    """Plays the moves of `choose`, and notes what each took."""

    def __init__(self, choose, seconds):
        self.choose, self.seconds, self.took = choose, seconds, []

    def think(self, senses, snake, budget):
        direction, took = self.choose(senses.state, snake.seat, self.seconds)
        self.took.append(took)
        yield base.Move(Direction(direction), ())


def ask(process, state, seat, seconds):
    size = state.board.width, state.board.height
    snakes = [(snake.seat, snake.body, snake.health) for snake in state.snakes]
    print(json.dumps([size, snakes, state.food, seat, seconds]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--ms", type=float, default=20, help="CPU time for each move")
    parser.add_argument("--seed", type=int, default=500_000, help="of the first game")
    args = parser.parse_args()
    with subprocess.Popen(
        [sys.executable, "-c", f"import runpy; runpy.run_path({__file__!r})['answer_moves']()"],
        cwd=args.checkout,
        env=os.environ | {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        bot = find_entrant("futures").make()
        ours = TimedBot(lambda *question: timed_move(bot, *question), args.ms / 1000)
        theirs = TimedBot(lambda *question: ask(process, *question), args.ms / 1000)
        entrants = [base.Entrant("this", lambda: ours), base.Entrant("other", lambda: theirs)]
        winners = Counter()
        for seed in range(args.seed, args.seed + args.games):
            match = Match(Board(11, 11), entrants, seed)
            list(match.play())
            winners[match.winner] += 1
            means = [1000 * sum(side.took) / len(side.took) for side in (ours, theirs)]
            print(
                f"won {winners[0]}, lost {winners[1]}, drew {winners[None]}:"
                f" {winners[0] / winners.total():.1%} in {len(ours.took)} turns;"
                f" mean ms a move {means[0]:.2f} against {means[1]:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
