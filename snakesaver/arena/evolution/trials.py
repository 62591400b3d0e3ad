"""The games that genomes are tried in, and what each is worth."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from snakesaver.arena.bots import BOTS
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.genomes.tree import Genome
from snakesaver.arena.match import Match
from snakesaver.arena.rules import FULL_HEALTH, Cause
from snakesaver.arena.rulesets import STANDARD, Ruleset
from snakesaver.grid.board import Board

UNDECIDED = 0.4  # Under half a win, so that outlasting a rival peacefully is no way to thrive.
SURVIVAL = 0.2  # For a loss at the turn limit. It ranks the first genomes, which seldom win.


class Venue(NamedTuple):
    """The conditions of a trial."""

    size: tuple[int, int]
    turn_limit: int
    rules: Ruleset = STANDARD
    rivals: int = 1  # Of a genome that is tried alone.
    most_health: int = FULL_HEALTH  # For the genomes. Less keeps them hungry.


class TrialPlan(NamedTuple):
    genomes: tuple[Genome, ...]
    predators: tuple[str, ...]
    venue: Venue
    seed: int


class Trial:
    """A trial in progress. Genomes take the first seats, as the opening shuffles their places."""

    def __init__(self, plan: TrialPlan) -> None:
        self._genomes, self._limit = len(plan.genomes), plan.venue.turn_limit
        entrants = [genome_entrant("genome", genome) for genome in plan.genomes]
        entrants += [BOTS[name] for name in plan.predators]
        self._match = Match(_board(*plan.venue.size), entrants, plan.seed, rules=plan.venue.rules)
        self._most_health = plan.venue.most_health
        self._died: dict[int, int] = {}  # The turn, by seat.
        self._starved: set[int] = set()

    def turns(self) -> Iterator[int]:
        """Play, and after each turn yield the number of moves that it took."""
        seats = set(range(self._genomes))
        for turn in self._match.play():
            for death in turn.deaths:
                self._died[death.seat] = turn.number
                if death.cause is Cause.STARVED:
                    self._starved.add(death.seat)
            if self._most_health < FULL_HEALTH:
                self._keep_hungry()
            yield len(turn.decisions)
            if turn.number == self._limit or (turn.deaths and self._died.keys() >= seats):
                break

    def points(self) -> list[float]:
        """Return each genome's mean result against each of the others, from 0 to 1."""
        if self._match.rules.last_turn:  # Lasting to the end is no merit there: only a win counts.
            return [float(seat == self._match.winner) for seat in range(self._genomes)]
        seats = range(len(self._match.entrants))
        return [
            sum(self._result(seat, rival) for rival in seats if rival != seat) / (len(seats) - 1)
            for seat in range(self._genomes)
        ]

    def _keep_hungry(self) -> None:
        snakes = tuple(
            snake._replace(health=self._most_health)
            if snake.seat < self._genomes and snake.health > self._most_health
            else snake
            for snake in self._match.state.snakes
        )
        self._match.state = self._match.state._replace(snakes=snakes)

    def _result(self, seat: int, rival: int) -> float:
        if seat in self._starved:
            return 0.0  # Or circling in a corner would earn the points for survival.
        mine, theirs = (self._died.get(each, self._limit + 1) for each in (seat, rival))
        if mine > theirs:
            return 1.0
        return UNDECIDED if mine > self._limit else SURVIVAL * mine / self._limit


def play(plan: TrialPlan) -> list[float]:
    """Play a whole trial, and return each genome's points."""
    trial = Trial(plan)
    deque(trial.turns(), maxlen=0)
    return trial.points()


_board = cache(Board)
