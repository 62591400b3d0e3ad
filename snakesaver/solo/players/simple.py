"""The players that look one step ahead and no further."""

from abc import abstractmethod

from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player


class OneStepPlayer(Player):
    @abstractmethod
    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        """One of `safe_cells`, which is never empty, and the mode to show."""

    def decide(self, position: Position) -> Decision:
        if safe_cells := position.safe_cells():
            cell, mode = self.choose(position, safe_cells)
        else:
            cell, mode = 2 * position.body[-1] - position.body[-2], "trapped"
        return self.along(position, (cell,), mode)


class RandomPlayer(OneStepPlayer):
    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        return self.rng.choice(safe_cells), "wandering"


class GreedyPlayer(OneStepPlayer):
    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        nearest = min(safe_cells, key=lambda cell: self.board.distance(cell, position.food))
        return nearest, "rushing at the food"


class WallPlayer(OneStepPlayer):
    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        if on_edge := [cell for cell in safe_cells if len(self.board.neighbours[cell]) < 4]:
            return self.rng.choice(on_edge), "hugging the wall"
        return self.rng.choice(safe_cells), "looking for a wall"
