"""What the planner values and how far it looks, by the board's size and how full it is."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.solo.players.planner.fitted import TABLES

UNIT = 256  # Per-cell rewards are whole 256ths of a step, so their sums are exact everywhere.
SMALL_AREA, LARGE_AREA = 150, 600
USUAL_REACH = 1.15  # On a tidy board, as a multiple of the square root of the free cells.

WeightTable = Mapping[str, Sequence[float]]  # Each weight's values at 20%, 50% and 80% full.


class Weights(NamedTuple):
    hug: float  # Reward for passing a junction that the body already passes.
    outer_hug: float  # The share that a hug gains for each unit of distance from the centre.
    old_hug: float  # The share that a hug loses if its passes are a whole snake apart.
    tight_hug: float  # The share that a hug keeps in a tight turn.
    wall: int  # Reward for a cell beside a wall.
    rim: float  # Reward for a cell far from the centre.
    neck: float  # Cost of each cell of the neck that lies beside the body or a wall.
    neck_length: int
    stretch: float  # Reward for each step of mean distance from the head to the body.
    reach: float  # Cost of each step of mean distance to the next food.
    spread: float  # Cost of each step of mean distance between free cells, `horizon` steps on.
    horizon: int
    rounds: int  # Of four steps: how far the spread is measured.
    beam_hug: float  # The beam search's own `hug`.
    beam_neck: float  # The beam search's own `neck`.
    beam_aside: float  # Its reward for a cell far from the middle of the free cells.
    pocket: float  # Its cost for each step that the next food is expected to be shut in.
    slack: int  # The most steps that it may add to the shortest route.
    patience: int  # Steps that it goes on for without a better route.


def table_for(board: Board) -> WeightTable:
    """Return the table that was fitted to the boards most like `board`."""
    if board.walls:
        return TABLES["levels"]
    if board.area < SMALL_AREA:
        return TABLES["tiny"]
    return TABLES["large" if board.area >= LARGE_AREA else "small"]


def weights_for(table: WeightTable, area: int, length: int, reach: float) -> Weights:
    """Return the weights for a snake of `length` on a floor of `area` cells.

    `reach` is its mean distance to a free cell. The longer that is, the more tidying is worth.
    """
    scale = sqrt(area) / 30
    along = min(max((length / area - 0.5) / 0.3, -1.5), 1.5)

    def by_fill(early: float, middle: float, late: float) -> float:
        return middle + along * (late - middle if along > 0 else middle - early)

    value = {name: by_fill(*values) for name, values in table.items()}
    clutter = min(reach / (USUAL_REACH * sqrt(area - length)), 2.0) - 1
    tidiness = UNIT * scale * max(0.0, 1 + value["clutter"] * clutter)
    hug = tidiness * max(0.0, value["hug"])
    return Weights(
        hug=hug,
        outer_hug=value["outer_hug"],
        old_hug=value["old_hug"],
        tight_hug=value["tight_hug"],
        wall=round(tidiness * max(0.0, value["wall"])),
        rim=UNIT * value["rim"],
        neck=scale * value["neck"],
        neck_length=min(length, round(24 * scale)),
        stretch=value["stretch"],
        reach=value["reach"],
        spread=scale * max(0.0, value["spread"]),
        horizon=min(length, max(0, round(scale * sqrt(scale) * value["horizon"]))),
        rounds=max(2, round(16 * scale)),
        beam_hug=hug * value["beam_hug"],
        beam_neck=scale * value["beam_neck"],
        beam_aside=UNIT * value["beam_aside"],
        pocket=max(0.0, value["pocket"]),
        slack=max(8, round(scale * by_fill(50, 120, 120))),
        patience=max(12, round(56 * min(1, scale))),
    )
