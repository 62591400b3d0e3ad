"""Hamiltonian cycles on boards with even sides."""

from collections.abc import Iterable
from random import Random

from snakesaver.grid.board import Board

Passage = tuple[int, int]  # Two neighbouring 2x2 blocks, each named by its top left cell.


def maze_cycle(board: Board, rng: Random) -> list[int]:
    """The walk round a random maze of 2x2 blocks."""
    start = board.cells[0]
    unvisited = {
        board.cell(x, y) for y in range(0, board.height, 2) for x in range(0, board.width, 2)
    } - {start}
    frontier, passages = [start], []
    while frontier:
        block = frontier[-1]
        beside = (2 * neighbour - block for neighbour in board.neighbours[block])
        if onward := [other for other in beside if other in unvisited]:
            chosen = rng.choice(onward)
            unvisited.remove(chosen)
            passages.append((block, chosen))
            frontier.append(chosen)
        else:
            frontier.pop()
    return _walk_round(board, passages)


def zigzag_cycle(board: Board) -> list[int]:
    """The walk round a comb, whose teeth run along the rows."""
    rows = range(0, board.height, 2)
    spine = [(board.cell(0, y - 2), board.cell(0, y)) for y in rows[1:]]
    teeth = [
        (board.cell(x - 2, y), board.cell(x, y)) for y in rows for x in range(2, board.width, 2)
    ]
    return _walk_round(board, spine + teeth)


def _walk_round(board: Board, passages: Iterable[Passage]) -> list[int]:
    """Give each block its own anticlockwise loop, and splice two loops at every passage."""
    up, right, down, left = board.offsets
    turn = ((down, left), (right, up))
    onward = {}
    for cell in board.cells:
        x, y = board.xy(cell)
        onward[cell] = cell + turn[y % 2][x % 2]
    for first, second in map(sorted, passages):
        if second - first == 2 * right:
            onward[first + down + right], onward[second] = second + down, first + right
        else:
            onward[first + down], onward[second + right] = second, first + down + right
    cycle = [board.cells[0]]
    while len(cycle) < board.area:
        cycle.append(onward[cycle[-1]])
    return cycle
