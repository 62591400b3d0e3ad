"""Breadth-first search on masks: a layer is a few shifts, whatever its size."""

from collections.abc import Callable, Iterable, Sequence

from snakesaver.grid.board import Board, cells_in

# From a mask to the cells one step away, and maybe some off the board.
Spread = Callable[[int], int]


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
            # `spreader` written out, as the solo players spend much of their time here.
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


def spreader(board: Board) -> Spread:
    """Return the quickest `Board.around` for a caller that masks the result with free cells."""
    if board.wrapped:
        return board.around
    stride, diagonal = board.stride, board.stride + 1

    def spread(mask: int) -> int:
        mask |= mask << diagonal  # By way of this cell, three shifts reach all four neighbours.
        return mask >> 1 | mask >> stride

    return spread


def count_reachable(
    spread: Spread, frontier: int, free: int, releases: Iterable[int], enough: int
) -> int:
    """Return how many cells a `flood` would cover, or `enough` as soon as it has that many."""
    free &= ~frontier
    count = frontier.bit_count()
    releases = iter(releases)
    while frontier:
        if count >= enough:
            return enough
        free |= next(releases, 0)
        frontier = spread(frontier) & free
        free ^= frontier
        count += frontier.bit_count()
    return count


def steps_to_each(spread: Spread, frontier: int, free: int, goal: int) -> dict[int, int]:
    """Return the steps from `frontier` to each cell of the mask `goal` that can be reached."""
    free &= ~frontier
    found = {}
    steps = 0
    while frontier:
        if reached := frontier & goal:
            for cell in cells_in(reached):
                found[cell] = steps
            if not (goal := goal ^ reached):
                break
        frontier = spread(frontier) & free
        free ^= frontier
        steps += 1
    return found


def voronoi(
    spread: Spread, frontier: int, stronger: int, weaker: int, free: int, releases: Iterable[int]
) -> int:
    """Return the mask of cells that `frontier` reaches first, in a race with two other floods.

    It loses ties to `stronger`, and wins them against `weaker`.
    """
    won = frontier = frontier & ~stronger
    free &= ~(frontier | stronger | weaker)
    releases = iter(releases)
    while frontier:
        free |= next(releases, 0)
        if stronger:
            stronger = spread(stronger) & free
            free ^= stronger
        frontier = spread(frontier) & free
        free ^= frontier
        if weaker:
            weaker = spread(weaker) & free
            free ^= weaker
        won |= frontier
    return won
