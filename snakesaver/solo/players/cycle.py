"""Follow a Hamiltonian cycle, cutting corners while the body stays in the cycle's order."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from random import Random

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import maze_cycle
from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player

# Later, the gaps that shortcuts leave behind cost more steps than the shortcuts save.
SHORTCUTS_UNTIL_FILL = 0.5
STRETCH_SHOWN = 24


class CyclePlayer(Player):
    def __init__(self, board: Board, rng: Random) -> None:
        super().__init__(board, rng)
        self.track = maze_cycle(board, rng)
        self._place = {cell: place for place, cell in enumerate(self.track)}
        self._stretch: deque[int] = deque()
        self._beyond: Iterator[int] = iter(())

    def decide(self, position: Position) -> Decision:
        cutting = len(position.body) < SHORTCUTS_UNTIL_FILL * self.board.area
        if not self._stretch:
            self._beyond = self._cut_corners(position) if cutting else self._go_round(position)
        self._stretch += islice(self._beyond, STRETCH_SHOWN - len(self._stretch))
        route = tuple(self._stretch)
        self._stretch.popleft()
        return self.along(position, route, "taking shortcuts" if cutting else "following the cycle")

    def _go_round(self, position: Position) -> Iterator[int]:
        cell = position.body[-1]
        while cell != position.food:
            cell = self.track[(self._place[cell] + 1) % self.board.area]
            yield cell

    def _cut_corners(self, position: Position) -> Iterator[int]:
        place, area = self._place, self.board.area
        body = deque(position.body, maxlen=len(position.body))
        while (head := body[-1]) != position.food:
            here = place[head]
            # A one-cell snake that ate on the cycle's previous cell could only reverse.
            before_tail = (place[body[0]] - here - 1) % area if len(body) > 1 else area - 2
            furthest = min(before_tail, (place[position.food] - here) % area)
            leaps = ((place[cell] - here) % area for cell in self.board.neighbours[head])
            came_from = body[-2] if len(body) > 1 else position.came_from
            back = None if came_from is None else (place[came_from] - here) % area
            leap = max((n for n in leaps if n <= furthest and n != back), default=1)
            body.append(self.track[(here + leap) % area])
            yield body[-1]
