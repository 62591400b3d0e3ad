"""What the snakes can see of one state of the board. What they share is worked out once.

exit       a cell beside a head that no body will fill next turn, and whose hazard is not fatal
room       the number of cells that a head can go on to reach, as tails move on
territory  the cells that a snake reaches before any rival
exposure   the health that hazards take on the shortest way from a cell to safety
"""

from collections.abc import Iterable, Sequence
from operator import or_

from snakesaver.arena.rules import FULL_HEALTH, BoardState, Snake, health_after
from snakesaver.grid.board import Board
from snakesaver.grid.floods import count_reachable, find_route, spreader, voronoi


def releases_of(board: Board, snakes: Sequence[Snake]) -> list[int]:
    """Return the masks that these snakes' tails leave on each coming turn, if none eats."""
    bit = board.bit
    releases = [0]
    for snake in snakes:
        masks = [bit[cell] for cell in reversed(snake.body)]
        stacked = len(masks) - snake.mask.bit_count()
        if stacked:
            masks[:stacked] = [0] * stacked
        if len(masks) > len(releases):
            masks, releases = releases, masks
        releases[: len(masks)] = map(or_, masks, releases)
    return releases


class Senses:
    """Questions about one state.

    free      the mask of cells that no body will fill next turn
    releases  the masks that tails leave on each turn after that, if nobody eats
    passable  `free`, without the hazards that would kill a snake in full health
    hurting   the mask of hazards that hurt, without those where food shields a head
    """

    def __init__(self, state: BoardState) -> None:
        self.state = state
        self.board, self.snakes, self.food, hazard_map, constrictor, _ = state
        board = self.board
        self.spread = spread = spreader(board)
        filled = 0
        for snake in self.snakes:
            filled |= snake.mask
        first, *releases = releases_of(board, self.snakes)
        self.releases = [] if constrictor else releases
        self.passable = self.free = board.everywhere ^ filled | first
        self.hurting = hazard_map.hurting & ~self.food
        if hazard_map.deadly:
            self.passable &= ~(hazard_map.deadly & self.hurting)
        self._reach = {
            snake.seat: spread(board.bit[snake.body[0]]) & self.passable for snake in self.snakes
        }

    def rivals(self, snake: Snake) -> list[Snake]:
        return [other for other in self.snakes if other.seat != snake.seat]

    def exits(self, snake: Snake) -> list[int]:
        bit, reach = self.board.bit, self._reach[snake.seat]
        cells = [cell for cell in self.board.neighbours[snake.body[0]] if bit[cell] & reach]
        if reach & self.hurting:
            return [
                cell
                for cell in cells
                if not bit[cell] & self.hurting or self.health_along(snake.health, [cell])
            ]
        return cells

    def reach(self, snakes: Iterable[Snake]) -> int:
        """Return the mask of the cells that these snakes' heads can enter next turn."""
        mask = 0
        for snake in snakes:
            mask |= self._reach[snake.seat]
        return mask

    def threats(self, snake: Snake) -> int:
        """Return the mask of cells that a longer or equal rival's head can enter next turn."""
        return self._rivals_reach(snake)[0]

    def route(self, exits: Iterable[int], goal: int, through_hazards: bool = False) -> list[int]:
        """Return a shortest route from one of `exits` into the mask `goal`; empty if none."""
        if not goal:
            return []
        starts, free = self.board.mask(exits), self.passable
        releases: Iterable[int] = self.releases
        if self.hurting and not through_hazards:
            safe = ~self.hurting
            starts, free, releases = starts & safe, free & safe, map(safe.__and__, releases)
        return find_route(self.board, starts, free, releases, goal)

    def health_along(self, health: int, route: Iterable[int]) -> int:
        """Return the health with which a snake would end `route`; 0 if it would die on the way."""
        damage, bit = self.state.hazard_map.damage, self.board.bit
        for cell in route:
            health = health_after(health, damage.get(cell, 0), bool(bit[cell] & self.food))
            if not health:
                break
        return health

    def room(self, cell: int, enough: int | None = None) -> int:
        """Return the room of a head that enters `cell` next turn, counting up to `enough`."""
        board = self.board
        most = enough or board.area
        return count_reachable(self.spread, board.bit[cell], self.passable, self.releases, most)

    def territory(self, snake: Snake, exits: Iterable[int]) -> int:
        """Return the mask of the territory that `snake` gets by way of any of `exits`."""
        starts, (stronger, weaker) = self.board.mask(exits), self._rivals_reach(snake)
        return voronoi(self.spread, starts, stronger, weaker, self.passable, self.releases)

    def territories(self, snake: Snake, exits: Sequence[int]) -> list[int]:
        """Return the mask of the territory that `snake` gets by way of each of `exits`."""
        board = self.board
        if board.wrapped:
            return [self.territory(snake, [cell]) for cell in exits]
        # One long integer holds a copy of the board for each exit, which halves the cost.
        shifts = range(0, len(exits) * len(board.bit), len(board.bit))
        starts = copies = 0
        for shift, cell in zip(shifts, exits, strict=True):
            starts |= 1 << shift + cell
            copies |= 1 << shift
        stronger, weaker = self._rivals_reach(snake)
        free, releases = self.passable * copies, map(copies.__mul__, self.releases)
        won = voronoi(self.spread, starts, stronger * copies, weaker * copies, free, releases)
        return [won >> shift & board.everywhere for shift in shifts]

    def exposure(self, cell: int) -> int:
        """Return the exposure of a head that enters `cell`; `FULL_HEALTH` if it has no way out."""
        if not self.board.bit[cell] & self.hurting:
            return 0
        way_out = self.route([cell], self.board.everywhere & ~self.hurting, through_hazards=True)
        return (
            FULL_HEALTH - self.health_along(FULL_HEALTH, way_out[:-1]) if way_out else FULL_HEALTH
        )

    def escapable(self, snake: Snake, exits: list[int]) -> list[int]:
        """Return the exits from which `snake` can leave the hazards alive, or all if none."""
        if not self._reach[snake.seat] & self.hurting:
            return exits
        return [cell for cell in exits if self.exposure(cell) < snake.health] or exits

    def safest_exits(self, snake: Snake) -> list[int]:
        """Return the exits that are neither cramped nor threatened, or the least bad of the rest.

        A threatened cell beats a cramped one, as the rival may go elsewhere. A snake with no
        exit is given a fatal cell, so the list is never empty.
        """
        exits = self.escapable(snake, self.exits(snake))
        if len(exits) <= 1:
            return exits or [self._least_fatal(snake)]
        bit, threats, length = self.board.bit, self.threats(snake), len(snake.body)
        safety = [(self.room(cell, length), not bit[cell] & threats) for cell in exits]
        best = max(safety)
        if min(safety) == best:
            return exits
        return [cell for cell, rank in zip(exits, safety, strict=True) if rank == best]

    def _rivals_reach(self, snake: Snake) -> tuple[int, int]:
        """Return the reach of the rivals that are at least as long as `snake`, and of the rest."""
        stronger = weaker = 0
        length = len(snake.body)
        for rival in self.snakes:
            if len(rival.body) < length:
                weaker |= self._reach[rival.seat]
            elif rival.seat != snake.seat:
                stronger |= self._reach[rival.seat]
        return stronger, weaker

    def _least_fatal(self, snake: Snake) -> int:
        """Return a rival's body if there is one: it blocks nobody if it starves or hits a wall."""
        neighbours = self.board.neighbours[snake.body[0]]
        return min(neighbours, key=lambda cell: (cell in snake.body, cell in snake.body[:2]))
