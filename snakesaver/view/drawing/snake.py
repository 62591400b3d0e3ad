"""One snake on the floor.

During a step, the head crosses its cell from edge to edge, and the tail's tip crosses its own
unless the snake is growing. A segment keeps the colour that the head gave it, so only the two
ends are ever redrawn.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from snakesaver.grid.board import Direction
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.heads import ANGLES
from snakesaver.view.drawing.shapes import curve
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import NECK_PHASES, NO_TAPER, TAIL_PHASES, TAPER_CELLS
from snakesaver.view.theme import Colour


@dataclass(slots=True)
class Segment:
    cell: int
    entry: int
    exit: int
    colour: Colour


class SnakeView:
    def __init__(
        self, floor: Floor, body: Sequence[int], heading: Direction, colours: Sequence[Colour]
    ) -> None:
        """`body` is tail first, and its head is about to move towards `heading`."""
        self.floor, self.colours = floor, colours
        self.alive = True
        self._laid = len(body)
        self._tail_moves = False
        exits = [floor.board.direction(*pair) for pair in pairwise(body)] + [heading]
        self.segments = deque(
            Segment(cell, exits[max(0, index - 1)], exits[index], colours[index % len(colours)])
            for index, cell in enumerate(body)
        )
        for segment in self.segments:
            self._put(segment)

    def begin_step(self, direction: Direction, tail_moves: bool) -> None:
        head = self.segments[-1]
        head.exit, self._tail_moves = direction, tail_moves
        if (head.entry - direction) % 4 == 2:  # Turning back on itself: there is no curve for it.
            head.entry = direction

    def finish_step(self) -> None:
        head = self.segments[-1]
        self._put(head)
        cell = head.cell + self.floor.board.offsets[head.exit]
        colour = self.colours[self._laid % len(self.colours)]
        self._laid += 1
        self.segments.append(Segment(cell, head.exit, head.exit, colour))
        if self._tail_moves:
            self.floor.clear_body(self.segments.popleft().cell)

    def recolour(self, index: int, colour: Colour) -> None:
        segment = self.segments[index]
        segment.colour = colour
        if body := self.floor.bodies.get(segment.cell):
            self.floor.put_body(segment.cell, colour, body[1])

    def remove(self) -> None:
        for segment in self.segments:
            self.floor.clear_body(segment.cell)

    def pose(self, stage: Stage, phase: float) -> Sprite:
        """Lay both ends as they are `phase` of the way through the step, and return the head."""
        head, neck = self.segments[-1], round(phase * NECK_PHASES)
        from_tip = -round(phase * TAIL_PHASES) if self._tail_moves else 0
        for segment in islice(self.segments, min(TAPER_CELLS + 1, len(self.segments) - 1)):
            self._put(segment, min(from_tip, NO_TAPER))
            from_tip += TAIL_PHASES
        self._put(head, min(from_tip, NO_TAPER), neck)
        x, y, ahead_x, ahead_y = curve(head.entry, head.exit, phase)
        angle = round(math.atan2(ahead_y, ahead_x) * ANGLES / math.tau) % ANGLES
        return stage.centred(stage.heads.draw(head.colour, angle, self.alive), head.cell, x, y)

    def _put(self, segment: Segment, from_tip: int = NO_TAPER, neck: int = NECK_PHASES) -> None:
        shape = segment.entry, segment.exit, from_tip, neck
        self.floor.put_body(segment.cell, segment.colour, shape)
