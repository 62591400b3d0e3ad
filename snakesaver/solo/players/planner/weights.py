"""What the planner values and how far it looks, by the board's size and how full it is."""

from math import sqrt
from typing import NamedTuple

UNIT = 256  # Per-cell weights are whole 256ths of a step, so their sums are exact everywhere.


class Weights(NamedTuple):
    hug: int  # Reward for passing a junction that the body already passes.
    wall: int  # Reward for a cell beside a wall.
    rim: int  # Reward for a cell far from the centre.
    reach: float  # Cost of each step of mean distance to the next food.
    spread: float  # Cost of each step of mean distance between free cells, `horizon` steps on.
    horizon: int
    rounds: int  # Of four steps: how far the spread is measured.
    slack: int  # The most steps that the beam search may add to the shortest route.
    patience: int  # Steps that the beam search goes on for without a better route.


def weights_for(area: int, length: int) -> Weights:
    """Return the weights for a snake of `length` on a floor of `area` cells."""
    fill = length / area
    scale = sqrt(area) / 30

    def by_fill(early: float, middle: float, late: float) -> float:
        """Interpolate between the values at 20%, 50% and 80% full."""
        along = min(max((fill - 0.5) / 0.3, -1.5), 1.5)
        return max(0.0, middle + along * (late - middle if along > 0 else middle - early))

    return Weights(
        hug=round(UNIT * scale * by_fill(0.9, 5.25, 7.2)),
        wall=round(UNIT * scale * by_fill(0.33, 1.85, 2.2)),
        rim=round(UNIT * by_fill(0.33, 0.29, 0.16)),
        reach=by_fill(1.1, 1.25, 1.9),
        spread=scale * by_fill(1.3, 2.4, 1.6),
        horizon=min(length, round(scale * sqrt(scale) * by_fill(88, 146, 135))),
        rounds=max(2, round(16 * scale)),
        slack=max(8, round(scale * by_fill(40, 120, 120))),
        patience=max(12, round(56 * min(1, scale))),
    )
