"""What the hazards make of a board, and what royale's zone may take next.

depth     the steps from a cell to the nearest safe one
exposure  the health that a head on a hazard has yet to lose on its way to safety
"""

from typing import NamedTuple

from snakesaver.arena.rules import BoardState, HazardMap
from snakesaver.arena.rulesets import ROYALE
from snakesaver.grid.board import Board, Direction, cells_in
from snakesaver.grid.caching import cached_per_board


class Zone(NamedTuple):
    """All but the last two are masks."""

    safe: int
    core: int  # The safe cells that stay safe whichever side the zone closes in from.
    within_reach: int  # To depth 1. Food shields a head, so fetching it from here costs nothing.
    shallow: int  # Depth 2.
    deep: int  # Depths 3 and 4. Food beyond these is hardly worth the way there and back.
    exposures: dict[int, int]  # By cell.
    threats: dict[int, float]  # By cell outside the core: the share of the sides that may take it.


@cached_per_board
def zone_of(board: Board, hazards: HazardMap) -> Zone:
    safe = board.everywhere & ~hazards.hurting
    layers: list[int] = []
    exposures: dict[int, int] = {}
    reached = safe
    while layer := board.around(reached) & ~reached:
        exposures |= {cell: len(layers) * (1 + hazards.damage[cell]) for cell in cells_in(layer)}
        layers.append(layer)
        reached |= layer
    edge, shallow, third, fourth, *_ = *layers, 0, 0, 0, 0
    threats = _threats(board, safe) if safe else {}
    core = safe & ~board.mask(threats)
    return Zone(safe, core, safe | edge, shallow, third | fourth, exposures, threats)


def urgency(state: BoardState) -> float:
    """Return 0 if the zone has just closed in or never will, and nearly 1 if it is about to."""
    return max(0.0, 1 - state.shrinks_in / ROYALE.shrink_every) if state.shrinks_in else 0.0


def _threats(board: Board, safe: int) -> dict[int, float]:
    columns, rows = zip(*map(board.xy, cells_in(safe)), strict=True)
    left, right, top, bottom = min(columns), max(columns), min(rows), max(rows)
    threats = {}
    for cell in board.cells:
        x, y = board.xy(cell)
        if sides := (x <= left) + (x >= right) + (y <= top) + (y >= bottom):
            threats[cell] = sides / len(Direction)
    return threats
