"""Divide the board between two sides by flooding it from all the heads at once.

side       our snake, or all the others together. Bystanders start where their heads are now.
territory  the cells that a side reaches first, as tails move on; the longer snake takes ties
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import NO_RIVAL, SearchNode
from snakesaver.arena.rules import BoardState, Snake

SIGHT = 12  # Layers of each flood.
STEPS = range(1, SIGHT + 1)
STILL_TAILS = [(steps, 0, 0, 0) for steps in range(1, 31)]  # Constrictor looks further.
FEATURES_COST, LAYER_COST = 14, 1.5


class Territory(NamedTuple):
    mask: int
    steps_to_food: int  # 0 if it has none. Food amid hazards is left to the search.
    frontier: int  # The last layer of its flood; empty if the flood came to a dead end.


class Voronoi:
    """The floods of one search. `releases` are the masks that the bystanders' tails leave."""

    def __init__(
        self, state: BoardState, bystanders: Sequence[Snake], releases: list[int], meter: Meter
    ) -> None:
        self._board = board = state.board
        self._meter, self._layer_cost = meter, LAYER_COST * meter.layer_cost
        self._bystander_releases = releases
        self._bystander_heads = board.mask(snake.body[0] for snake in bystanders)
        self._passable = board.everywhere & ~(state.hazard_map.deadly & ~state.food)
        self._safe = board.everywhere & ~state.hazards

    def territories(self, node: SearchNode, lead: int) -> tuple[Territory, Territory]:
        """Return our territory and theirs, when we are `lead` segments longer."""
        releases = zip_longest(
            STEPS,
            node.us.releases[:SIGHT],
            node.rival.releases[:SIGHT],
            self._bystander_releases[node.ply : node.ply + SIGHT],
            fillvalue=0,
        )
        return self._flood(node, lead, releases)

    def constrictor_territories(self, node: SearchNode) -> tuple[Territory, Territory]:
        """Return our territory and theirs, when all are the same length and no tail moves."""
        return self._flood(node, 0, STILL_TAILS)

    def room(self, node: SearchNode, ours: Territory, theirs: Territory) -> int:
        """Return the size of our territory, flooded on past SIGHT until it could hold our body."""
        releases, around = node.us.releases, self._board.around
        room, frontier, steps = ours.mask.bit_count(), ours.frontier, SIGHT
        if not frontier or room >= len(releases):
            return room
        free = (node.free | sum(releases[:SIGHT])) & self._passable & ~(ours.mask | theirs.mask)
        while frontier and room < len(releases):
            free |= releases[steps]
            frontier = around(frontier) & free
            free ^= frontier
            room += frontier.bit_count()
            steps += 1
        self._meter.spent += (steps - SIGHT) * self._layer_cost
        return room

    def _flood(
        self, node: SearchNode, lead: int, releases: Iterable[tuple[int, int, int, int]]
    ) -> tuple[Territory, Territory]:
        """Flood from both sides at once, and return our territory and theirs.

        Each item of `releases` is a layer's number and the three masks that tails leave then.
        """
        board, food, free = self._board, node.food & self._safe, node.free & self._passable
        stride, diagonal, wrapped = board.stride, board.stride + 1, board.wrapped
        frontier, rival_frontier = board.bit[node.us.head], self._bystander_heads
        if node.rival is not NO_RIVAL:
            rival_frontier |= board.bit[node.rival.head]
        ours = theirs = steps = to_food = rival_to_food = 0
        for steps, our_tail, rival_tail, other_tails in releases:
            free |= our_tail | rival_tail
            if other_tails:
                free |= other_tails
            if wrapped:
                frontier = board.around(frontier) & free
                rival_frontier = board.around(rival_frontier) & free
            else:
                # `Board.around` written out, as in `grid.floods`: this loop is half of the search.
                frontier |= frontier << diagonal
                frontier = (frontier >> 1 | frontier >> stride) & free
                rival_frontier |= rival_frontier << diagonal
                rival_frontier = (rival_frontier >> 1 | rival_frontier >> stride) & free
            reached = frontier | rival_frontier
            if not reached:
                break
            free ^= reached
            if lead > 0:
                rival_frontier = reached ^ frontier
            elif lead < 0:
                frontier = reached ^ rival_frontier
            else:
                frontier, rival_frontier = reached ^ rival_frontier, reached ^ frontier
            ours |= frontier
            theirs |= rival_frontier
            if not to_food and frontier & food:
                to_food = steps
            if not rival_to_food and rival_frontier & food:
                rival_to_food = steps
        self._meter.spent += FEATURES_COST + steps * self._layer_cost
        return Territory(ours, to_food, frontier), Territory(theirs, rival_to_food, rival_frontier)
