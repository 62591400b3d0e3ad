"""Take the shortest route to the food, but only with a way back to the tail afterwards."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import zigzag_cycle
from snakesaver.grid.floods import find_route, flood, route_through
from snakesaver.grid.streets import Streets
from snakesaver.grid.thoughts import Thought, Why, nothing_decided
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player, snapshot
from snakesaver.solo.players.thoughts.search import no_route, safe_route, unsafe_route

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
        self._mode = "following its plan"  # As it may be, in a resumed game.
        self._searched = False  # For the latest decision.

    def decide(self, position: Position) -> Decision:
        if self.plan:
            self._searched = False
            return self.follow_plan(position, self._mode)
        self._searched, streets = True, self._streets_for(position)
        wave = self._wave_to_food(position, streets)
        route = route_through(self.board, wave, self.board.bit[position.food])
        if not route or not self._wave_to_tail(position, route)[1]:
            return self._stall(position)
        self.plan = route
        self._mode = "keeping to one-way streets" if streets else "taking the shortest safe way"
        return self.follow_plan(position, self._mode)

    def why(self, position: Position, decision: Decision) -> Why:
        if not self._searched:
            return nothing_decided
        return partial(self._thought, snapshot(position), decision.route)

    def can_resume(self, position: Position, plan: list[int]) -> bool:
        if plan:
            return self._wave_to_tail(position, plan)[1]
        routes = (self._route_to_tail(position, cell) for cell in position.safe_cells())
        return len(position.body) == 1 or any(routes)

    def _thought(self, position: Position, taken: Sequence[int]) -> Thought:
        """Repeat the searches of `decide`, which depend on nothing but the position."""
        streets = self._streets_for(position)
        wave = self._wave_to_food(position, streets)
        route = route_through(self.board, wave, self.board.bit[position.food])
        if not route:
            return no_route(position, streets, wave, taken)
        tail_wave, is_safe = self._wave_to_tail(position, route)
        if is_safe:
            return safe_route(position, streets, wave, route, tail_wave)
        return unsafe_route(position, streets, wave, route, tail_wave, taken)

    def _streets_for(self, position: Position) -> Streets | None:
        """Return the streets, if it is to keep to them."""
        area = self.board.area
        crowded = len(position.body) >= CROWDED_FILL * area
        return self._streets if crowded and position.hunger < ANY_ROUTE_AFTER_LAPS * area else None

    def _wave_to_food(self, position: Position, streets: Streets | None) -> list[int]:
        """Return a search for the food, through cells that the tail will have left."""
        board, body, bit = self.board, position.body, self.board.bit
        releases, food = map(bit.__getitem__, reversed(body)), bit[position.food]
        if streets:
            return streets.flood(body[0], position.free, releases, food)
        free = position.free | next(releases)
        first_steps = board.mask(position.safe_cells())
        # Two cells are so short that a route through the old head would be a reversal.
        return flood(board, first_steps, free, releases if len(body) > 2 else (), food)

    def _wave_to_tail(self, position: Position, route: list[int]) -> tuple[list[int], bool]:
        """Return a search for the tail after eating at the end of `route`, and whether it is safe.

        New food may hold the tail still, so this assumes that it does not move.
        """
        board, bit = self.board, self.board.bit
        vacated = len(route) - 1
        *left_behind, tail = islice(chain(reversed(position.body), route), vacated + 1)
        free = position.free | board.mask(left_behind)
        free &= ~board.mask(route[max(0, vacated - len(position.body)) :])
        layers = flood(board, bit[route[-1]], free | bit[tail], goal=bit[tail])
        return layers, not free or bool(layers[-1] & bit[tail])

    def _stall(self, position: Position) -> Decision:
        """Return a move that keeps the tail in reach while the food is unsafe."""
        cells, on_cycle = position.safe_cells(), self._next_on_cycle.get(position.body[0])
        crowded = len(position.body) >= CROWDED_FILL * self.board.area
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
