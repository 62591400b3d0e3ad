"""The policy of a match on screen: which rules it has, and how much its bots may think."""

from collections.abc import Sequence

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board

SCREEN_BUDGET = 4000  # Units for one turn, which the bots that search share.
FULL_BUDGET_SPEED = 30  # Above this `speed` setting, they do the same work each second.


def rules_for_game(setting: str, number: int) -> str:
    """Return the name of the rules for game `number`, counting from 0."""
    return list(RULES)[number % len(RULES)] if setting == "rotate" else setting


def screen_budget(entrants: Sequence[Entrant], speed: int) -> int:
    """Return the units that each bot may spend on a move: `tournament`'s --budget for this game."""
    searchers = max(1, sum(entrant.searches for entrant in entrants))
    return SCREEN_BUDGET * FULL_BUDGET_SPEED // (searchers * max(speed, FULL_BUDGET_SPEED))


def exhibition_match(
    board: Board, entrants: Sequence[Entrant], seed: int, rules_name: str, speed: int
) -> Match:
    """Return the match to show at this `speed` setting."""
    return Match(board, entrants, seed, screen_budget(entrants, speed), RULES[rules_name])
