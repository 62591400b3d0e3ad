"""Judge by the rules themselves whether a move kills its snake this turn."""

from collections.abc import Sequence
from enum import IntEnum

from snakesaver.arena.rules import BoardState, Snake, advance
from snakesaver.grid.board import Direction


class Risk(IntEnum):
    """Whether a move kills its snake this turn."""

    NONE = 0
    IF_RIVAL_CHOOSES = 1
    UNLESS_RIVAL_DIES = 2  # A rival's body, which blocks nobody if it starves or hits a wall.
    CERTAIN = 3


def survivable(state: BoardState, snake: Snake, wishes: Sequence[Direction]) -> Direction:
    """Return the first of `wishes` that is not fatal, or else the move with the least risk."""
    for direction in wishes:
        if risk(state, snake, direction) <= Risk.IF_RIVAL_CHOOSES:
            return direction
    return min([*wishes, *Direction], key=lambda direction: risk(state, snake, direction))


def risk(state: BoardState, snake: Snake, direction: Direction) -> Risk:
    """Return a move's risk by the rules, under which each rival's threat stands alone."""
    board = state.board
    cell = board.step(snake.body[0], direction)

    def dies(snakes: tuple[Snake, ...], heads: list[int]) -> bool:
        _, deaths = advance(state._replace(snakes=snakes), heads)
        return any(death.seat == snake.seat for death in deaths)

    if dies((snake,), [cell]):
        return Risk.CERTAIN
    worst = Risk.NONE
    for rival in state.snakes:
        in_its_body = board.bit[cell] & rival.mask
        if rival.seat == snake.seat or not (in_its_body or cell in board.neighbours[rival.body[0]]):
            continue
        replies = [board.step(rival.body[0], reply) for reply in Direction]
        fatal = [dies((snake, rival), [cell, reply]) for reply in replies]
        if all(fatal):
            return Risk.CERTAIN
        if any(fatal):
            stays = cell in rival.body[:-1]
            worst = max(worst, Risk.UNLESS_RIVAL_DIES if stays else Risk.IF_RIVAL_CHOOSES)
    return worst
