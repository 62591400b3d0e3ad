"""Hamiltonian cycles, made by walking round a spanning tree of a board's 2x2 blocks.

A block is named by its top left cell. Every cycle here follows the one-way streets.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from snakesaver.grid.board import Board, Direction

# The way round a block, anticlockwise, by the (x, y) of a cell within it.
ROUND_A_BLOCK = {
    (0, 0): Direction.DOWN,
    (0, 1): Direction.RIGHT,
    (1, 1): Direction.UP,
    (1, 0): Direction.LEFT,
}


class TreeEdge(NamedTuple):
    """Two neighbouring blocks. The first is above the second or to its left."""

    first: int
    second: int


def maze_cycle(board: Board, rng: Random) -> list[int]:
    """Return the cycle round a random maze, which a depth-first search carves."""
    neighbours = _block_neighbours(board)
    start = board.cells[0]
    visited, stack, tree = {start}, [start], []
    while stack:
        block = stack[-1]
        if unvisited := [other for other in neighbours[block] if other not in visited]:
            chosen = rng.choice(unvisited)
            visited.add(chosen)
            tree.append(TreeEdge(min(block, chosen), max(block, chosen)))
            stack.append(chosen)
        else:
            stack.pop()
    return _walk_round(board, tree)


def zigzag_cycle(board: Board) -> list[int]:
    """Return the cycle that sweeps along the rows, as far as the walls let it.

    Its tree comes from Kruskal's algorithm, with the edges along rows taken first.
    """
    neighbours = _block_neighbours(board)
    edges = [TreeEdge(a, b) for a, beside in neighbours.items() for b in beside if a < b]
    edges.sort(key=lambda edge: edge.second - edge.first)
    parent = {block: block for block in neighbours}

    def root(block: int) -> int:
        while parent[block] != block:
            block = parent[block]
        return block

    tree = []
    for edge in edges:
        first, second = root(edge.first), root(edge.second)
        if first != second:
            parent[second] = first
            tree.append(edge)
    return _walk_round(board, tree)


def _block_neighbours(board: Board) -> dict[int, list[int]]:
    """Return each block of the floor, with the blocks that share a side with it."""
    corners = (
        board.cell(x, y) for y in range(0, board.height, 2) for x in range(0, board.width, 2)
    )
    blocks = [cell for cell in corners if board.neighbours[cell]]
    is_block = set(blocks)
    neighbours = {}
    for block in blocks:
        two_steps_away = (2 * cell - block for cell in board.neighbours[block])
        neighbours[block] = [other for other in two_steps_away if other in is_block]
    return neighbours


def _walk_round(board: Board, tree: Iterable[TreeEdge]) -> list[int]:
    """Give each block its own loop, and splice two loops into one at every edge of `tree`."""
    successor = {}
    for cell in board.cells:
        x, y = board.xy(cell)
        successor[cell] = board.step(cell, ROUND_A_BLOCK[x % 2, y % 2])
    right, down = board.offsets[Direction.RIGHT], board.offsets[Direction.DOWN]
    for first, second in tree:
        if second - first == 2 * right:
            successor[first + down + right] = second + down
            successor[second] = first + right
        else:
            successor[first + down] = second
            successor[second + right] = first + down + right
    cycle = [board.cells[0]]
    while len(cycle) < board.area:
        cycle.append(successor[cycle[-1]])
    return cycle
