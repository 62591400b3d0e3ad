"""The four policies. Each picks a route from the safest exits, without looking further ahead."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from snakesaver.arena.bots.base import Entrant, Move, follow
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses
from snakesaver.grid.floods import flood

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
    return senses.route(exits, senses.food) or _to_tail(senses, snake, exits)


def tail(senses: Senses, snake: Snake) -> list[int]:
    """Chase its own tail, and leave it only so as not to starve."""
    exits = senses.safest_exits(snake)
    return _to_needed_food(senses, snake, exits) or _to_tail(senses, snake, exits)


def cautious(senses: Senses, snake: Snake) -> list[int]:
    """Chase its own tail, unless there is food that it can reach before any rival."""
    exits = senses.safest_exits(snake)
    return (
        senses.route(exits, senses.food & senses.territory(snake, exits))
        or _to_needed_food(senses, snake, exits)
        or _to_tail(senses, snake, exits)
    )


def hunter(senses: Senses, snake: Snake) -> list[int]:
    """Shut a rival in, or go for a shorter snake's head, or else eat until there is one."""
    exits = senses.safest_exits(snake)
    prey = [rival for rival in senses.rivals(snake) if len(rival.body) < len(snake.body)]
    return (
        _to_needed_food(senses, snake, exits)
        or _to_cut_off(senses, snake, exits)
        or senses.route(exits, senses.reach(prey))
        or senses.route(exits, senses.food)
        or _to_tail(senses, snake, exits)
    )


def _to_tail(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    return senses.route(exits, senses.board.bit[snake.body[-1]]) or [max(exits, key=senses.room)]


def _to_needed_food(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    route = senses.route(exits, senses.food)
    return route if snake.health <= len(route) + SPARE_HEALTH else []


def _to_cut_off(senses: Senses, snake: Snake, exits: list[int]) -> list[int]:
    """A step that leaves a nearby rival less room than its length."""
    board = senses.board
    for rival in senses.rivals(snake):
        length = len(rival.body)
        if board.distance(snake.body[0], rival.body[0]) > length:
            continue
        reach = senses.reach([rival])
        if all(senses.room(cell) < length for cell in senses.exits(rival)):
            continue
        for cell in exits:
            rest = ~board.bit[cell]
            layers = flood(board, reach & rest, senses.free & rest, senses.releases)
            if sum(map(int.bit_count, layers)) < length:
                return [cell]
    return []
