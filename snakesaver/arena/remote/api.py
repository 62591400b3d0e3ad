"""Write the requests of Battlesnake's v1 API, in which y grows upwards."""

import os
from typing import Any

from snakesaver import __version__
from snakesaver.arena.placing import FOOD_CHANCE, minimum_food
from snakesaver.arena.rules import HAZARD_DAMAGE, BoardState, Snake
from snakesaver.arena.rulesets import ROYALE, Ruleset
from snakesaver.grid.board import Board, Direction, cells_in

DEFAULT_TIMEOUT_MS = 500
MOVES = {direction.name.lower(): direction for direction in Direction}
APPEARANCE = {"color": "#2ecc71", "head": "default", "tail": "default"}
SQUAD_SETTINGS = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")


def point(board: Board, cell: int) -> tuple[int, int]:
    """Return a cell's x and y as Battlesnake counts them."""
    x, y = board.xy(cell)
    return x, board.height - 1 - y


def game_object(board: Board, rules: Ruleset, timeout_ms: int) -> dict[str, Any]:
    """Return the "game" of every request in a new game."""
    settings = {
        "foodSpawnChance": 0 if rules.constrictor else round(100 * FOOD_CHANCE),
        "minimumFood": 0 if rules.constrictor else minimum_food(board),
        "hazardDamagePerTurn": HAZARD_DAMAGE,
        "royale": {"shrinkEveryNTurns": rules.shrink_every},
        # No game here uses these, but the official engine sends them and snakes may require them.
        "hazardMap": "",
        "hazardMapAuthor": "",
        "squad": dict.fromkeys(SQUAD_SETTINGS, False),
    }
    return {
        "id": os.urandom(16).hex(),
        "ruleset": {"name": rules.name, "version": __version__, "settings": settings},
        "map": "royale" if rules == ROYALE else "standard",
        "timeout": timeout_ms,
        "source": "custom",
    }


def request_object(
    game: dict[str, Any], turn: int, state: BoardState, you: Snake, latency_ms: int
) -> dict[str, Any]:
    """Return a request to the snake `you`. Seats stand in for names, which may be addresses."""
    board = state.board

    def points(cells: Any) -> list[dict[str, int]]:
        return [{"x": x, "y": y} for x, y in (point(board, cell) for cell in cells)]

    def snake_object(snake: Snake) -> dict[str, Any]:
        body = points(snake.body)
        return {
            "id": f"snake-{snake.seat}",
            "name": f"Snake {snake.seat}",
            "health": snake.health,
            "body": body,
            "head": body[0],
            "length": len(body),
            "latency": str(latency_ms if snake.seat == you.seat else 0),
            "shout": "",
            "squad": "",
            "customizations": APPEARANCE,
        }

    contents = {
        "width": board.width,
        "height": board.height,
        "food": points(cells_in(state.food)),
        "hazards": points(cells_in(state.hazards)),
        "snakes": list(map(snake_object, state.snakes)),
    }
    return {"game": game, "turn": turn, "board": contents, "you": snake_object(you)}
