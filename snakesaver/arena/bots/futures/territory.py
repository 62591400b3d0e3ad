"""Divide the board between two sides by flooding it from all the heads at once.

side       our snake, or all the others together. Bystanders start where their heads are now.
territory  the cells that a side reaches first, as tails move on; the longer snake takes ties
room       our territory, when it is followed further than the usual flood goes
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice, zip_longest
from operator import or_

from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import NO_RIVAL, SearchNode
from snakesaver.arena.bots.futures.zone import zone_of
from snakesaver.arena.rules import BoardState, Snake

SIGHT = 12  # Layers of each flood.
STEPS = range(1, SIGHT + 1)
STILL_TAILS = [(steps, 0, 0, 0) for steps in range(1, 31)]  # Constrictor looks further.
FEATURES_COST, LAYER_COST, WAITS_COST = 14, 1.5, 6
ROOM_SETUP_LAYERS, ROOM_LAYERS = 3, 1.5  # What flooding on costs, in ordinary layers.


@dataclass(slots=True)
class Territory:
    mask: int
    steps_to_food: int  # 0 if it has none. Food deep in hazards does not count.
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
        self._within_reach = zone_of(board, state.hazard_map).within_reach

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

    def room(
        self, node: SearchNode, lead: int, ours: Territory, theirs: Territory, enough: float
    ) -> int:
        """Return the mask of our territory, flooded on past SIGHT until it has `enough` cells.

        The other side floods on too, as it may be about to close a way out that is far from us.
        """
        room, frontier, rival_frontier = ours.mask, ours.frontier, theirs.frontier
        if not frontier:
            return room
        tails = self._tails(node)
        free = reduce(or_, islice(tails, SIGHT), node.free) & self._passable & ~(room | theirs.mask)
        around, steps = self._board.around, 0
        while frontier and room.bit_count() < enough:
            free |= next(tails, 0)
            rival_frontier = around(rival_frontier) & free
            frontier = around(frontier) & (free if lead > 0 else free ^ rival_frontier)
            free &= ~(frontier | rival_frontier)
            rival_frontier &= ~frontier
            room |= frontier
            steps += 1
        self._meter.spent += (ROOM_SETUP_LAYERS + ROOM_LAYERS * steps) * self._layer_cost
        return room

    def waits(self, node: SearchNode, room: int) -> tuple[int, int]:
        """Return the turns until our body leaves a cell that borders `room`, and until any does."""
        border = self._board.around(room | node.us.releases[-1])
        own = _turns_until(border, node.us.releases, len(node.us.releases))
        rivals = _turns_until(border, node.rival.releases[:own], own)
        others = self._bystander_releases[node.ply : node.ply + rivals]
        self._meter.spent += WAITS_COST
        return own, _turns_until(border, others, rivals)

    def stays_shut(self, room: int, releases: Iterable[int]) -> bool:
        """Return whether none of `releases` borders the mask `room`."""
        return not self._board.around(room) & sum(releases)

    def _tails(self, node: SearchNode) -> Iterator[int]:
        """Yield the mask that all the tails leave on each coming turn."""
        others = self._bystander_releases[node.ply :]
        for ours, rivals, rest in zip_longest(
            node.us.releases, node.rival.releases, others, fillvalue=0
        ):
            yield ours | rivals | rest

    def _flood(
        self, node: SearchNode, lead: int, releases: Iterable[tuple[int, int, int, int]]
    ) -> tuple[Territory, Territory]:
        """Flood from both sides at once, and return our territory and theirs.

        Each item of `releases` is a layer's number and the three masks that tails leave then.
        """
        board, food, free = self._board, node.food & self._within_reach, node.free & self._passable
        stride, diagonal, wrapped = board.stride, board.stride + 1, board.wrapped
        # The longer side floods first in each layer, and so takes the ties.
        first, second = board.bit[node.us.head], self._bystander_heads
        if node.rival is not NO_RIVAL:
            second |= board.bit[node.rival.head]
        if lead < 0:
            first, second = second, first
        firsts = seconds = steps = first_to_food = second_to_food = 0
        for steps, our_tail, rival_tail, other_tails in releases:
            free |= our_tail | rival_tail
            if other_tails:
                free |= other_tails
            if wrapped:
                first, second = board.around(first) & free, board.around(second)
            else:
                # `Board.around` written out, as in `grid.floods`: this loop is half of the search.
                first |= first << diagonal
                first = (first >> 1 | first >> stride) & free
                second |= second << diagonal
                second = second >> 1 | second >> stride
            free ^= first
            if lead:
                second &= free
            else:
                first, second = first ^ first & second, second & free
            free ^= second
            if not (first or second):
                break
            firsts |= first
            seconds |= second
            if not first_to_food and first & food:
                first_to_food = steps
            if not second_to_food and second & food:
                second_to_food = steps
        self._meter.spent += FEATURES_COST + steps * self._layer_cost
        one, other = (
            Territory(firsts, first_to_food, first),
            Territory(seconds, second_to_food, second),
        )
        return (other, one) if lead < 0 else (one, other)


def _turns_until(border: int, releases: Iterable[int], most: int) -> int:
    """Return the number of the first of `releases` that is in `border`, or else `most`."""
    for turns, cells in enumerate(releases, 1):
        if cells & border:
            return turns
    return most
