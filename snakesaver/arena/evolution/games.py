"""The games that genomes are tried in, and what each is worth."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from snakesaver.arena.bots import find_entrant
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.genomes.tree import Genome
from snakesaver.arena.match import Match
from snakesaver.arena.rules import Cause
from snakesaver.grid.board import Board

TURN_LIMIT = 300
UNDECIDED = 0.4  # Under half a win, so that outlasting a rival peacefully is no way to thrive.
SURVIVAL = 0.2  # For a loss at the turn limit. It ranks the first genomes, which seldom win.


class Game(NamedTuple):
    genomes: tuple[Genome, ...]
    predators: tuple[str, ...]
    board: tuple[int, int]
    seed: int


class Trial:
    """A game in progress. Genomes take the first seats, as the opening shuffles their places."""

    def __init__(self, game: Game) -> None:
        self.game = game
        entrants: list[Entrant] = [genome_entrant("genome", genome) for genome in game.genomes]
        entrants += map(find_entrant, game.predators)
        self._match = Match(_board(*game.board), entrants, game.seed)
        self._died: dict[int, int] = {}  # The turn, by seat.
        self._starved: set[int] = set()

    def turns(self) -> Iterator[int]:
        """Play, and after each turn yield the number of moves that it took."""
        seats = range(len(self.game.genomes))
        for turn in self._match.play():
            for death in turn.deaths:
                self._died[death.seat] = turn.number
                if death.cause is Cause.STARVED:
                    self._starved.add(death.seat)
            yield len(turn.decisions)
            if turn.number == TURN_LIMIT or (turn.deaths and self._died.keys() >= set(seats)):
                break

    def points(self) -> list[float]:
        """For each genome, from 0 to 1: the mean of its results against each of the others."""
        seats = range(len(self._match.entrants))
        return [
            sum(self._result(seat, rival) for rival in seats if rival != seat) / (len(seats) - 1)
            for seat in range(len(self.game.genomes))
        ]

    def _result(self, seat: int, rival: int) -> float:
        mine, theirs = (self._died.get(each, TURN_LIMIT + 1) for each in (seat, rival))
        if mine > theirs:
            return 1.0
        if seat in self._starved:
            return 0.0  # Or circling in a corner would earn the points for survival.
        return UNDECIDED if mine > TURN_LIMIT else SURVIVAL * mine / TURN_LIMIT


def play(game: Game) -> list[float]:
    trial = Trial(game)
    deque(trial.turns(), maxlen=0)
    return trial.points()


_board = cache(Board)
