"""The families that are made of simple shapes: pillars, a ring and islands."""

from itertools import product
from math import hypot
from random import Random

from snakesaver.grid.levels.blocks import Block, all_blocks


def pillars(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a regular lattice of pillars, or round a pattern on it."""
    size = rng.randint(1, max(1, min(columns, rows) // 6))
    across, down = _colonnades(columns, size), _colonnades(rows, size)
    if not across or not down:
        return set()
    xs, ys = rng.choice(across), rng.choice(down)
    lattice = all_blocks(len(xs), len(ys))
    staggered = {(i, j) for i, j in lattice if (i + j) % 2 == 0}
    patterns = [lattice]
    if len(xs) % 2 and len(ys) % 2 and min(len(xs), len(ys)) > 1:
        patterns.append(staggered)
    if min(len(xs), len(ys)) > 2:  # A cloister, round an empty middle.
        patterns.append(
            {(i, j) for i, j in lattice if i in (0, len(xs) - 1) or j in (0, len(ys) - 1)}
        )
    floor = all_blocks(columns, rows)
    for i, j in rng.choice(patterns):
        x, y = xs[i], ys[j]
        pillar = set(product(x, y))
        if min(len(x), len(y)) >= 4:
            pillar -= set(product((x[0], x[-1]), (y[0], y[-1])))
        floor -= pillar
    return floor


def _colonnades(length: int, size: int) -> list[list[range]]:
    """Return each way to centre equally spaced pillars, about `size` thick, along one side."""
    ways = []
    for thickness in (size, size + 1):
        for gap in range(size, 2 * size + 2):
            for margin in range((gap + 1) // 2, gap + 1):
                if (length - 2 * margin + gap) % (thickness + gap) == 0:
                    starts = range(margin, length - margin, thickness + gap)
                    ways.append([range(start, start + thickness) for start in starts])
    return [way for way in ways if len(way) > 1] or [way for way in ways if way]


def ring(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return an oval track round a centrepiece, or a walled court with gates."""
    short = min(columns, rows)
    if short < 4:
        return set()
    if short >= 7 and rng.random() < 0.4:
        return all_blocks(columns, rows) - _court_wall(columns, rows, rng)
    track = max(1, round(short * rng.uniform(0.23, 0.3)))
    outer = _superellipse(columns, rows, 0, rng.choice((2, 2.6, 4)))
    powers = (1.3, 2, 4) if short - 2 * track > 4 else (2.5, 4)
    inner = _superellipse(columns, rows, track, rng.choice(powers))
    # The track must pass even where a square centrepiece comes close to a round rim.
    around = list(product((-1, 0, 1), repeat=2))
    return outer - {(x, y) for x, y in inner if all((x + i, y + j) in outer for i, j in around)}


def _court_wall(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a wall with a track outside it, a court inside it, and two or four gates."""
    short = min(columns, rows)
    track, thickness, gate = short // 6, max(1, short // 8), max(1, short / 10)
    power = rng.choice((2.5, 20)) if thickness > 1 else 20
    wall = _superellipse(columns, rows, track, power)
    wall -= _superellipse(columns, rows, track + thickness, power)
    side_gates = {(x, y) for x, y in wall if abs(y + 0.5 - rows / 2) < gate}
    end_gates = {(x, y) for x, y in wall if abs(x + 0.5 - columns / 2) < gate}
    return wall - rng.choice((side_gates, end_gates, side_gates | end_gates))


def _superellipse(columns: int, rows: int, inset: int, power: float) -> set[Block]:
    """Return the largest one that keeps `inset` from the sides. A higher `power` is squarer."""
    half_width, half_height = columns / 2 - inset, rows / 2 - inset
    across = [abs((x + 0.5 - columns / 2) / half_width) ** power for x in range(columns)]
    down = [abs((y + 0.5 - rows / 2) / half_height) ** power for y in range(rows)]
    return {(x, y) for x, y in all_blocks(columns, rows) if across[x] + down[y] <= 1}


def islands(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the water round ovals of graded sizes. It looks the same after a half turn."""
    short = min(columns, rows)
    if short < 4:
        return set()
    channel = 1 + short // 9
    nearby = product(range(-channel, channel + 1), repeat=2)
    coast = [(x, y) for x, y in nearby if hypot(x, y) < channel + 0.5]
    largest = round(short * rng.uniform(0.36, 0.55)) if short > 4 else 1
    floor = all_blocks(columns, rows)
    open_water = set(product(range(1, columns - 1), range(1, rows - 1)))
    for size in (largest, (largest + 1) // 2, (largest + 3) // 4):
        stretch = rng.randint(1 if size == 3 else 0, size // 2)  # A disc of three is a square.
        stretch += rng.randint(0, 1) if size == largest == 1 else 0
        width, height = (size + stretch, size) if columns >= rows else (size, size + stretch)
        oval = _superellipse(width, height, 0, 2)
        places = list(product(range(1, columns - width), range(1, rows - height)))
        rng.shuffle(places)
        for left, top in places:
            if any((left + x, top + y) not in open_water for x, y in oval):
                continue
            island = {(left + x, top + y) for x, y in oval}
            opposite = _half_turn(island, columns, rows)
            shallows = {(x + i, y + j) for x, y in island for i, j in coast}
            if island == opposite or shallows.isdisjoint(opposite):
                floor -= island | opposite
                open_water -= shallows | _half_turn(shallows, columns, rows)
    return floor


def _half_turn(blocks: set[Block], columns: int, rows: int) -> set[Block]:
    return {(columns - 1 - x, rows - 1 - y) for x, y in blocks}
