"""The search's own form of a position: our snake and one rival, with the others as obstacles.

bystander  any other snake. Its tail moves on, but its head stays where it is.
ply        one turn of the search, in which both snakes move

`arena.rules.advance` costs several times as much as a move here. A property test in
tests/arena/test_futures.py holds the two to the same results in every mode.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from snakesaver.arena.rules import FULL_HEALTH, BoardState, Snake, health_after
from snakesaver.arena.senses import releases_of


@dataclass(slots=True)  # Quicker than a NamedTuple, both to make and to read.
class SearchSnake:
    head: int
    health: int
    # The mask that the tail leaves on each coming turn: one cell, or none while it grows.
    releases: tuple[int, ...]


NO_RIVAL = SearchSnake(0, FULL_HEALTH, (0,))  # Cell 0 is off the board, and touches no floor.


class SearchNode:
    """A position, and what the search has learned about it. Scores are from our side.

    `estimate` is its static evaluation. A search to `depth` put its score between `lower` and
    `upper`. `branches` are our moves, the most promising first; None until it is expanded.
    """

    __slots__ = (
        "bonus", "branches", "depth", "estimate", "food", "free", "lower", "ply", "rival", "upper",
        "us",
    )  # fmt: skip

    def __init__(self, us: SearchSnake, rival: SearchSnake, free: int, food: int, ply: int) -> None:
        self.us, self.rival, self.free, self.food, self.ply = us, rival, free, food, ply
        self.estimate = self.bonus = 0.0
        self.depth, self.lower, self.upper = 0, -inf, inf
        self.branches: list[Branch] | None = None


@dataclass(slots=True)
class Branch:
    """One of our moves, and the rival's replies to it, the most dangerous first."""

    us: SearchSnake
    replies: list[SearchSnake]
    children: dict[int, SearchNode]  # By the rival's head. Each is made when it is first needed.


class MoveGenerator:
    """The rules of one game, as they apply to a `SearchNode`."""

    def __init__(self, state: BoardState, bystanders: Sequence[Snake]) -> None:
        self._state = state
        self._bit, self._neighbours = state.board.bit, state.board.neighbours
        self._damage, self._constrictor = state.hazard_map.damage, state.constrictor
        releases = releases_of(state.board, bystanders) if bystanders else []
        self.bystander_releases = releases[:1] if state.constrictor else releases

    def root(self, snake: Snake, rival: Snake | None) -> SearchNode:
        """Return the node for the game's present state."""
        board = self._state.board
        free = board.everywhere
        for other in self._state.snakes:
            free &= ~other.mask

        def convert(snake: Snake) -> SearchSnake:
            return SearchSnake(snake.body[0], snake.health, tuple(releases_of(board, [snake])))

        them = convert(rival) if rival else NO_RIVAL
        return SearchNode(convert(snake), them, free, self._state.food, 0)

    def vacant(self, node: SearchNode) -> int:
        """Return the mask of the cells that no body will fill once the tails have moved."""
        free = node.free | node.us.releases[0] | node.rival.releases[0]
        if node.ply < len(self.bystander_releases):
            return free | self.bystander_releases[node.ply]
        return free

    def moves(self, snake: SearchSnake, vacant: int, food: int) -> list[SearchSnake]:
        """Return `snake` after each move that it survives, unless it meets another head."""
        bit, health, kept, moves = self._bit, snake.health, snake.releases[1:], []
        for cell in self._neighbours[snake.head]:
            mask = bit[cell]
            if not mask & vacant:
                continue
            eats = mask & food != 0
            if left := health_after(health, self._damage.get(cell, 0), eats):
                after = (0, *kept, mask) if eats else kept + (mask,)  # noqa: RUF005
                if self._constrictor:
                    left, after = FULL_HEALTH, (0, *after) if after[0] else after
                moves.append(SearchSnake(cell, left, after))
        return moves

    def child(self, node: SearchNode, us: SearchSnake, rival: SearchSnake) -> SearchNode:
        """Return the node after both moves. If `rival` is NO_RIVAL, its body leaves the board."""
        free = self.vacant(node)
        if rival is NO_RIVAL:
            free |= sum(node.rival.releases)
        unentered = ~(us.releases[-1] | rival.releases[-1])
        food = 0 if self._constrictor else node.food & unentered
        return SearchNode(us, rival, free & unentered, food, node.ply + 1)
