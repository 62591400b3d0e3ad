"""Take the shortest route to the food, but only with a way back to the tail afterwards."""

from itertools import islice
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import zigzag_cycle
from snakesaver.grid.floods import find_route, flood
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player

CROWDED_FILL = 0.4
RANDOM_AFTER_LAPS = 2


class SearchPlayer(Player):
    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        cycle = zigzag_cycle(board)
        self._onward = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
        self._route: list[int] = []

    def decide(self, position: Position) -> Decision:
        self._route = self._route[1:] or self._safe_route_to_food(position)
        if self._route:
            return self.along(position, self._route, "heading for food")
        return self._stall(position)

    def _safe_route_to_food(self, position: Position) -> list[int]:
        board, body, bit = self.board, position.body, self.board.bit
        # Two cells are so short that a route through the old head would be a reversal.
        releases = map(bit.__getitem__, islice(body, 1, None)) if len(body) > 2 else ()
        first_steps = board.mask(position.safe_cells())
        free = position.free | bit[body[0]]
        route = find_route(board, first_steps, free, releases, bit[position.food])
        return route if route and self._keeps_tail_in_reach(position, route) else []

    def _keeps_tail_in_reach(self, position: Position, route: list[int]) -> bool:
        """Replay a route that ends by eating. New food may hold the tail still, so assume so."""
        board, bit = self.board, self.board.bit
        trail = [*position.body, *route]
        vacated = len(route) - 1
        free = position.free | board.mask(trail[:vacated])
        free &= ~board.mask(trail[max(vacated, len(position.body)) :])
        tail = bit[trail[vacated]]
        return not free or bool(flood(board, bit[route[-1]], free | tail, goal=tail)[-1] & tail)

    def _stall(self, position: Position) -> Decision:
        board, body, bit = self.board, position.body, self.board.bit
        food = position.food
        routes = {}
        for cell in position.safe_cells():
            tail = bit[body[0] if cell == food else body[1]]
            free = position.free | bit[body[0]] | tail
            if route := find_route(board, bit[cell], free, (), tail):
                routes[cell] = route
        onward = self._onward[body[-1]]
        if position.hunger > RANDOM_AFTER_LAPS * board.area:
            cell, mode = self.rng.choice(list(routes)), "breaking a loop"
        elif len(body) >= CROWDED_FILL * board.area and onward in routes:
            cell, mode = onward, "stalling for space"
        else:
            cell, mode = max(routes, key=lambda cell: len(routes[cell])), "stalling for space"
        return self.along(position, routes[cell], mode, stalling=True)
