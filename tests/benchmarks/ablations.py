"""What each safeguard in breeding is worth. Run it as a script; it is no part of the test run."""

from functools import partial

from snakesaver.arena.bots import find_entrant
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.evolution.live import LIVE
from snakesaver.arena.evolution.population import initial_population
from snakesaver.arena.genomes.tree import formula
from snakesaver.arena.match import Match
from snakesaver.grid.board import Board
from snakesaver.lab.evolve import champion_of, next_population
from snakesaver.lab.report import print_table
from snakesaver.lab.workers import Workers

SEEDS = range(1, 11)
GENERATIONS = 12
GAMES = range(100_000, 100_100)
RECIPES = {
    "complete": LIVE,
    "inbred": LIVE._replace(losers=0, immigrants=0, clones_allowed=True),
    "no predators": LIVE._replace(predators=()),
}


def against_hungry(genome):
    """Its wins, and its share of the food that was eaten."""
    entrants = [genome_entrant("genome", genome), find_entrant("hungry")]
    wins, meals = 0, []
    for match in map(partial(Match, Board(11, 11), entrants), GAMES):
        meals += [seat for turn in match.play() for seat in turn.ate]
        wins += match.winner == 0
    return {"wins": wins, "food": f"{meals.count(0) / len(meals):.0%}"}


def breed(recipe, seed):
    workers, population = Workers(1, None), initial_population(recipe, seed)
    for _ in range(GENERATIONS):
        population = next_population(recipe, population, workers)
    champion, last = champion_of(recipe, population, workers), population.history[-1]
    variety = {"distinct": f"{last.distinct:.0%}", "diversity": f"{last.diversity:.0%}"}
    return {"seed": seed} | variety | against_hungry(champion) | {"champion": formula(champion)}


if __name__ == "__main__":
    for name, recipe in RECIPES.items():
        print_table(name, [breed(recipe, seed) for seed in SEEDS])
