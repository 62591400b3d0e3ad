"""The boards that a group of monitors makes, and where each monitor shows its part."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import product

from pygame import Rect

from snakesaver.grid.board import MIN_SIDE, Board
from snakesaver.grid.levels.blocks import board_with_floor, floor_of
from snakesaver.settings.table import GRID_SIZE
from snakesaver.view.drawing.layout import Layout, drift
from snakesaver.view.drawing.walls import FRAME
from snakesaver.view.span.monitors import (
    AXES,
    ENDS,
    HIGH,
    LOW,
    Monitor,
    Screen,
    X,
    Y,
    touching_groups,
)
from snakesaver.view.span.planning import Plan, best_plan

__all__ = ["Screen", "Span", "spans_of"]

GRID_SIZES = range(MIN_SIDE, GRID_SIZE.most + 1, 2)


class Span:
    """Monitors that touch. The first is the lead."""

    def __init__(self, monitors: Sequence[Monitor]) -> None:
        self.monitors = monitors
        self.numbers = [monitor.number for monitor in monitors]
        self._plan = cache(partial(best_plan, monitors))
        self._plan_of = lru_cache(8)(self._find_plan)

    @property
    def is_playable(self) -> bool:
        return any(map(self._plan, GRID_SIZES))

    def board(self, grid_size: int) -> Board:
        """Return the board with about `grid_size` cells across the largest monitor."""
        nearest = sorted(GRID_SIZES, key=lambda size: abs(size - grid_size))
        plan = next(filter(None, map(self._plan, nearest)))
        return board_with_floor(*plan.size, plan.floor)

    def fits(self, board: Board) -> bool:
        """Return whether `board` is one of this span's, with any walls added."""
        return self._plan_of(board) is not None

    def cells_across(self, board: Board) -> float | None:
        """Return how many cells would cross the largest monitor's shorter side, if it fits."""
        plan = self._plan_of(board)
        return plan and 2 * max(monitor.screen.short_side for monitor in self.monitors) / plan.block

    def parts(self, board: Board) -> list[Rect]:
        """Return each monitor's part, or none if the board does not fit."""
        plan = self._plan_of(board)
        return plan.parts if plan else []

    def lay_out(
        self, index: int, board: Board, cell_size: Callable[[int], int], arrangement: int
    ) -> Layout:
        """Return one monitor's layout, in which the board runs off the screen at its seams."""
        plan, monitor = self._plan_of(board), self.monitors[index]
        assert plan
        runs, screen = plan.runs[index], monitor.screen
        most = (screen.pixels[axis] / runs[axis].blocks for axis in AXES)
        cell = max(1, cell_size(int(min(plan.block * screen.scale, *most) / 2 + 1e-6)))
        part = Rect(0, 0, 2 * cell * runs[X].blocks, 2 * cell * runs[Y].blocks)
        for axis in AXES:
            if ends := monitor.seam_ends(axis):  # Against the seam, or midway between two.
                part[axis] = (screen.pixels[axis] - part.size[axis]) * sum(ends) // len(ends)
            else:
                middle = runs[axis].middle + self._drift(plan, axis, arrangement)
                middle = (middle - screen.edge(axis, LOW)) * screen.scale
                part[axis] = round(middle - part.size[axis] / 2)
        whole = Rect(part.topleft, (board.width * cell, board.height * cell))
        whole.move_ip(-2 * cell * runs[X].first, -2 * cell * runs[Y].first)
        frame = math.ceil(FRAME * cell)
        left, right, top, bottom = (frame * (s not in monitor.seams) for s in product(AXES, ENDS))
        seen = Rect(part.x - left, part.y - top, part.w + left + right, part.h + top + bottom)
        line = _line(monitor, part, seen, arrangement)
        return Layout(cell, whole, line, _panel(monitor, part, seen), seen)

    def _drift(self, plan: Plan, axis: int, arrangement: int) -> float:
        """Return the points by which all the parts move together. None may leave a seam."""
        runs, screens = [runs[axis] for runs in plan.runs], [m.screen for m in self.monitors]
        pairs = zip(screens, runs, strict=True)
        margin = min(screen.area[2 + axis] - run.blocks * plan.block for screen, run in pairs) / 2
        return drift(arrangement, axis, plan.block / 2, margin, min(run.spare for run in runs))

    def _find_plan(self, board: Board) -> Plan | None:
        if board.wrapped or not board.has_even_sides:
            return None
        size, floor = (board.width // 2, board.height // 2), floor_of(board)
        plans = filter(None, map(self._plan, GRID_SIZES))
        return next((plan for plan in plans if plan.size == size and floor <= plan.floor), None)


def spans_of(screens: Sequence[Screen], with_clock: bool = False) -> list[Span]:
    """Return a span for each group of monitors that touch. Its `numbers` index `screens`."""
    return [span for span in map(Span, touching_groups(screens, with_clock)) if span.is_playable]


def _line(monitor: Monitor, part: Rect, seen: Rect, arrangement: int) -> Rect | None:
    ends = [end for end in (HIGH, LOW) if (Y, end) not in monitor.seams]
    if not monitor.line_height or not ends:
        return None
    # Words must not run right up to a seam.
    line = Rect(part.left, seen.bottom, part.width, monitor.line_height).clip(
        Rect((0, seen.bottom), monitor.screen.pixels).inflate(-monitor.line_height, 0)
    )
    return line if ends[arrangement % len(ends)] == HIGH else line.move_to(bottom=seen.top)


def _panel(monitor: Monitor, part: Rect, seen: Rect) -> Rect | None:
    if not monitor.clock_side:
        return None
    (axis, end), panel = monitor.clock_side, part.copy()
    depth, past_line = monitor.clock_depth(axis), monitor.line_height if axis == Y else 0
    panel[2 + axis] = depth
    if end == HIGH:
        panel[axis] = seen.bottomright[axis] + past_line
    else:
        panel[axis] = seen.topleft[axis] - past_line - depth
    return panel
