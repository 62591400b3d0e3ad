"""A generation of the live learner, which plays the very duels that the screen shows.

Those are long, and there is time for only a score of them. So a new genome must first show that it
eats, which most fail to do within a few turns, and then the winner stays on.
"""

from collections.abc import Iterator
from statistics import fmean

from snakesaver.arena.evolution.generation import DOUBT, Generation, TrialRound
from snakesaver.arena.evolution.population import Contender, Population, Recipe
from snakesaver.arena.evolution.trials import UNDECIDED, Venue
from snakesaver.arena.rulesets import Ruleset
from snakesaver.grid.board import Board

DUEL_TURNS = 300
DUEL = Ruleset(
    "duel", f"Outlive the other, or be the longer after {DUEL_TURNS} turns", last_turn=DUEL_TURNS
)
LIVE = Recipe(
    population=12, max_size=15, rounds=(1,) * 6, venues=(), elite=1 / 4, new_feature_chance=0.5
)
FORAGING_TURNS, FORAGING_HEALTH = 80, 25
# What a genome that eats is taken to win before it has played. A generation's few duels would
# give too unsteady a figure.
EXPECTED_WINS = 0.3
TITLE_DUELS = 3  # More for whoever then leads, so that a lucky run is found out before it is shown.


class LiveGeneration(Generation):
    """Its fitness is the share of duels won on `board`, and its leader has the highest."""

    def __init__(self, recipe: Recipe, population: Population, board: Board) -> None:
        if population.board != str(board):
            # A save without a board has records from other games, in which few needed to eat.
            kept = DOUBT if population.board else 0
            faded = tuple(contender.faded(kept) for contender in population.contenders)
            population = population._replace(contenders=faded, board=str(board))
        size = board.width, board.height
        self._foraging = Venue(size, FORAGING_TURNS, most_health=FORAGING_HEALTH)
        super().__init__(recipe._replace(venues=(Venue(size, DUEL_TURNS, DUEL),)), population)

    def rounds(self) -> Iterator[TrialRound]:
        everyone = self._contenders
        new = [index for index in self._ranking if not everyone[index].duels]
        plans = [self._plan([index], self._foraging, self._new_seed()) for index in new]
        yield (heat := TrialRound(plans, []))
        out = {
            index for index, [points] in zip(new, heat.points, strict=True) if points < UNDECIDED
        }
        playing = [index for index in self._ranking if index not in out]
        for duels in self.recipe.rounds:
            wins = yield from self._duels(playing, duels)
            playing = [index for index, won in zip(playing, wins, strict=True) if won]
        self._rank()
        if (first := self._ranking[0]) not in out:
            yield from self._duels([first], TITLE_DUELS)
            self._rank()

    def _rank(self) -> None:
        self._ranking.sort(key=lambda index: self._fitness(self._contenders[index]), reverse=True)

    def _fitness(self, contender: Contender) -> float:
        if not contender.duels:
            return 0.0
        return (contender.points + DOUBT * EXPECTED_WINS) / (contender.duels + DOUBT)

    def _average(self) -> float:
        return fmean(map(self._fitness, self._contenders))
