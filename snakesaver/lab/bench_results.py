"""What `bench` reports of a strategy's games. It keeps sums, so its memory does not grow."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from snakesaver.grid.board import Board
from snakesaver.solo.game import Outcome

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOT_BANDS = 20


class PlayedGame(NamedTuple):
    seed: int
    walls: frozenset[tuple[int, int]]
    start: tuple[int, int]
    stall_after: int
    moves: str
    outcome: Outcome
    meals: list[int]  # The steps that each food took.
    seconds: float


class GameRank(NamedTuple):
    """Sorts games from best to worst."""

    cells_left: int
    steps_per_cell: float
    seed: int


@dataclass
class RunningMean:
    count: int = 0
    total: int = 0
    total_of_squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.total_of_squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def standard_error(self) -> float:
        if self.count < 2:
            return 0.0
        spread = self.count * self.total_of_squares - self.total**2
        return sqrt(spread / (self.count - 1)) / self.count


class StrategyResults:
    def __init__(self, strategy: str, board: Board) -> None:
        self.strategy, self.board = strategy, board
        self.outcomes: Counter[Outcome] = Counter()
        self.scores, self.steps = RunningMean(), RunningMean()
        self.seconds = 0.0
        self.score_range: list[int] = []
        self.best_and_worst: list[GameRank] = []
        self.band_meals, self.band_steps = [0] * PLOT_BANDS, [0] * PLOT_BANDS

    def add(self, played: PlayedGame) -> None:
        score, steps = len(played.meals), len(played.moves)
        area = self.board.width * self.board.height - len(played.walls)
        self.outcomes[played.outcome] += 1
        self.scores.add(score)
        self.steps.add(steps)
        self.seconds += played.seconds
        scores = [*self.score_range, score]
        self.score_range = [min(scores), max(scores)]
        ranks = [*self.best_and_worst, GameRank(area - 1 - score, steps / area, played.seed)]
        self.best_and_worst = [min(ranks), max(ranks)]
        for length, meal_steps in enumerate(played.meals, 1):
            band = length * PLOT_BANDS // area
            self.band_meals[band] += 1
            self.band_steps[band] += meal_steps

    def summary(self) -> dict[str, Any]:
        """Return the results as `--json` prints them."""
        (worst_score, best_score), (best, worst) = self.score_range, self.best_and_worst
        return {
            "strategy": self.strategy,
            "games": self.steps.count,
            **{outcome.value: self.outcomes[outcome] for outcome in Outcome},
            "mean_score": round(self.scores.mean, 2),
            "score_error": round(self.scores.standard_error, 2),
            "best_score": best_score,
            "worst_score": worst_score,
            "best_seed": best.seed,
            "worst_seed": worst.seed,
            "mean_steps": round(self.steps.mean, 1),
            "steps_error": round(self.steps.standard_error, 1),
            "seconds_per_game": round(self.seconds / self.steps.count, 5),
        }

    def table_row(self) -> dict[str, object]:
        summary = self.summary()
        return {
            **{key: summary[key] for key in ("strategy", "filled", "looped", "crashed")},
            "score": "{mean_score:.1f}±{score_error:.1f}".format_map(summary),
            "best": summary["best_score"],
            "worst": summary["worst_score"],
            "steps": "{mean_steps:.0f}±{steps_error:.0f}".format_map(summary),
            "s/game": f"{summary['seconds_per_game']:.3f}",
        }

    def seeds_row(self) -> dict[str, object]:
        best, worst = self.best_and_worst
        return {"strategy": self.strategy, "best game": best.seed, "worst game": worst.seed}


def plot(figure: "Figure", title: str, everyone: list[StrategyResults]) -> None:
    """Draw each strategy's steps per food against how full the board is."""
    from matplotlib.ticker import LogLocator

    axes = figure.subplots()
    for results in everyone:
        bands = [band for band, meals in enumerate(results.band_meals) if meals]
        axes.plot(
            [(band + 0.5) * 100 / PLOT_BANDS for band in bands],
            [results.band_steps[band] / results.band_meals[band] for band in bands],
            marker=".",
            label=results.strategy,
        )
    axes.set(xlabel="board full (%)", ylabel="steps per food", xlim=(0, 100), yscale="log")
    axes.set_title(title, parse_math=False)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(alpha=0.25, which="both")
    figure.legend(loc="outside right upper")
