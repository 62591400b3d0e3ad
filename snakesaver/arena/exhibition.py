"""The policy of a match on screen: its rules, its pace, and how much its bots may think."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES, Ruleset
from snakesaver.grid.board import Board

SCREEN_BUDGET = 2400  # Units for one turn, which the bots that search share.
FULL_BUDGET_SPEED = 30  # Above this `speed` setting, they do the same work each second.
SLOWEST = 0.75  # Turns a second.


def turns_per_second(rules: Ruleset, speed: int) -> float:
    """Return how fast a match is shown at this `speed` setting."""
    return max(SLOWEST, speed * rules.pace)


def typical_seconds(setting: str, board: Board, speed: int) -> float:
    """Return about how long a match of four snakes lasts, under this `rules` setting."""
    side = sqrt(board.area)
    # Fitted to the median games on boards from 14x8 to 64x36.
    turns = {
        "standard": 38 * side,
        "royale": 16 * side,
        "wrapped": 44 * side,
        "constrictor": 0.23 * board.area,
    }
    names = RULES if setting == "rotate" else [setting]
    return fmean(turns[name] / turns_per_second(RULES[name], speed) for name in names)


def rules_for_game(setting: str, number: int) -> Ruleset:
    """Return the rules for game `number`, counting from 0."""
    return list(RULES.values())[number % len(RULES)] if setting == "rotate" else RULES[setting]


def screen_budget(entrants: Sequence[Entrant], speed: int) -> int:
    """Return the units that each bot may spend on a move: `tournament`'s --budget for this game."""
    searchers = max(1, sum(entrant.searches for entrant in entrants))
    return SCREEN_BUDGET * FULL_BUDGET_SPEED // (searchers * max(speed, FULL_BUDGET_SPEED))


def exhibition_match(
    board: Board, entrants: Sequence[Entrant], seed: int, rules_name: str, speed: int
) -> Match:
    """Return the match to show at this `speed` setting."""
    return Match(board, entrants, seed, screen_budget(entrants, speed), RULES[rules_name])
