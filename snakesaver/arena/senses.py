"""What the snakes can see of one position. What they share is worked out once."""

from collections.abc import Iterable, Sequence

from snakesaver.arena.rules import BoardState, Snake
from snakesaver.grid.board import Board
from snakesaver.grid.floods import find_route, flood


def releases_of(board: Board, snakes: Sequence[Snake]) -> list[int]:
    """The masks that these snakes' tails leave on each coming turn, if none of them eats."""
    bit = board.bit
    releases = [0] * max((len(snake.body) for snake in snakes), default=1)
    for _, body, _, _ in snakes:
        stacked = body.count(body[-1]) - 1
        for turn, cell in enumerate(body[-1 - stacked :: -1], stacked):
            releases[turn] |= bit[cell]
    return releases


class Senses:
    """exit      a cell beside a head that no body will fill next turn
    free      the mask of cells that no body will fill next turn
    releases  the masks that tails leave on each turn after that, if nobody eats
    """

    def __init__(self, position: BoardState) -> None:
        self.position = position
        self.board, self.snakes, self.food = position.board, position.snakes, position.food
        filled = 0
        for snake in self.snakes:
            filled |= snake.mask
        first, *self.releases = releases_of(self.board, self.snakes)
        if position.constrictor:
            self.releases = []
        self.free = self.board.everywhere & ~filled | first
        self._rooms: dict[int, int] = {}

    def rivals(self, snake: Snake) -> list[Snake]:
        return [other for other in self.snakes if other.seat != snake.seat]

    def exits(self, snake: Snake) -> list[int]:
        bit, free = self.board.bit, self.free
        return [cell for cell in self.board.neighbours[snake.body[0]] if bit[cell] & free]

    def reach(self, snakes: Iterable[Snake]) -> int:
        """The mask of all these snakes' exits."""
        return self.board.around(self.board.mask(snake.body[0] for snake in snakes)) & self.free

    def threats(self, snake: Snake) -> int:
        """The mask of cells that a longer or equal rival's head can enter next turn."""
        length = len(snake.body)
        return self.reach(rival for rival in self.rivals(snake) if len(rival.body) >= length)

    def flood(self, frontier: int, goal: int = 0) -> list[int]:
        """Layer n holds the cells first reached n steps after entering `frontier` next turn."""
        return flood(self.board, frontier, self.free, self.releases, goal)

    def route(self, exits: Iterable[int], goal: int) -> list[int]:
        """A shortest route from one of `exits` into the mask `goal`; empty if there is none."""
        if not goal:
            return []
        return find_route(self.board, self.board.mask(exits), self.free, self.releases, goal)

    def room(self, cell: int) -> int:
        """How many cells a head that enters `cell` next turn can go on to reach, with that one."""
        if cell not in self._rooms:
            self._rooms[cell] = sum(map(int.bit_count, self.flood(self.board.bit[cell])))
        return self._rooms[cell]

    def territory(self, snake: Snake, exits: Iterable[int]) -> int:
        """The mask of cells that `snake` reaches by `exits` before any rival can contest them."""
        board, length = self.board, len(snake.body)
        stronger = self.threats(snake)
        weaker = self.reach(rival for rival in self.rivals(snake) if len(rival.body) < length)
        frontier = territory = board.mask(exits) & ~stronger
        theirs = stronger | weaker
        free = self.free & ~(frontier | theirs)
        releases = iter(self.releases)
        while frontier:
            free |= next(releases, 0)
            stronger = board.around(stronger) & free
            frontier = board.around(frontier) & (free ^ stronger)
            free ^= stronger | frontier
            weaker = board.around(weaker) & free
            free ^= weaker
            territory |= frontier
        return territory

    def safest_exits(self, snake: Snake) -> list[int]:
        """The exits that are neither cramped nor threatened, or else the least bad of the rest.

        A threatened cell beats a cramped one, as the rival may go elsewhere. A snake with no
        exit is given a fatal cell, so the list is never empty.
        """
        exits = self.exits(snake)
        if len(exits) <= 1:
            return exits or [self._last_gasp(snake)]
        bit, threats, length = self.board.bit, self.threats(snake), len(snake.body)
        safety = [(min(self.room(cell), length), not bit[cell] & threats) for cell in exits]
        best = max(safety)
        return [cell for cell, rank in zip(exits, safety, strict=True) if rank == best]

    def _last_gasp(self, snake: Snake) -> int:
        """A rival's body if there is one, as it blocks nobody should it starve or hit a wall."""
        neighbours = self.board.neighbours[snake.body[0]]
        return min(neighbours, key=lambda cell: (cell in snake.body, cell in snake.body[:2]))


def steps_to(layers: Sequence[int], mask: int) -> int | None:
    """The index of a flood's first layer to touch `mask`."""
    for steps, layer in enumerate(layers):
        if layer & mask:
            return steps
    return None
