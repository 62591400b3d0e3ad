"""The families that cut the board into a lattice of chambers and join them: rooms and labyrinth."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

from snakesaver.grid.levels.blocks import Block

Chamber = tuple[int, int]  # Its (column, row) in the lattice.


class Passage(NamedTuple):
    """Two neighbouring chambers. The first is above the second or to its left."""

    first: Chamber
    second: Chamber


def rooms(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return rooms with doorways in the middle of their walls. Some pairs merge into halls."""
    short = min(columns, rows)
    if short < 3:
        return set()
    pitch = max(4, short / rng.uniform(2, 3.6))
    xs = _spans(columns, _room_count(columns, pitch * rng.uniform(1, 1.3)))
    ys = _spans(rows, _room_count(rows, pitch))
    if len(xs) * len(ys) == 1:
        return set()
    floor = _chambers(xs, ys)
    passages = _symmetrical_maze(len(xs), len(ys), rng, loop_chance=0.6)
    for group in passages:
        merged = len(passages) > 2 and rng.random() < 0.15
        for passage in group:
            floor |= _opening(passage, xs, ys, None if merged else 1 + short // 12)
    return floor


def labyrinth(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a maze of corridors with a few loops and no dead ends."""
    short = min(columns, rows)
    if short < 5:
        return set()
    pitch = 2 if short < 11 else 3
    xs, ys = (
        _spans(columns, _corridor_count(columns, pitch)),
        _spans(rows, _corridor_count(rows, pitch)),
    )
    floor = _chambers(xs, ys)
    for group in _symmetrical_maze(len(xs), len(ys), rng, loop_chance=0):
        for passage in group:
            floor |= _opening(passage, xs, ys, None)
    return floor


def _room_count(length: int, pitch: float) -> int:
    return max(1, min(round((length + 1) / pitch), (length + 1) // 4))


def _corridor_count(length: int, pitch: int) -> int:
    """Return how many corridors fit. On an even side it is odd, so all walls are equally thick."""
    count = (length + 1) // pitch
    return count - 1 if length % 2 == 0 and count % 2 == 0 else count


def _spans(length: int, count: int) -> list[range]:
    """Return `count` spans with a wall between each two, symmetrical about the middle."""
    room = length - (count - 1)
    sizes = [room // count] * count
    gaps = [1] * count
    spare = room % count
    if spare % 2 and count % 2:
        sizes[count // 2] += 1
    elif spare % 2:
        gaps[count // 2 - 1] += 1
    for index in range(spare // 2):
        sizes[index] += 1
        sizes[-1 - index] += 1
    spans, start = [], 0
    for size, gap in zip(sizes, gaps, strict=True):
        spans.append(range(start, start + size))
        start += size + gap
    return spans


def _chambers(xs: list[range], ys: list[range]) -> set[Block]:
    return {block for x, y in product(xs, ys) for block in product(x, y)}


def _opening(passage: Passage, xs: list[range], ys: list[range], door: int | None) -> set[Block]:
    """Return the wall between two chambers, or about `door` blocks from the middle of it."""

    def narrowed(span: range) -> range:
        trim = 0 if door is None else max(0, len(span) - door) // 2
        return range(span.start + trim, span.stop - trim)

    (column, row), (next_column, next_row) = passage
    if row == next_row:
        return set(product(range(xs[column].stop, xs[next_column].start), narrowed(ys[row])))
    return set(product(narrowed(xs[column]), range(ys[row].stop, ys[next_row].start)))


def _symmetrical_maze(
    columns: int, rows: int, rng: Random, loop_chance: float
) -> list[set[Passage]]:
    """Return passages that join every chamber, each grouped with its mirror image.

    This is Kruskal's algorithm. It then adds loops, by chance and wherever there is a dead end.
    """
    half_turn = rng.random() < 0.4

    def image(chamber: Chamber) -> Chamber:
        column, row = chamber
        return columns - 1 - column, rows - 1 - row if half_turn else row

    chambers = list(product(range(columns), range(rows)))
    passages = [Passage((x, y), (x + 1, y)) for x, y in chambers if x + 1 < columns]
    passages += [Passage((x, y), (x, y + 1)) for x, y in chambers if y + 1 < rows]
    pairs = ((passage, Passage(*sorted(map(image, passage)))) for passage in passages)
    groups = [{passage, mirrored} for passage, mirrored in pairs if passage <= mirrored]
    rng.shuffle(groups)
    component = {chamber: {chamber} for chamber in chambers}
    opened, closed = [], []
    for group in groups:
        if all(component[first] is component[second] for first, second in group):
            closed.append(group)
            continue
        opened.append(group)
        for first, second in group:
            joined = component[first] | component[second]
            component.update(dict.fromkeys(joined, joined))
    doors = Counter(chamber for group in opened for passage in group for chamber in passage)
    for group in closed:
        ends = [chamber for passage in group for chamber in passage]
        if any(doors[chamber] == 1 for chamber in ends) or rng.random() < loop_chance:
            opened.append(group)
            doors.update(ends)
    return opened
