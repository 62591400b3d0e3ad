"""The four policies. Each picks a route from the safest exits, without looking further ahead."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from snakesaver.arena.bots.base import Entrant, Move, follow
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses
from snakesaver.grid.floods import count_reachable

Policy = Callable[[Senses, Snake], list[int]]  # The route is never empty.

SPARE_HEALTH = 15  # Kept in hand for detours, and for rivals that get there first.


@dataclass(frozen=True)
class PolicyBot:
    policy: Policy

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        yield follow(senses, snake, self.policy(senses, snake))


def entrant(policy: Policy, description: str) -> Entrant:
    """Return the bot that plays `policy`, and is named after it."""
    return Entrant(policy.__name__, partial(PolicyBot, policy), description)


def hungry(senses: Senses, snake: Snake) -> list[int]:
    """Go for the nearest food."""
    exits = senses.safest_exits(snake)
    return _to_food(senses, snake, exits) or _to_tail(senses, snake, exits)


def tail(senses: Senses, snake: Snake) -> list[int]:
    """Chase its own tail, and leave it only so as not to starve."""
    exits = senses.safest_exits(snake)
    return _if_needed(snake, _to_food(senses, snake, exits)) or _to_tail(senses, snake, exits)


def cautious(senses: Senses, snake: Snake) -> list[int]:
    """Chase its own tail, unless there is food that it can reach before any rival."""
    exits = senses.safest_exits(snake)
    if senses.state.constrictor:
        return _to_most_territory(senses, snake, exits)
    return (
        senses.route(exits, senses.food & senses.territory(snake, exits))
        or _if_needed(snake, _to_food(senses, snake, exits))
        or _to_tail(senses, snake, exits)
    )


def hunter(senses: Senses, snake: Snake) -> list[int]:
    """Shut a rival in, or go for a shorter snake's head, or else eat until there is one."""
    exits = senses.safest_exits(snake)
    to_food = _to_food(senses, snake, exits)
    prey = [rival for rival in senses.snakes if len(rival.body) < len(snake.body)]
    return (
        _if_needed(snake, to_food)
        or _to_cut_off(senses, snake, exits)
        or senses.route(exits, senses.reach(prey))
        or to_food
        or _to_tail(senses, snake, exits)
    )


def _to_food(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    """Return a route to food that avoids the hazards, or else one that survives them."""
    route = senses.route(exits, senses.food)
    if not senses.hurting or 0 < len(route) <= snake.health:
        return route
    shortcut = senses.route(exits, senses.food, through_hazards=True)
    return shortcut if shortcut and senses.health_along(snake.health, shortcut) else route


def _if_needed(snake: Snake, to_food: list[int]) -> list[int]:
    """Return the route to food if the snake must set out now, and otherwise no route."""
    return to_food if snake.health <= len(to_food) + SPARE_HEALTH else []


def _to_tail(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    """Return a route to the snake's own tail, or else a step towards safety and room."""
    if senses.state.constrictor:
        return [max(exits, key=lambda cell: (senses.room(cell), _snugness(senses, cell)))]
    return senses.route(exits, senses.board.bit[snake.body[-1]]) or [
        max(exits, key=lambda cell: (-senses.exposure(cell), senses.room(cell)))
    ]


def _to_most_territory(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    sizes = dict(zip(exits, map(int.bit_count, senses.territories(snake, exits)), strict=True))
    return [max(exits, key=lambda cell: (sizes[cell], _snugness(senses, cell)))]


def _snugness(senses: Senses, cell: int) -> int:
    """Return more for a cell with fewer ways on. Hugging the walls wastes the least space."""
    return -(senses.spread(senses.board.bit[cell]) & senses.passable).bit_count()


def _to_cut_off(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    """Return a step that leaves a nearby rival less room than its length, if there is one."""
    board = senses.board
    for rival in senses.rivals(snake):
        length = len(rival.body)
        if board.distance(snake.body[0], rival.body[0]) > length:
            continue
        reach = senses.reach([rival])
        for cell in exits:
            rest = ~board.bit[cell]
            free = senses.passable & rest
            if count_reachable(senses.spread, reach & rest, free, senses.releases, length) < length:
                if any(senses.room(way, length) == length for way in senses.exits(rival)):
                    return [cell]
                break  # It is shut in already.
    return []
