"""Lay one grid of blocks over monitors, with its lines on their seams."""

import math
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from pygame import Rect

from snakesaver.grid.board import MIN_SIDE
from snakesaver.grid.levels.blocks import MAX_BLOCKS, Block, blocks_in, pieces
from snakesaver.view.drawing.walls import FRAME
from snakesaver.view.span.monitors import AXES, HIGH, LOW, Monitor

SHRINKINGS = [1 - 0.02 * step for step in range(10)]  # A smaller block may leave less margin.


class Run(NamedTuple):
    """The blocks that one monitor shows along one axis."""

    first: int
    blocks: int
    middle: float  # On the desktop.
    spare: float  # Points by which it could move either way.


class Plan(NamedTuple):
    block: float  # Points.
    runs: list[tuple[Run, Run]]  # By monitor, and then by axis.

    @property
    def parts(self) -> list[Rect]:
        return [Rect(x.first, y.first, x.blocks, y.blocks) for x, y in self.runs]

    @property
    def size(self) -> tuple[int, int]:
        """In blocks."""
        return Rect(0, 0, 1, 1).unionall(self.parts).size

    @property
    def floor(self) -> set[Block]:
        return {block for part in self.parts for block in blocks_in(*part)}


def best_plan(monitors: Sequence[Monitor], grid_size: int) -> Plan | None:
    """Return the plan that fills the monitors best, or None if no board can be played.

    It has about `grid_size` cells along the shorter side of the largest monitor.
    """
    index = max(range(len(monitors)), key=lambda each: monitors[each].screen.short_side)
    axis = 1 - monitors[index].screen.longer_axis
    low, high = monitors[index].room(axis, 0)
    largest = (high - low) / (grid_size / 2 + FRAME) - 1e-6

    def merit(plan: Plan) -> tuple[bool, float]:
        is_as_asked = 2 * plan.runs[index][axis].blocks == grid_size
        return is_as_asked, sum(part.w * part.h for part in plan.parts) * plan.block**2

    plans = (_plan_with(monitors, block) for block in _blocks_to_try(monitors, largest))
    return next(filter(_is_playable, sorted(plans, key=merit, reverse=True)), None)


def _blocks_to_try(monitors: Sequence[Monitor], largest: float) -> list[float]:
    for monitor, axis in product(monitors, AXES):
        if len(monitor.seam_ends(axis)) == 2:  # It must hold a whole number of them.
            length = monitor.screen.area[2 + axis]
            return [length / (math.ceil(length / largest) + more) for more in (0, 1)]
    return [largest * share for share in SHRINKINGS]


def _plan_with(monitors: Sequence[Monitor], block: float) -> Plan:
    across, down = (_best_runs(monitors, axis, block) for axis in AXES)
    return Plan(block, list(zip(across, down, strict=True)))


def _is_playable(plan: Plan) -> bool:
    return (
        all(run.blocks > 0 for runs in plan.runs for run in runs)
        and 2 * min(plan.size) >= MIN_SIDE
        and math.prod(plan.size) <= MAX_BLOCKS
        and not any(one.colliderect(other) for one, other in combinations(plan.parts, 2))
        and len(pieces(plan.floor)) == 1
    )


def _best_runs(monitors: Sequence[Monitor], axis: int, block: float) -> list[Run]:
    """Return each monitor's run, with the grid placed where the most blocks fit."""
    rooms = [(monitor.room(axis, block), monitor.seam_ends(axis)) for monitor in monitors]
    seams = [room[end] for room, ends in rooms for end in ends]
    # The best place lies midway between two at which some monitor gains or loses a block.
    edges = {edge for room, _ in rooms for edge in room}
    midway = ((a + b + turn * block) / 2 for a, b in combinations(edges, 2) for turn in (0, 1))
    tried = ([_run(*each, origin, block) for each in rooms] for origin in seams or sorted(midway))
    runs = max(tried, key=lambda runs: (sum(r.blocks for r in runs), min(r.spare for r in runs)))
    first = min(run.first for run in runs)
    return [run._replace(first=run.first - first) for run in runs]


def _run(room: tuple[float, float], seam_ends: list[int], origin: float, block: float) -> Run:
    """Return the whole blocks in `room`, on a grid that has a line at `origin`."""
    low, high = (room[LOW] - origin) / block, (room[HIGH] - origin) / block
    if not seam_ends:
        first, last = math.ceil(low), math.floor(high)
    elif seam_ends == [LOW]:
        first, last = round(low), round(low) + int(high - low)
    elif seam_ends == [HIGH]:
        first, last = round(high) - int(high - low), round(high)
    else:
        first, last = round(low), round(high)
    spare = 0 if seam_ends else block * min(first - low, high - last)
    return Run(first, last - first, origin + block * (first + last) / 2, spare)
