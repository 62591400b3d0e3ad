"""The players that look one step ahead and no further."""

from abc import abstractmethod

from snakesaver.solo.game import Position
from snakesaver.solo.players.base import Decision, Player


class OneStepPlayer(Player):
    @abstractmethod
    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        """Return one of `safe_cells`, which is never empty, and the mode to show."""

    def decide(self, position: Position) -> Decision:
        if safe_cells := position.safe_cells():
            cell, mode = self.choose(position, safe_cells)
        else:
            head, neck = position.body[0], position.body[1]
            cell, mode = self.board.step(head, self.board.direction(neck, head)), "trapped"
        return self.along(position, (cell,), mode)


class RandomPlayer(OneStepPlayer):
    description = "Wanders at random, and eats only by luck"

    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        return self.rng.choice(safe_cells), "wandering"


class GreedyPlayer(OneStepPlayer):
    description = "Rushes straight at the food, and soon traps itself"

    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        distance, food = self.board.distance, position.food
        nearest = min(safe_cells, key=lambda cell: distance(cell, food))
        return nearest, "rushing at the food"


class WallPlayer(OneStepPlayer):
    description = "Creeps along the walls, and ignores the food"

    def choose(self, position: Position, safe_cells: list[int]) -> tuple[int, str]:
        if by_wall := [cell for cell in safe_cells if len(self.board.neighbours[cell]) < 4]:
            return self.rng.choice(by_wall), "hugging the wall"
        return self.rng.choice(safe_cells), "looking for a wall"
