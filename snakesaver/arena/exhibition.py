"""The policy of a match on screen: which rules it has, and how much its bots may think."""

from collections.abc import Sequence

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.match import Match
from snakesaver.arena.remote.api import DEFAULT_TIMEOUT_MS
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board

SCREEN_BUDGET = 4000  # Units for one turn, which the bots that search share.
FULL_BUDGET_SPEED = 30  # Above this `speed` setting, they do the same work each second.
PACE = 0.25  # Turns a second for each unit of `speed`.
SHORTEST_TIMEOUT_MS = 100


def turns_per_second(rules_name: str, speed: int) -> float:
    """Return how fast a match is shown at this `speed` setting."""
    return speed * PACE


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
    """Return the match to show at this `speed` setting.

    A remote snake has one turn's time to answer, so that the picture need not wait for it.
    """
    turn_ms = int(1000 / turns_per_second(rules_name, speed))
    timeout_ms = max(SHORTEST_TIMEOUT_MS, min(DEFAULT_TIMEOUT_MS, turn_ms))
    budget = screen_budget(entrants, speed)
    return Match(board, entrants, seed, budget, RULES[rules_name], timeout_ms)
