"""Breadth-first search on masks: a layer is a few shifts, whatever its size."""

from collections.abc import Iterable, Sequence

from snakesaver.grid.board import Board


def flood(
    board: Board, frontier: int, free: int, releases: Iterable[int] = (), goal: int = 0
) -> list[int]:
    """Return the layers of cells first reached 0, 1, 2... steps from `frontier`.

    Before each step the next mask of `releases` becomes free: that is how tails move on. Only
    the newest layer grows, as a snake cannot wait. It ends at the first layer to touch `goal`.
    """
    stride, diagonal, wrapped = board.stride, board.stride + 1, board.wrapped
    free &= ~frontier
    layers = []
    releases = iter(releases)
    while frontier:
        layers.append(frontier)
        if frontier & goal:
            break
        free |= next(releases, 0)
        if wrapped:
            frontier = board.around(frontier) & free
        else:
            # `Board.around` written out, as the call would cost a third of every solo move's
            # floods. By way of the diagonal, three shifts reach all four neighbours.
            frontier |= frontier << diagonal
            frontier = (frontier >> 1 | frontier >> stride) & free
        free ^= frontier
    return layers


def route_through(board: Board, layers: Sequence[int], goal: int) -> list[int]:
    """Return one cell from each layer, ending in `goal`; empty if the last layer misses that mask.

    Ties go straight on, because long runs look purposeful where staircases jitter.
    """
    if not layers or not layers[-1] & goal:
        return []
    bit, neighbours = board.bit, board.neighbours
    cell = (layers[-1] & goal).bit_length() - 1
    route, offset = [cell], 0
    for layer in layers[-2::-1]:
        came_from = cell + offset
        if not layer & bit[came_from]:
            for came_from in neighbours[cell]:
                if layer & bit[came_from]:
                    break
            offset = came_from - cell
            if board.wrapped:  # A step across an edge is no guide to the next one.
                offset = board.offsets[board.direction(cell, came_from)]
        cell = came_from
        route.append(cell)
    route.reverse()
    return route


def find_route(
    board: Board, frontier: int, free: int, releases: Iterable[int], goal: int
) -> list[int]:
    """Return a shortest route from `frontier` into `goal`; empty if there is none."""
    return route_through(board, flood(board, frontier, free, releases, goal), goal)
