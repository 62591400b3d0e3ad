"""One snake on the floor.

During a step, the head crosses its cell from edge to edge, and the tail's tip crosses its own
unless the snake is growing. A segment keeps the colour that the head gave it, so only the two
ends are ever redrawn.
"""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from snakesaver.view.drawing.floor import (
    NECK_PHASES,
    NO_TAPER,
    TAIL_PHASES,
    TAPERED_CELLS,
    Floor,
    Segment,
)
from snakesaver.view.drawing.spine import curve
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.drawing.tiles import ANGLES_PER_QUARTER

AT_REST = 0.5  # The phase of a step at which a head is in the middle of its cell.
SWELLS = 3, 4, 4, 4, 3, 3, 2, 2, 1, 1  # The level of a swallow, step by step.
SWALLOWS_APART = 3  # Cells.
FASTEST_WITH_SWALLOWS = 60  # Steps a second. Above this, one would only flicker.


class SnakeView:
    def __init__(self, floor: Floor, seat: int, body: Sequence[int], heading: int) -> None:
        """`body` is head first, and the head is about to move towards `heading`."""
        self.floor, self.seat = floor, seat
        self.mood = Mood.CALM
        self.heading = heading
        self.tail_moves = False
        self._stride = 1  # How many pictures its ends move on at a time. A fast snake needs few.
        self.phase = AT_REST  # How far through the step it is.
        self._rate = 0.0
        self._swallows: list[int] = []  # The serial number of the segment just ahead of each.
        cells = list(dict.fromkeys(body))  # A growing snake's last cell repeats.
        exits = [heading, *(floor.board.direction(b, a) for a, b in pairwise(cells))]
        entries = [*exits[1:], exits[-1]]
        self.segments = deque(
            Segment(cell, entries[index], exits[index], seat, len(cells) - 1 - index)
            for index, cell in enumerate(cells)
        )
        for segment in self.segments:
            floor.put(segment)

    def begin_step(self, heading: int, tail_moves: bool, rate: float) -> None:
        """Start a step, at `rate` steps a second."""
        self.heading, self.tail_moves = heading, tail_moves
        self._rate, self._stride = rate, 4 if rate >= 30 else 2 if rate >= 15 else 1
        head = self.segments[0]
        if (head.entry - heading) % 4 == 2:  # Turning back on itself: there is no curve for it.
            head.entry = heading
            self.floor.changed.add(head.cell)

    def finish_step(self) -> Segment | None:
        """Move the head into its next cell, and return the segment that the tail left, if any."""
        floor, heading, neck = self.floor, self.heading, self.segments[0]
        neck.exit, neck.neck = heading, NECK_PHASES
        floor.changed.add(neck.cell)
        cell = floor.board.step(neck.cell, heading)
        self.segments.appendleft(Segment(cell, heading, heading, self.seat, neck.serial + 1))
        left = self.drop_tail() if self.tail_moves else None
        floor.put(self.segments[0])
        if self._swallows:
            self._digest()
        return left

    def swallow(self) -> None:
        """Leave a lump where the head now is. It stays there, and shrinks as the head goes on."""
        ahead = self.segments[0].serial + 1
        is_crowded = self._swallows and ahead < self._swallows[-1] + SWALLOWS_APART
        if not is_crowded and self._rate <= FASTEST_WITH_SWALLOWS:
            self._swallows.append(ahead)

    def drop_tail(self) -> Segment:
        tail = self.segments.pop()
        self.floor.remove(tail)
        return tail

    def pose(self, glides: bool) -> None:
        """Shape both ends as they are at this `phase`."""
        segments, changed, phase = self.segments, self.floor.changed, self.phase
        if self._swallows and self.mood in (Mood.PLEASED, Mood.DEAD):
            self._digest(at_once=True)
        head, exit, neck = segments[0], self.heading, round(phase * NECK_PHASES)
        stride = self._stride
        from_tip = -stride * int(phase * TAIL_PHASES / stride + 0.25) if self.tail_moves else 0
        if not glides:
            exit, neck, from_tip = head.entry, NECK_PHASES // 2, 0
        if head.neck != neck or head.exit != exit:
            head.neck, head.exit = neck, exit
            changed.add(head.cell)
        for index in range(1, min(TAPERED_CELLS, len(segments)) + 1):
            segment = segments[-index]
            if segment.from_tip != from_tip:
                segment.from_tip = from_tip
                changed.add(segment.cell)
            from_tip = min(from_tip + TAIL_PHASES, NO_TAPER)

    def head_sprites(self, stage: Stage) -> list[Sprite]:
        """Return the head, in two parts while it crosses the edge of a wrapped board."""
        head, tiles = self.segments[0], stage.tiles
        x, y, heading = curve(head.entry, head.exit, self.phase if stage.style.glides else AT_REST)
        mood = self.mood
        if mood is Mood.SNIFFING and not (stage.style.sniffs and head.entry == head.exit):
            mood = Mood.CALM
        stride = 2 if self._stride > 1 or mood is Mood.BITING else 1
        angle = stride * round(heading * ANGLES_PER_QUARTER / stride) % (4 * ANGLES_PER_QUARTER)
        image, left, top = tiles.head(tiles.head_colour(head), angle, mood)
        rect = stage.rects[head.cell]
        at = rect.x + left + round(x * stage.cell), rect.y + top + round(y * stage.cell)
        return _wrapped(stage, (image, at)) if stage.board.wrapped else [(image, at)]

    def _digest(self, at_once: bool = False) -> None:
        """Shrink each swallow. It is gone before the tail's taper reaches it."""
        segments = self.segments
        for serial in self._swallows.copy():
            index = segments[0].serial - serial
            level = SWELLS[index] if 0 <= index < len(SWELLS) and not at_once else 0
            level = max(0, min(level, len(segments) - TAPERED_CELLS - index - 2))
            for place, swell in ((index, (level, 0)), (index + 1, (0, level))):
                if 0 <= place < len(segments) and segments[place].swell != swell:
                    segments[place].swell = swell
                    self.floor.changed.add(segments[place].cell)
            if not level:
                self._swallows.remove(serial)


def _wrapped(stage: Stage, sprite: Sprite) -> list[Sprite]:
    """Cut off what leaves the board, and bring it in at the opposite edge."""
    (image, at), area = sprite, stage.area
    whole = image.get_rect(topleft=at)
    if area.contains(whole):
        return [sprite]
    parts = []
    for across in (-area.width, 0, area.width):
        for down in (-area.height, 0, area.height):
            moved = whole.move(across, down)
            if seen := moved.clip(area):
                parts.append((image.subsurface(seen.move(-moved.x, -moved.y)), seen.topleft))
    return parts
