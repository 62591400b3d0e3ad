"""`snakesaver bench`: play solo games without a window, and compare the strategies."""

import json
import statistics
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.lab.report import plotting, print_table, recording, with_progress
from snakesaver.lab.workers import Workers, start_workers
from snakesaver.solo.game import Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.simple import OneStepPlayer
from snakesaver.solo.run import STRATEGIES, Run, new_game

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOT_BANDS = 20


class Played(NamedTuple):
    seed: int
    stall_after: int
    moves: str
    outcome: Outcome
    meals: list[int]  # The steps that each food took.
    seconds: float


def play(player_name: str, board: Board, stall_after: int | None, seed: int) -> Played:
    started = time.process_time()
    game, player = new_game(player_name, board, seed, stall_after)
    position, moves, meals = game.position, [], []
    while game.outcome is None:
        if decision := player.decide(position):
            length, hunger = len(position.body), position.hunger
            game.step(decision.direction)
            moves.append("URDL"[decision.direction])
            if len(position.body) > length:
                meals.append(hunger + 1)
    seconds = time.process_time() - started
    return Played(seed, game.stall_after, "".join(moves), game.outcome, meals, seconds)


def play_run(
    workers: Workers, strategy: str, board: Board, seeds: range, stall_after: int | None
) -> Iterator[Played]:
    """The games in order. All are tried by the usual player, so that `auto` uses every core."""
    run = Run(strategy)
    usual = run.next_player
    # A simple player's game can be over sooner than a message between processes.
    batch = 1 + min(50, len(seeds) // 100) * issubclass(PLAYERS[usual], OneStepPlayer)
    for played in workers.map(partial(play, usual, board, stall_after), seeds, batch):
        if run.next_player != usual:
            played = play(run.next_player, board, stall_after, played.seed)
        run.count(played.outcome)
        yield played


@dataclass
class Results:
    strategy: str
    board: Board
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    scores: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    seconds: float = 0
    band_meals: Counter[int] = field(default_factory=Counter)
    band_steps: Counter[int] = field(default_factory=Counter)

    def add(self, played: Played) -> None:
        self.outcomes[played.outcome] += 1
        self.scores.append(len(played.meals))
        self.steps.append(len(played.moves))
        self.seconds += played.seconds
        for length, steps in enumerate(played.meals, 1):
            band = length * PLOT_BANDS // self.board.area
            self.band_meals[band] += 1
            self.band_steps[band] += steps

    def summary(self) -> dict[str, Any]:
        return {
            "strategy": self.strategy,
            "games": len(self.steps),
            **{outcome.value: self.outcomes[outcome] for outcome in Outcome},
            "mean_score": round(statistics.fmean(self.scores), 2),
            "score_error": round(_standard_error(self.scores), 2),
            "best_score": max(self.scores),
            "worst_score": min(self.scores),
            "mean_steps": round(statistics.fmean(self.steps), 1),
            "steps_error": round(_standard_error(self.steps), 1),
            "seconds_per_game": round(self.seconds / len(self.steps), 5),
        }


def _standard_error(values: Sequence[int]) -> float:
    return statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else 0.0


def _table_row(summary: dict[str, Any]) -> dict[str, object]:
    return {
        **{key: summary[key] for key in ("strategy", "filled", "looped", "crashed")},
        "score": "{mean_score:.1f}±{score_error:.1f}".format_map(summary),
        "best": summary["best_score"],
        "worst": summary["worst_score"],
        "steps": "{mean_steps:.0f}±{steps_error:.0f}".format_map(summary),
        "s/game": f"{summary['seconds_per_game']:.3f}",
    }


def _plot(figure: "Figure", everyone: list[Results]) -> None:
    from matplotlib.ticker import LogLocator

    axes = figure.subplots()
    for results in everyone:
        bands = sorted(results.band_meals)
        axes.plot(
            [(band + 0.5) * 100 / PLOT_BANDS for band in bands],
            [results.band_steps[band] / results.band_meals[band] for band in bands],
            marker=".",
            label=results.strategy,
        )
    axes.set(xlabel="board full (%)", ylabel="steps per food", xlim=(0, 100), yscale="log")
    axes.set_title(f"{everyone[0].board}, {len(everyone[0].steps)} games each")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(alpha=0.25, which="both")
    figure.legend(loc="outside right upper")


def main(args: Namespace) -> int:
    board: Board = args.board
    if board.width % 2 or board.height % 2:
        raise UserError(f"--board {board}: both sides must be even")
    seeds = range(args.seed, args.seed + args.games)
    everyone = [Results(name, board) for name in dict.fromkeys(args.strategy or STRATEGIES)]
    with (
        plotting(args.plot) as figure,
        recording(args.record) as record,
        start_workers(min(args.jobs, args.games)) as workers,
    ):
        for results in everyone:
            games = play_run(workers, results.strategy, board, seeds, args.stall_after)
            for played in with_progress(games, len(seeds), results.strategy):
                results.add(played)
                record(
                    {"strategy": results.strategy, "width": board.width, "height": board.height}
                    | {"seed": played.seed, "stall_after": played.stall_after}
                    | {"moves": played.moves, "outcome": played.outcome.value}
                )
        if figure:
            _plot(figure, everyone)
    summaries = [results.summary() for results in everyone]
    if args.json:
        print(json.dumps({"board": str(board), "seed": args.seed, "results": summaries}))
    else:
        rows = [_table_row(summary) for summary in summaries]
        print_table(f"{args.games} games each on {board}, from seed {args.seed}", rows)
    return 0
