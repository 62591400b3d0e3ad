"""Follow a Hamiltonian cycle, taking shortcuts while the body stays in the cycle's order."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import maze_cycle
from snakesaver.grid.thoughts import Thought, Why
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player, snapshot
from snakesaver.solo.players.thoughts.cycle import no_shortcut, past_shortcuts, shortcut

# Later, the gaps that shortcuts leave behind cost more steps than the shortcuts save.
SHORTCUTS_UNTIL_FILL = 0.5


class CyclePlayer(Player):
    description = "Follows one winding loop; slow, but it never loses"
    needs_even_sides = True

    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        self.track = cycle = maze_cycle(board, rng)
        self._two_laps = cycle + cycle
        self._place = {cell: place for place, cell in enumerate(cycle)}

    def decide(self, position: Position) -> Decision:
        shortcuts = self._takes_shortcuts(position)
        if not self.plan:
            self.plan = self._route(position)
        mode = "using its loop as a guide" if shortcuts else "following its loop"
        return self.follow_plan(position, mode)

    def why(self, position: Position, decision: Decision) -> Why:
        return partial(self._thought, snapshot(position), decision.route)

    def can_resume(self, position: Position, plan: list[int]) -> bool:
        span = sum(self._steps(behind, ahead) for ahead, behind in pairwise(position.body))
        if span >= self.board.area:  # The body is not in the cycle's order.
            return False
        route = self._route(position)
        return plan in ([], route) and route[0] != position.came_from

    def _thought(self, position: Position, route: Sequence[int]) -> Thought | None:
        here = self._place[position.body[0]]
        loop = self._two_laps[here : here + self.board.area]
        if not self._takes_shortcuts(position):
            return past_shortcuts(position, loop, route)
        return (no_shortcut if route[0] == loop[1] else shortcut)(position, loop, route)

    def _takes_shortcuts(self, position: Position) -> bool:
        return len(position.body) < SHORTCUTS_UNTIL_FILL * self.board.area

    def _steps(self, start: int, end: int) -> int:
        """Return how far `end` is from `start` along the cycle."""
        return (self._place[end] - self._place[start]) % self.board.area

    def _route(self, position: Position) -> list[int]:
        """Return the whole route to the food."""
        if self._takes_shortcuts(position):
            return self._route_with_shortcuts(position)
        head = position.body[0]
        first = self._place[head] + 1
        return self._two_laps[first : first + self._steps(head, position.food)]

    def _route_with_shortcuts(self, position: Position) -> list[int]:
        """Return the route that always leaps as far as it can without passing tail or food."""
        place, area, food = self._place, self.board.area, position.food
        body = deque(position.body, maxlen=len(position.body))
        came_from, route = position.came_from, []
        while (head := body[0]) != food:
            here = place[head]
            # A one-cell snake that ate on the cycle's previous cell could only reverse.
            before_tail = self._steps(head, body[-1]) - 1 if len(body) > 1 else area - 2
            limit = min(before_tail, self._steps(head, food))
            longest = 1
            for cell in self.board.neighbours[head]:
                leap = (place[cell] - here) % area
                if longest < leap <= limit and cell != came_from:
                    longest = leap
            came_from = head
            body.appendleft(self._two_laps[here + longest])
            route.append(body[0])
        return route
