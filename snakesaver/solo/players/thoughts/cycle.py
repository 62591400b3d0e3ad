"""`cycle` thinks in distances along its loop. Each `loop` here starts at the head."""

from collections.abc import Sequence

from snakesaver.grid.thoughts import Clause, Crosses, Figure, Label, Line, Loop, Thought, Tone
from snakesaver.solo.game import Position
from snakesaver.wording import counted

NEAR = 3  # Cells. A viewer expects the snake to go straight to food as close as this.


def shortcut(position: Position, loop: list[int], route: Sequence[int]) -> Thought:
    leap = loop.index(route[0])
    skipped: list[Figure] = [
        Line(loop[: leap + 1], Tone.DOUBTED),
        Label(loop[leap // 2], f"{counted(leap - 1, 'cell')} skipped", Tone.DOUBTED),
    ]
    clauses = [
        _whole_loop(position, loop),
        Clause(f"but I can skip {leap - 1:,} of them", skipped),
        Clause("without passing my tail or the food.", _way_taken(loop, route)),
    ]
    return Thought("shortcut", min(1, 4 * leap / len(loop)), clauses)


def no_shortcut(position: Position, loop: list[int], route: Sequence[int]) -> Thought | None:
    """Explain a step along the loop, if there was a free cell to cut across to."""
    board, food, tail = position.board, position.food, position.body[-1]
    tempting = _off_the_loop(position, loop)
    if tempting is None:
        return None
    leap = loop.index(tempting)
    if passed := [cell for cell in loop[1 : leap + 1] if cell in (food, tail)]:
        fault = "miss the food" if passed[0] == food else "overtake my tail"
    else:
        return None  # Only a one-cell snake has a third reason.
    refused: list[Figure] = [
        Crosses([tempting]),
        Line(loop[: leap + 1], Tone.REFUSED),
        Label(passed[0], "food missed" if passed[0] == food else "tail overtaken", Tone.REFUSED),
    ]
    clauses = [
        _whole_loop(position, loop),
        Clause(f"and a shortcut here would {fault},", refused),
        Clause("so I go round.", _way_taken(loop, route), wipes=(Line, Label)),
    ]
    looks_better = board.distance(tempting, food) < board.distance(route[0], food)
    # A refusal that takes in most of the loop is hard to follow.
    surprise = 0.95 - leap / len(loop) if looks_better and len(route) > 2 * NEAR else 0.1
    return Thought(fault, surprise, clauses)


def past_shortcuts(position: Position, loop: list[int], route: Sequence[int]) -> Thought | None:
    """Explain why a snake that has filled half of the board passes by a free cell."""
    tempting = _off_the_loop(position, loop)
    if tempting is None and position.hunger:
        return None
    refused: list[Figure] = []
    if tempting is not None:
        refused = [Crosses([tempting]), Label(tempting, "no shortcut", Tone.REFUSED)]
    distance = position.board.distance(position.body[0], position.food)
    is_near = distance <= NEAR and len(route) > distance
    ending = "which cost steps later."
    if is_near:
        ending = f"so food {counted(distance, 'cell')} away takes {len(route):,} steps."
    clauses = [
        _whole_loop(position, loop),
        Clause("and from half full I take no shortcuts,", refused),
        Clause(ending, _way_taken(loop, route), wipes=(Label,)),
    ]
    surprise = min(0.9, 3 * (len(route) - distance) / len(loop)) if refused else 0
    return Thought("long way" if is_near else "half full", surprise, clauses)


def _off_the_loop(position: Position, loop: list[int]) -> int | None:
    """Return the safe cell nearest the food, of those that are not next on the loop."""
    board, cells = position.board, (cell for cell in position.safe_cells() if cell != loop[1])
    return min(cells, key=lambda cell: board.distance(cell, position.food), default=None)


def _whole_loop(position: Position, loop: list[int]) -> Clause:
    tail = loop.index(position.body[-1])
    return Clause("My loop visits every cell,", [Loop(loop[tail:] + loop[:tail])])


def _way_taken(loop: list[int], route: Sequence[int]) -> list[Figure]:
    steps = Label(route[-1], counted(len(route), "step"), Tone.CHOSEN)
    return [Line([loop[0], *route], Tone.CHOSEN), steps]
