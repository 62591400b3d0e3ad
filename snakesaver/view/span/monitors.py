"""Where monitors touch, and how much of each is left for the board."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from snakesaver.view.drawing.layout import BEZEL_GAP, CLOCK_SHARE, line_height
from snakesaver.view.drawing.walls import FRAME

X, Y = AXES = 0, 1
LOW, HIGH = ENDS = 0, 1
ROUNDING = 2  # Points, by which scaled monitors that touch may seem to be apart.
SHORTEST_SEAM = 1 / 3  # Of a monitor's shorter side. Any less is no more than a corner.

Side = tuple[int, int]


class Screen(NamedTuple):
    area: tuple[int, int, int, int]  # On the desktop, in points.
    pixels: tuple[int, int]

    @property
    def scale(self) -> float:
        return self.pixels[X] / self.area[2]

    @property
    def short_side(self) -> int:
        """In points."""
        return min(self.area[2:])

    @property
    def longer_axis(self) -> int:
        return X if self.pixels[X] >= self.pixels[Y] else Y

    def edge(self, axis: int, end: int) -> int:
        return self.area[axis] + end * self.area[2 + axis]

    def seam_with(self, other: "Screen") -> Side | None:
        shortest = SHORTEST_SEAM * min(self.short_side, other.short_side)
        for axis, end in product(AXES, ENDS):
            along, gap = 1 - axis, abs(self.edge(axis, end) - other.edge(axis, 1 - end))
            shared = min(self.edge(along, HIGH), other.edge(along, HIGH))
            shared -= max(self.edge(along, LOW), other.edge(along, LOW))
            if gap <= ROUNDING and shared >= shortest:
                return axis, end
        return None


class Monitor(NamedTuple):
    """A screen as one of a span."""

    number: int
    screen: Screen
    seams: frozenset[Side]
    line_height: int = 0  # Pixels kept for the HUD, both above and below, against burn-in.
    clock_side: Side | None = None

    def seam_ends(self, axis: int) -> list[int]:
        return [end for end in ENDS if (axis, end) in self.seams]

    def clock_depth(self, axis: int) -> int:
        return round(CLOCK_SHARE * self.screen.pixels[axis])

    def room(self, axis: int, block: float) -> tuple[float, float]:
        """Return where on the desktop its part may begin and end."""
        screen, insets = self.screen, [0.0, 0.0]
        for end in ENDS:
            if (axis, end) not in self.seams:
                pixels = BEZEL_GAP * min(screen.pixels) + (self.line_height if axis == Y else 0)
                pixels += self.clock_depth(axis) if self.clock_side == (axis, end) else 0
                insets[end] = FRAME * block / 2 + pixels / screen.scale
        return screen.edge(axis, LOW) + insets[LOW], screen.edge(axis, HIGH) - insets[HIGH]


def touching_groups(screens: Sequence[Screen], with_clock: bool) -> list[list[Monitor]]:
    """Return each group of two or more monitors that touch, with its lead first."""
    groups: list[list[Monitor]] = []
    for number, screen in enumerate(screens):
        seams = frozenset(side for other in screens if (side := screen.seam_with(other)))
        joined = [group for group in groups if any(screen.seam_with(m.screen) for m in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([Monitor(number, screen, seams), *(m for group in joined for m in group)])
    return [_with_jobs(group, with_clock) for group in groups if len(group) > 1]


def _with_jobs(group: list[Monitor], with_clock: bool) -> list[Monitor]:
    """Give one monitor the HUD, and one the clock."""
    # Sprites are drawn for the lead and scaled for the others, so it should be the sharpest.
    group = sorted(group, key=lambda m: (len(m.seam_ends(Y)) == 2, -m.screen.scale, m.number))
    group[0] = group[0]._replace(line_height=line_height(group[0].screen.pixels))
    if with_clock:
        sides = product(range(len(group)), product(AXES, (HIGH, LOW)))
        free = [(index, side) for index, side in sides if side not in group[index].seams]
        index, side = max(free, key=lambda at: at[1][0] == group[at[0]].screen.longer_axis)
        group[index] = group[index]._replace(clock_side=side)
    return group
