"""Lay a thought out in time: which marks go on which cells, and when.

Times here are in seconds at an easy pace. An explanation stretches them to fit its limits.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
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
    Loop,
    Territories,
    Thought,
    Tone,
    Wave,
)
from snakesaver.view.drawing.floor import Segment
from snakesaver.view.thinking import marks
from snakesaver.view.thinking.layers import FADE_IN, FADE_OUT, TICK, WIPE_SECONDS, Depth, Layer
from snakesaver.view.thinking.marks import Mark

ARROWS_SECONDS, LAST_LOOK = 0.4, 0.5
GLANCE, READING = 0.55, 1.0  # For a plain label, and for one that makes the point.
SECONDS_PER_LETTER = 0.035  # The least for which a clause is shown.
SWELL = ((0, 0.4), (0.06, 1), (0.2, 0.65), (0.3, 0.3), (0.4, 0))  # A wave's delays and heights.
LIT_HEIGHT = 0.3
TIPS = (0.5, -0.5)  # Where the tail's tip is, along its last cell and the one before.
RESTING_LINE, DIM_LINE = 0.55, 0.3  # Strengths.
LANES = (0, 1, -1)


class Pace(NamedTuple):
    """The seconds for each step of a figure, and the least and most for all of them."""

    each: float
    least: float
    most: float

    def tick(self, steps: int) -> float:
        return min(self.most, max(self.least, steps * self.each)) / max(1, steps)


WAVE_PACE, QUICK_WAVE_PACE, TERRITORY_PACE = (
    Pace(0.1, 0.3, 1.8),
    Pace(0.1, 0.3, 1),
    Pace(0.25, 1, 3),
)
LINE_PACE, LOOP_PACE, GHOST_PACE = Pace(0.025, 0.3, 1), Pace(0.02, 1.5, 2.4), Pace(0.05, 0.45, 1.1)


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


@dataclass(eq=False)
class Showing:
    """A figure, and when it comes and goes."""

    figure: Figure
    began: float
    wiped: float = math.inf
    layers: list[Layer] = field(default_factory=list)
    run: Run | None = None


class Storyboard:
    """`body` is the snake that thinks, head first."""

    def __init__(self, thought: Thought, board: Board, body: Sequence[Segment]) -> None:
        self.showings: list[Showing] = []
        self.clause_times: list[float] = []
        self._board, self._body, self._taken = board, body, {segment.cell for segment in body}
        self._time, self._layers = 0.0, list[Layer]()
        for clause in thought.clauses:
            self.clause_times.append(began := self._time)
            self._wipe(clause.wipes)
            for figure in clause.figures:
                self.showings.append(Showing(figure, self._time))
                self._time += self._lay_out(figure)
            self._time = max(self._time, began + SECONDS_PER_LETTER * len(clause.words))
        self.last_picture = self._time = self._time + LAST_LOOK
        self._wipe((object,))
        self.end = self._time + len(FADE_OUT) * TICK
        changes = chain.from_iterable(layer.changes for layer in self._layers)
        self.changes = sorted(changes, key=lambda change: change.time)

    def _lay_out(self, figure: Figure) -> float:
        """Return the seconds until the next figure may begin."""
        match figure:
            case Wave():
                return self._wave(figure)
            case Territories(layers):
                return self._territories(layers)
            case Arrows(exits):
                return self._arrows(exits)
            case Loop(cells):
                return self._loop(cells)
            case Line():
                return self._line(figure, 0)
            case Fan(lines):
                return max(map(self._line, lines, LANES)) + GLANCE / 2
            case Ghost(route, tone):
                return self._ghost(route, tone)
            case Crosses(cells):
                self._new_layer(Depth.CROSS).fade(self._time, Mark(marks.cross, ()), cells)
                return TICK
            case Label(tone=ink):
                return GLANCE if ink is Tone.PLAIN or isinstance(ink, int) else READING

    def _wave(self, wave: Wave) -> float:
        pace = WAVE_PACE if wave.moves_tail else QUICK_WAVE_PACE
        tick, layer = pace.tick(len(wave.layers)), self._new_layer(Depth.WAVE)
        for steps, mask in enumerate(wave.layers, 1):
            cells, time = list(cells_in(mask)), self._time + steps * tick
            for delay, height in SWELL:
                mark = Mark(marks.wave, (wave.tone, height, steps if wave.counts else None, True))
                layer.put(time + delay, mark, cells)
            for arrows in self._layers_of(Arrows):
                arrows.put(time + len(FADE_IN) * TICK, None, cells)
        if wave.moves_tail:
            self._leave(len(wave.layers), tick)
        return len(wave.layers) * tick + SWELL[-1][0] + 1e-6

    def _territories(self, layers: Mapping[int, Sequence[int]]) -> float:
        most = max(map(len, layers.values()))
        tick, layer = TERRITORY_PACE.tick(most), self._new_layer(Depth.WAVE)
        for seat, masks in layers.items():
            for steps, mask in enumerate(masks, 1):
                for delay, height in SWELL:
                    mark = Mark(marks.territory, (seat, height))
                    layer.put(self._time + steps * tick + delay, mark, list(cells_in(mask)))
        return most * tick + SWELL[-1][0]

    def _arrows(self, exits: Sequence[Sequence[int]]) -> float:
        board = self._board
        arrows = {
            cell: Mark(marks.arrows, (tuple(board.direction(cell, to) for to in exits[cell]),))
            for cell in board.cells
            if cell not in self._taken
        }
        self._new_layer(Depth.ARROWS).sweep(self._time, ARROWS_SECONDS, arrows, FADE_IN)
        return ARROWS_SECONDS

    def _loop(self, cells: Sequence[int]) -> float:
        tick, layer = LOOP_PACE.tick(len(cells)), self._new_layer(Depth.LINE)
        joints = self._joints([cells[-1], *cells, cells[0]])[1:-1]
        for step, (cell, entry, exit) in enumerate(joints):
            mark = marks.line(entry, exit, 0, 1, Tone.PLAIN, 0)
            resting = DIM_LINE if cell in self._taken else RESTING_LINE
            for ticks, strength in ((0, 1), (3, (1 + resting) / 2), (6, resting)):
                layer.put(self._time + step * tick + ticks * TICK, mark.times(strength), [cell])
        return len(cells) * tick

    def _line(self, line: Line, lane: int) -> float:
        cells = line.cells
        tick, layer = LINE_PACE.tick(len(cells)), self._new_layer(Depth.LINE)
        waves = [each for each in self._layers_of(Wave) if each.order[0] is Depth.WAVE]
        for step, (cell, entry, exit) in enumerate(self._joints(cells)):
            start, end = 0 if step else 0.5, 1 if step < len(cells) - 1 else 0.5
            time = self._time + step * tick
            layer.put(time, marks.line(entry, exit, start, end, line.tone, lane), [cell])
            for wave in waves:  # The line would strike a number out.
                if mark := wave.marks.get(cell):
                    tone, _, steps, _ = mark.arguments
                    wave.put(time, Mark(marks.wave, (tone, LIT_HEIGHT, steps, False)), [cell])
        return len(cells) * tick

    def _ghost(self, route: Sequence[int], tone: Tone) -> float:
        body, joints = self._body, self._joints([self._body[0].cell, *route])
        if (body[0].entry - joints[0].exit) % 4 != 2:
            joints[0] = joints[0]._replace(entry=body[0].entry)
        tick, layer = GHOST_PACE.tick(len(route)), self._new_layer(Depth.GHOST)
        gone = len(route) - 1  # The tail stays put on the step that eats.
        tail = gone - len(body) + 1  # The step of the route at which the tail will end up.
        for step, (cell, entry, exit) in enumerate(joints):
            time, start = self._time + step * tick, 0 if step or tail >= 0 else 0.5
            if step:
                layer.put(time, marks.ghost(entry, exit, tone, end=0.25), [cell])
            if step < len(route):
                layer.put(time + tick / 2, marks.ghost(entry, exit, tone, start), [cell])
            if step < tail:
                layer.put(time + (len(body) - 0.25) * tick, None, [cell])
            elif tail >= 0 and step < min(tail + len(TIPS), len(route)):
                mark = marks.ghost(entry, exit, tone, tip=TIPS[step - tail])
                layer.put(self._time + len(route) * tick, mark, [cell])
        self._leave(gone, tick)
        for line in self._layers_of(Fan):
            bright = {cell: mark for cell, mark in line.marks.items() if mark.strength == 1}
            line.sweep(self._time, WIPE_SECONDS, bright, (RESTING_LINE, DIM_LINE))
        self.showings[-1].run = Run(self._time, tick, joints, tone)
        return len(route) * tick + 2 * TICK

    def _leave(self, steps: int, tick: float) -> None:
        """Veil the cells that the tail would leave in so many `steps`, and show where it ends."""
        veils, tip, trail = (
            self._new_layer(Depth.VEIL),
            self._new_layer(Depth.TAIL),
            self._body[::-1],
        )
        tapered = trail[steps:-1][: len(TIPS)] if steps else []
        for step, segment in enumerate([*trail[:steps], *tapered]):
            veil = Mark(marks.veil, (sum(self._board.xy(segment.cell)) % 2 == 1,))
            veils.fade(self._time + min(step, steps) * tick, veil, [segment.cell])
        for segment, along in zip(tapered, TIPS, strict=False):
            tip.put(self._time + steps * tick, Mark(marks.tail, (segment, along)), [segment.cell])

    def _wipe(self, kinds: tuple[type, ...]) -> None:
        wiped = list(self._still_showing(kinds))
        for showing in wiped:
            showing.wiped = self._time
            for layer in showing.layers:
                layer.wipe(self._time)
        if wiped:
            self._time += WIPE_SECONDS + TICK

    def _still_showing(self, kinds: tuple[type, ...]) -> Iterator[Showing]:
        showings = (each for each in self.showings if each.wiped == math.inf)
        return (each for each in showings if isinstance(each.figure, kinds))

    def _layers_of(self, kind: type) -> list[Layer]:
        return [layer for showing in self._still_showing((kind,)) for layer in showing.layers]

    def _new_layer(self, depth: Depth) -> Layer:
        layer = Layer((depth, len(self._layers)), self._board, self._body[0].cell)
        self._layers.append(layer)
        self.showings[-1].layers.append(layer)
        return layer

    def _joints(self, cells: Sequence[int]) -> list[Joint]:
        turns = [self._board.direction(cell, onward) for cell, onward in pairwise(cells)]
        return list(map(Joint, cells, [turns[0], *turns], [*turns, turns[-1]]))
