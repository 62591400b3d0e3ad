"""Lay a thought out in time: which marks go on which cells, and when.

Times here are in seconds at an easy pace. An explanation stretches them to fit its limits.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from snakesaver.grid.board import Board, cells_in
from snakesaver.grid.thoughts import (
    Arrows,
    Crosses,
    Fan,
    Figure,
    Ghost,
    Label,
    Line,
    Territories,
    Thought,
    Tone,
    Wave,
)
from snakesaver.view.drawing.floor import Segment
from snakesaver.view.thinking import marks
from snakesaver.view.thinking.marks import Mark

TICK = 0.07  # Between the pictures of a fade.
FADE_IN, FADE_OUT = (0.35, 0.7, 1), (0.6, 0.25, 0)
SWELL = ((0, 0.4), (0.06, 1), (0.2, 0.65), (0.3, 0.3), (0.4, 0))  # A wave's delays and heights.
LIT_HEIGHT = 0.3
TIPS = (0.5, -0.5)  # Where the tail's tip is, along its last cell and the one before.
SWEEP_BANDS = 12  # What covers the board comes and goes in rings round the head.
ARROWS_SECONDS, WIPE_SECONDS, LAST_LOOK = 0.4, 0.12, 0.5
GLANCE, READING = 0.55, 1.0  # For a plain label, and for one that makes the point.
RESTING_LINE, DIM_LINE = 0.55, 0.3  # Strengths.
POINTED = Tone.CHOSEN, Tone.DOUBTED, Tone.REFUSED
LANES = (0, 1, -1)


class Pace(NamedTuple):
    """The seconds for each step of a figure, and the least and most for all of them."""

    each: float
    least: float
    most: float

    def tick(self, steps: int) -> float:
        return min(self.most, max(self.least, steps * self.each)) / max(1, steps)


WAVE_PACE, LINE_PACE, GHOST_PACE = Pace(0.1, 0.3, 1.7), Pace(0.02, 0.3, 2), Pace(0.05, 0.45, 1.1)
TERRITORY_PACE = Pace(0.25, 1, 3)


class Depth(IntEnum):
    VEIL = auto()
    TAIL = auto()
    ARROWS = auto()
    WAVE = auto()
    GHOST = auto()
    LINE = auto()
    CROSS = auto()


Layer = tuple[Depth, int]  # Each figure has layers of its own. Later ones lie on top.


class Change(NamedTuple):
    time: float
    layer: Layer
    mark: Mark | None
    cells: Sequence[int]


class Joint(NamedTuple):
    cell: int
    entry: int
    exit: int


class Run(NamedTuple):
    """The head of a ghost, which passes the middle of one cell at each `tick`."""

    began: float
    tick: float
    joints: Sequence[Joint]
    tone: Tone

    @property
    def arrival(self) -> float:
        return self.began + self.tick * (len(self.joints) - 1)


class Showing(NamedTuple):
    """A run or a label, and when it comes and goes."""

    what: Run | Label
    began: float
    wiped: float


class Storyboard:
    """`body` is the snake that thinks, head first."""

    def __init__(self, thought: Thought, board: Board, body: Sequence[Segment]) -> None:
        self.changes: list[Change] = []
        self.showings: list[Showing] = []
        self.clause_times: list[float] = []
        self._board, self.head, self._body = board, body[0].cell, body
        self._taken = {segment.cell for segment in body}
        self._time = 0.0
        self._figures: list[tuple[Figure, float, Run | Label | None]] = []  # With when each began.
        self._lying: dict[int, dict[Layer, dict[int, Mark]]] = {}  # By figure, until it is wiped.
        self._lines = 0
        for clause in thought.clauses:
            self.clause_times.append(self._time)
            self._wipe(clause.wipes)
            for figure in clause.figures:
                self._add(figure)
        self.last_picture = self._time = self._time + LAST_LOOK
        self._wipe((object,))
        self.changes.sort(key=lambda change: change.time)
        self.end = self._time + len(FADE_OUT) * TICK

    def _add(self, figure: Figure) -> None:
        began, showing = self._time, None
        self._lying[len(self._figures)] = defaultdict(dict)
        match figure:
            case Wave():
                self._time += self._wave(figure)
            case Territories(layers):
                self._time += self._territories(layers)
            case Arrows(exits):
                self._time += self._arrows(exits)
            case Line():
                self._time += self._line(figure, 0)
            case Fan(lines):
                self._time += max(map(self._line, lines, LANES)) + GLANCE / 2
            case Ghost(route, tone):
                self._dim_fans()
                showing = self._ghost(route, tone)
                self._time += showing.tick * len(route) + TICK
            case Crosses(cells):
                self._fade(began, self._layer(Depth.CROSS), Mark(marks.cross, ()), cells, FADE_IN)
                self._time += TICK
            case Label():
                showing = figure
                self._time += READING if figure.tone in POINTED else GLANCE
        self._figures.append((figure, began, showing))

    def _wave(self, wave: Wave) -> float:
        tick, layer = WAVE_PACE.tick(len(wave.layers)), self._layer(Depth.WAVE)
        for steps, mask in enumerate(wave.layers, 1):
            cells, number = list(cells_in(mask)), steps if wave.moves_tail else None
            for delay, height in SWELL:
                mark = Mark(marks.wave, (wave.tone, height, number, True))
                self._put(self._time + steps * tick + delay, layer, mark, cells)
        if wave.moves_tail:
            self._leave(len(wave.layers), tick)
        return len(wave.layers) * tick + SWELL[-1][0] + 1e-6

    def _territories(self, layers: Mapping[int, Sequence[int]]) -> float:
        most = max(map(len, layers.values()))
        tick, layer = TERRITORY_PACE.tick(most), self._layer(Depth.WAVE)
        for seat, masks in layers.items():
            for steps, mask in enumerate(masks, 1):
                for delay, height in SWELL:
                    mark = Mark(marks.territory, (seat, height))
                    self._put(self._time + steps * tick + delay, layer, mark, list(cells_in(mask)))
        return most * tick + len(FADE_IN) * TICK

    def _arrows(self, exits: Sequence[Sequence[int]]) -> float:
        board, taken = self._board, self._taken
        lying = {
            cell: Mark(marks.arrows, (tuple(board.direction(cell, to) for to in exits[cell]),))
            for cell in board.cells
            if cell not in taken
        }
        self._sweep(ARROWS_SECONDS, self._layer(Depth.ARROWS), lying, FADE_IN)
        return ARROWS_SECONDS

    def _line(self, line: Line, lane: int) -> float:
        cells, self._lines = line.cells, self._lines + 1
        joints = self._joints(cells)
        is_closed = len(cells) > 2 and cells[0] == cells[-1]
        if is_closed:
            joints = self._joints([cells[-2], *cells])[1:-1]
        tick, layer = LINE_PACE.tick(len(joints)), (Depth.LINE, self._lines)
        for step, joint in enumerate(joints):
            start = 0.5 if step == 0 and not is_closed else 0
            end = 0.5 if step == len(cells) - 1 else 1
            mark = marks.line(joint.entry, joint.exit, start, end, line.tone, lane)
            time = self._time + step * tick
            self._put(time, layer, mark, [joint.cell])
            self._unnumber(time, joint.cell)
            if is_closed:
                resting = DIM_LINE if joint.cell in self._taken else RESTING_LINE
                self._put(time + 3 * TICK, layer, mark.times((1 + resting) / 2), [joint.cell])
                self._put(time + 6 * TICK, layer, mark.times(resting), [joint.cell])
        return len(joints) * tick

    def _unnumber(self, time: float, cell: int) -> None:
        """Light up any cell of a wave that a line crosses, in place of its number."""
        for layers in self._lying.values():
            for layer, lying in layers.items():
                if layer[0] is Depth.WAVE and cell in lying:
                    tone, _, steps, _ = lying[cell].arguments
                    lying[cell] = Mark(marks.wave, (tone, LIT_HEIGHT, steps, False))
                    self.changes.append(Change(time, layer, lying[cell], [cell]))

    def _ghost(self, route: Sequence[int], tone: Tone) -> Run:
        body, joints = self._body, self._joints([self.head, *route])
        if (body[0].entry - joints[0].exit) % 4 != 2:
            joints[0] = joints[0]._replace(entry=body[0].entry)
        tick, layer = GHOST_PACE.tick(len(route)), self._layer(Depth.GHOST)
        gone = len(route) - 1  # The tail stays put on the step that eats.
        tail = gone - len(body) + 1  # The step of the route at which the tail will end up.
        for step, (cell, entry, exit) in enumerate(joints):
            time, start = self._time + step * tick, 0 if step or tail >= 0 else 0.5
            if step:
                self._put(time, layer, marks.ghost(entry, exit, tone, end=0.25), [cell])
            if step < len(route):
                self._put(time + tick / 2, layer, marks.ghost(entry, exit, tone, start), [cell])
            if step < tail:
                self._put(time + (len(body) - 0.25) * tick, layer, None, [cell])
            elif step < min(tail + len(TIPS), len(route)) and tail >= 0:
                mark = marks.ghost(entry, exit, tone, tip=TIPS[step - tail])
                self._put(self._time + len(route) * tick, layer, mark, [cell])
        self._leave(gone, tick)
        return Run(self._time, tick, joints, tone)

    def _leave(self, steps: int, tick: float) -> None:
        """Veil the cells that the tail would leave in so many `steps`, and show where it ends."""
        layer, trail = self._layer(Depth.VEIL), self._body[::-1]
        for step, segment in enumerate(trail[:steps]):
            self._fade(
                self._time + step * tick, layer, self._veil(segment), [segment.cell], FADE_IN
            )
        time = self._time + steps * tick
        for segment, tip in zip(trail[steps:-1] if steps else (), TIPS, strict=False):
            self._put(
                time, self._layer(Depth.TAIL), Mark(marks.tail, (segment, tip)), [segment.cell]
            )
            self._fade(time, layer, self._veil(segment), [segment.cell], FADE_IN)

    def _veil(self, segment: Segment) -> Mark:
        return Mark(marks.veil, (sum(self._board.xy(segment.cell)) % 2 == 1,))

    def _dim_fans(self) -> None:
        """Leave a fan of lines as a faint reminder, behind the ghosts."""
        for number, layers in self._lying.items():
            if number < len(self._figures) and isinstance(self._figures[number][0], Fan):
                for layer, lying in layers.items():
                    for cell, mark in lying.items():
                        if mark.strength == 1:
                            lying[cell] = mark.times(DIM_LINE)
                            self.changes.append(Change(self._time, layer, lying[cell], [cell]))

    def _wipe(self, kinds: tuple[type, ...]) -> None:
        wiped = [number for number in self._lying if isinstance(self._figures[number][0], kinds)]
        for number in wiped:
            _, began, showing = self._figures[number]
            if showing:
                self.showings.append(Showing(showing, began, self._time))
            for layer, lying in self._lying.pop(number).items():
                # A change that is still to come would bring its mark back.
                self.changes = [c for c in self.changes if c.layer != layer or c.time < self._time]
                self._sweep(WIPE_SECONDS, layer, lying, FADE_OUT)
        if wiped:
            self._time += WIPE_SECONDS + TICK

    def _sweep(
        self, seconds: float, layer: Layer, lying: Mapping[int, Mark], shares: Sequence[float]
    ) -> None:
        """Fade marks in or out, those nearest the head first."""
        board, bands = self._board, defaultdict(list)
        for cell, mark in lying.items():
            far = board.distance(cell, self.head) / (board.width + board.height)
            bands[math.floor(SWEEP_BANDS * far), mark].append(cell)
        for (band, mark), cells in bands.items():
            self._fade(self._time + seconds * band / SWEEP_BANDS, layer, mark, cells, shares)

    def _fade(
        self, time: float, layer: Layer, mark: Mark, cells: Sequence[int], shares: Iterable[float]
    ) -> None:
        for picture, share in enumerate(shares):
            self._put(time + picture * TICK, layer, mark.times(share) if share else None, cells)

    def _put(self, time: float, layer: Layer, mark: Mark | None, cells: Sequence[int]) -> None:
        self.changes.append(Change(time, layer, mark, cells))
        if (layers := self._lying.get(len(self._figures))) is None:
            return  # It is part of a wipe.
        if mark:
            layers[layer].update(dict.fromkeys(cells, mark))
        else:
            del layers[layer][cells[0]]

    def _layer(self, depth: Depth) -> Layer:
        return depth, len(self._figures)

    def _joints(self, cells: Sequence[int]) -> list[Joint]:
        turns = [self._board.direction(cell, onward) for cell, onward in pairwise(cells)]
        return list(map(Joint, cells, [turns[0], *turns], [*turns, turns[-1]]))
