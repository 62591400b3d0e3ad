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


class Door(NamedTuple):
    width: int
    outwards: bool  # It is at the end of its wall nearer the board's edge, not in the middle.


def rooms(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return rooms joined by doorways. Some pairs merge into halls."""
    short = min(columns, rows)
    if short < 3:
        return set()
    pitch = max(4, short / rng.uniform(1.8, 3.2))
    xs = _spans(columns, _room_count(columns, pitch * rng.uniform(1, 1.5)))
    ys = _spans(rows, _room_count(rows, pitch))
    if len(xs) * len(ys) == 1:  # One room is no level, so halve the longer side if it allows.
        if max(columns, rows) < 7:
            return set()
        xs, ys = (_spans(columns, 2), ys) if columns >= rows else (xs, _spans(rows, 2))
    floor = _chambers(xs, ys)
    passages = _symmetrical_maze(len(xs), len(ys), rng, loop_chance=0.6)
    halls = rng.sample(passages, rng.randint(0, len(passages) // 4))
    width = 1 + short // 14
    side_door, end_door = (Door(width, rng.random() < 0.35) for _ in range(2))
    for group in passages:
        for passage in group:
            door = side_door if passage.first[1] == passage.second[1] else end_door
            floor |= _opening(passage, xs, ys, None if group in halls else door)
    return floor


def labyrinth(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a maze of corridors with a few loops."""
    short = min(columns, rows)
    if short < 5:
        return set()
    pitch = 2 if short < 11 else 3
    xs, ys = (
        _spans(columns, (columns + 1) // pitch),
        _spans(rows, (rows + 1) // pitch),
    )
    floor = _chambers(xs, ys)
    for group in _symmetrical_maze(len(xs), len(ys), rng, loop_chance=0):
        for passage in group:
            floor |= _opening(passage, xs, ys)
    return floor


def _room_count(length: int, pitch: float) -> int:
    return max(1, min(round((length + 1) / pitch), (length + 1) // 4))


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


def _opening(
    passage: Passage, xs: list[range], ys: list[range], door: Door | None = None
) -> set[Block]:
    """Return the whole wall between two chambers, or only a door in it."""

    def narrowed(span: range, spans: list[range]) -> range:
        if door is None:
            return span
        off_centre = span.start + span.stop - spans[-1].stop
        if door.outwards and off_centre > 0:
            return span[-door.width :]
        if door.outwards and off_centre < 0:
            return span[: door.width]
        trim = max(0, len(span) - door.width) // 2
        return span[trim : len(span) - trim]

    (column, row), (next_column, next_row) = passage
    if row == next_row:
        return set(product(range(xs[column].stop, xs[next_column].start), narrowed(ys[row], ys)))
    return set(product(narrowed(xs[column], xs), range(ys[row].stop, ys[next_row].start)))


def _symmetrical_maze(
    columns: int, rows: int, rng: Random, loop_chance: float
) -> list[set[Passage]]:
    """Return passages that join every chamber, each grouped with its mirror image.

    This is Kruskal's algorithm. It then adds loops, by chance and at dead ends.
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
    opened: set[Passage] = set()
    chosen = []
    # Groups that would leave a lone post get their turn only if nothing else joins their ends.
    for allow_posts, group in product((False, True), groups):
        if all(component[first] is component[second] for first, second in group):
            continue
        if allow_posts or not _leaves_a_post(group, opened):
            chosen.append(group)
            opened |= group
            for first, second in group:
                joined = component[first] | component[second]
                component.update(dict.fromkeys(joined, joined))
    doors = Counter(chamber for passage in opened for chamber in passage)
    for group in groups:
        ends = [chamber for passage in group for chamber in passage]
        wanted = any(doors[chamber] == 1 for chamber in ends) or rng.random() < loop_chance
        if wanted and group not in chosen and (loop_chance or not _leaves_a_post(group, opened)):
            chosen.append(group)
            opened |= group
            doors.update(ends)
    return chosen


def _leaves_a_post(group: set[Passage], opened: set[Passage]) -> bool:
    """Return whether opening `group` would leave a corner of wall that joins no other wall."""
    passages = opened | group
    for (column, row), _ in group:
        for x, y in product((column - 1, column), (row - 1, row)):
            a, b, c, d = (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
            round_the_post = {Passage(a, b), Passage(a, c), Passage(b, d), Passage(c, d)}
            if round_the_post <= passages and round_the_post & group:
                return True
    return False
