"""Take the shortest route to the food, but only with a way back to the tail afterwards."""

from itertools import chain, islice
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import zigzag_cycle
from snakesaver.grid.floods import find_route, flood
from snakesaver.grid.streets import Streets
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player

CROWDED_FILL = 0.4
# A lap is as many steps without food as the board has cells.
ANY_ROUTE_AFTER_LAPS = 2
RANDOM_AFTER_LAPS = 3


class SearchPlayer(Player):
    """When crowded it goes the cycle's way along rows and columns, and so seals no pockets."""

    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        cycle = zigzag_cycle(board)
        self._onward = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
        self._streets = Streets(board)
        self._route: list[int] = []

    def decide(self, position: Position) -> Decision:
        crowded = len(position.body) >= CROWDED_FILL * self.board.area
        self._route = self._route[1:]
        if not self._route:
            route = self._route_to_food(position, crowded)
            self._route = route if route and self._keeps_tail_in_reach(position, route) else []
        if self._route:
            return self.along(position, self._route, "heading for food")
        return self._stall(position, crowded)

    def _route_to_food(self, position: Position, crowded: bool) -> list[int]:
        board, body, bit = self.board, position.body, self.board.bit
        releases = map(bit.__getitem__, body)
        if crowded and position.hunger < ANY_ROUTE_AFTER_LAPS * board.area:
            return self._streets.shortest_route(body[-1], position.free, releases, position.food)
        free = position.free | next(releases)
        first_steps, food = board.mask(position.safe_cells()), bit[position.food]
        # Two cells are so short that a route through the old head would be a reversal.
        return find_route(board, first_steps, free, releases if len(body) > 2 else (), food)

    def _keeps_tail_in_reach(self, position: Position, route: list[int]) -> bool:
        """Replay a route that ends by eating. New food may hold the tail still, so assume so."""
        board, bit = self.board, self.board.bit
        vacated = len(route) - 1
        *left_behind, tail = islice(chain(position.body, route), vacated + 1)
        free = position.free | board.mask(left_behind)
        free &= ~board.mask(route[max(0, vacated - len(position.body)) :])
        layers = flood(board, bit[route[-1]], free | bit[tail], goal=bit[tail])
        return not free or bool(layers[-1] & bit[tail])

    def _stall(self, position: Position, crowded: bool) -> Decision:
        cells, onward = position.safe_cells(), self._onward[position.body[-1]]
        stuck = position.hunger > RANDOM_AFTER_LAPS * self.board.area
        route = self._to_tail(position, onward) if crowded and not stuck and onward in cells else []
        if not route:
            routes = [route for cell in cells if (route := self._to_tail(position, cell))]
            route = self.rng.choice(routes) if stuck else max(routes, key=len)
        mode = "breaking a loop" if stuck else "stalling for space"
        return self.along(position, route, mode, stalling=True)

    def _to_tail(self, position: Position, cell: int) -> list[int]:
        """A shortest route from `cell` to where the tail will be once the head is there."""
        body, bit = position.body, self.board.bit
        tail = bit[body[0] if cell == position.food else body[1]]
        return find_route(self.board, bit[cell], position.free | bit[body[0]] | tail, (), tail)
