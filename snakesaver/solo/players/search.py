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
# A lap is as many steps without food as the floor has cells.
ANY_ROUTE_AFTER_LAPS = 2
RANDOM_AFTER_LAPS = 3


class SearchPlayer(Player):
    """When crowded it keeps to the streets and stalls along a cycle, and so seals no pockets.

    A board with an odd side has no streets, so there it does without both.
    """

    description = "Takes the shortest safe way, and nearly always wins"

    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        self._streets = Streets(board) if board.has_even_sides else None
        cycle = zigzag_cycle(board) if board.has_even_sides else []
        self._next_on_cycle = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))

    def decide(self, position: Position) -> Decision:
        if not self.plan:
            crowded = len(position.body) >= CROWDED_FILL * self.board.area
            route = self._route_to_food(position, crowded)
            if not route or not self._keeps_tail_in_reach(position, route):
                return self._stall(position, crowded)
            self.plan = route
        return self.follow_plan(position, "heading for the food")

    def can_resume(self, position: Position, plan: list[int]) -> bool:
        if plan:
            return self._keeps_tail_in_reach(position, plan)
        routes = (self._route_to_tail(position, cell) for cell in position.safe_cells())
        return len(position.body) == 1 or any(routes)

    def _route_to_food(self, position: Position, crowded: bool) -> list[int]:
        """Return a shortest route through cells that the tail will have left, or [] if none."""
        board, body, bit = self.board, position.body, self.board.bit
        releases, food = map(bit.__getitem__, reversed(body)), bit[position.food]
        if self._streets and crowded and position.hunger < ANY_ROUTE_AFTER_LAPS * board.area:
            return self._streets.shortest_route(body[0], position.free, releases, food)
        free = position.free | next(releases)
        first_steps = board.mask(position.safe_cells())
        # Two cells are so short that a route through the old head would be a reversal.
        return find_route(board, first_steps, free, releases if len(body) > 2 else (), food)

    def _keeps_tail_in_reach(self, position: Position, route: list[int]) -> bool:
        """Return whether the head can reach the tail after eating at the end of `route`.

        New food may hold the tail still, so this assumes that it does not move.
        """
        board, bit = self.board, self.board.bit
        vacated = len(route) - 1
        *left_behind, tail = islice(chain(reversed(position.body), route), vacated + 1)
        free = position.free | board.mask(left_behind)
        free &= ~board.mask(route[max(0, vacated - len(position.body)) :])
        layers = flood(board, bit[route[-1]], free | bit[tail], goal=bit[tail])
        return not free or bool(layers[-1] & bit[tail])

    def _stall(self, position: Position, crowded: bool) -> Decision:
        """Return a move that keeps the tail in reach while the food is unsafe."""
        cells, on_cycle = position.safe_cells(), self._next_on_cycle.get(position.body[0])
        stuck = position.hunger > RANDOM_AFTER_LAPS * self.board.area
        route = []
        if crowded and not stuck and on_cycle in cells:
            route = self._route_to_tail(position, on_cycle)
        if not route:
            routes = [route for cell in cells if (route := self._route_to_tail(position, cell))]
            route = self.rng.choice(routes) if stuck else max(routes, key=len)
        mode = "trying another way" if stuck else "waiting for room"
        return self.along(position, route, mode, stalling=True)

    def _route_to_tail(self, position: Position, cell: int) -> list[int]:
        """Return a shortest route from `cell` to where the tail will be once the head is there."""
        body, bit = position.body, self.board.bit
        tail = bit[body[-1] if cell == position.food else body[-2]]
        return find_route(self.board, bit[cell], position.free | bit[body[-1]] | tail, (), tail)
