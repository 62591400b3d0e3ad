"""The families that are made of simple shapes: pillars, a ring and islands."""

from itertools import combinations, product
from math import dist
from random import Random
from typing import NamedTuple

from snakesaver.grid.levels.blocks import Block, all_blocks

ISLAND_LAYOUTS_TRIED = 4


def pillars(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a regular lattice of pillars, which may be staggered."""
    size = max(1, min(columns, rows) // 6)
    across, down = _colonnades(columns, size), _colonnades(rows, size)
    if not across or not down:
        return set()
    xs, ys = rng.choice(across), rng.choice(down)
    staggered = len(xs) % 2 == 1 and len(ys) % 2 == 1 and len(xs) * len(ys) > 3
    staggered = staggered and rng.random() < 0.6
    floor = all_blocks(columns, rows)
    for (i, x), (j, y) in product(enumerate(xs), enumerate(ys)):
        if staggered and (i + j) % 2:
            continue
        pillar = set(product(x, y))
        if min(len(x), len(y)) >= 3:
            pillar -= set(product((x[0], x[-1]), (y[0], y[-1])))
        floor -= pillar
    return floor


def _colonnades(length: int, size: int) -> list[list[range]]:
    """Return each way to centre equally spaced pillars, about `size` thick, along one side."""
    ways = []
    for thickness in (size, size + 1):
        for gap in range(thickness, 2 * size + 2):
            for margin in range((gap + 1) // 2, gap + 1):
                if (length - 2 * margin + gap) % (thickness + gap) == 0:
                    starts = range(margin, length - margin, thickness + gap)
                    ways.append([range(start, start + thickness) for start in starts])
    return [way for way in ways if len(way) > 1] or [way for way in ways if way]


def ring(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a track between two superellipses. Gates may open the inner one as a courtyard."""
    short = min(columns, rows)
    if short < 4:
        return set()
    track = max(1, round(short * rng.uniform(0.23, 0.3)))
    outer = _superellipse(columns, rows, 0, rng.choice((2, 2.6, 4)))
    inner = _superellipse(columns, rows, track, rng.choice((1.5, 2, 3)))
    if short >= 7 and rng.random() < 0.5:
        track = max(1, short // 6)
        outer = _superellipse(columns, rows, 0, 5)
        inner = _superellipse(columns, rows, track, 5)
        inner -= _superellipse(columns, rows, track + max(1, short // 10), 8)
        gate = max(1, short / 10)
        sides, ends = rng.choice(((True, True), (True, False), (False, True)))
        for x, y in list(inner):
            if (sides and abs(y + 0.5 - rows / 2) < gate) or (
                ends and abs(x + 0.5 - columns / 2) < gate
            ):
                inner.remove((x, y))
    return outer - inner


def _superellipse(columns: int, rows: int, inset: int, power: float) -> set[Block]:
    """Return the largest one that keeps `inset` from the sides. A higher `power` is squarer."""
    half_width, half_height = columns / 2 - inset, rows / 2 - inset
    across = [abs((x + 0.5 - columns / 2) / half_width) ** power for x in range(columns)]
    down = [abs((y + 0.5 - rows / 2) / half_height) ** power for y in range(rows)]
    return {(x, y) for x, y in all_blocks(columns, rows) if across[x] + down[y] <= 1}


class Island(NamedTuple):
    """A disc, by the top left block of the square that holds it."""

    left: int
    top: int
    size: int

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + (self.size - 1) / 2, self.top + (self.size - 1) / 2

    def blocks(self) -> set[Block]:
        disc = _superellipse(self.size, self.size, 0, 2)
        return {(self.left + x, self.top + y) for x, y in disc}

    def water_between(self, other: "Island") -> float:
        return dist(self.middle, other.middle) - (self.size + other.size) / 2


def islands(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return discs joined by bridges. The layout looks the same after a half turn."""
    if min(columns, rows) < 4:
        return set()
    layouts = [_pack_islands(columns, rows, rng) for _ in range(ISLAND_LAYOUTS_TRIED)]
    layout = max(layouts, key=lambda layout: sum(island.size**2 for island in layout))
    if len(layout) < 2:
        return set()
    floor = {block for island in layout for block in island.blocks()}
    for first, second in combinations(layout, 2):
        apart = first.water_between(second)
        # The relative neighbourhood graph: it is connected, and no bridge passes a third island.
        others = (other for other in layout if other not in (first, second))
        if all(max(map(other.water_between, (first, second))) >= apart for other in others):
            floor |= _bridge(*sorted((first, second), key=lambda i: _from_centre(i, columns, rows)))
    return floor | {(columns - 1 - x, rows - 1 - y) for x, y in floor}


def _from_centre(island: Island, columns: int, rows: int) -> float:
    return dist(island.middle, ((columns - 1) / 2, (rows - 1) / 2))


def _pack_islands(columns: int, rows: int, rng: Random) -> list[Island]:
    """Return opposite pairs of islands that do not touch, placed from the largest down."""
    short = min(columns, rows)
    smallest = max(3, short // 4)
    layout: list[Island] = []
    for size in range(max(smallest, round(short * rng.uniform(0.5, 0.75))), smallest - 1, -1):
        places = list(product(range(columns - size + 1), range(rows - size + 1)))
        rng.shuffle(places)
        for left, top in places:
            island = Island(left, top, size)
            if all(island.water_between(other) >= 1 for other in layout):
                opposite = Island(columns - size - left, rows - size - top, size)
                if opposite == island:
                    layout.append(island)
                elif island.water_between(opposite) >= 1:
                    layout += island, opposite
    return layout


def _bridge(first: Island, second: Island) -> set[Block]:
    """Return a straight bridge if the islands face each other, and otherwise one with a bend."""
    (x1, y1), (x2, y2) = first.middle, second.middle
    xs = range(int(min(x1, x2)), int(max(x1, x2) + 1.5))
    ys = range(int(min(y1, y2)), int(max(y1, y2) + 1.5))
    shared_columns = _overlap(first.left, first.size, second.left, second.size)
    shared_rows = _overlap(first.top, first.size, second.top, second.size)
    if shared_rows and len(shared_rows) >= len(shared_columns):
        return set(product(xs, [shared_rows[len(shared_rows) // 2]]))
    if shared_columns:
        return set(product([shared_columns[len(shared_columns) // 2]], ys))
    return set(product(xs, [int(y1)])) | set(product([int(x2)], ys))


def _overlap(start: int, size: int, other_start: int, other_size: int) -> range:
    return range(max(start, other_start), min(start + size, other_start + other_size))
