from collections import deque
from pathlib import Path

import pytest

from snakesaver.arena.evolution import live_generation, saves
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.evolution.live_generation import DUEL, LIVE, LiveGeneration
from snakesaver.arena.evolution.population import Contender, Population, initial_population
from snakesaver.arena.evolution.trials import TrialPlan, Venue, play
from snakesaver.arena.evolution.wording import habits
from snakesaver.arena.genomes.tree import subtrees
from snakesaver.grid.board import Board

BOARD = Board(22, 14)
SAMPLES = Path(__file__).parent / "version-1"
FASTER = ("-", "territory", "hazard")  # It beats the predators on a small board, and never eats.


def bred(population, result):
    """The next population, if each trial ends as `result(plan)`, and those trials."""
    generation, played = LiveGeneration(LIVE, population, BOARD), []
    for plans, points in generation.rounds():
        points += map(result, plans)
        played += plans
    deque(generation.breed(), maxlen=0)
    return generation.population, played


def wins_if_it_reads_food(plan):
    return [float("food" in subtrees(plan.genomes[0]) and plan.seed % 4 > 0)]


def test_a_genome_that_starves_on_the_board_shown_loses_its_lead_whatever_its_record():
    veteran = Contender(FASTER, points=270, duels=300)
    population = Population(2, (veteran, Contender(("+", "food", "room"))))
    after, played = bred(population, play)
    assert after.contenders[0].genome != FASTER
    assert all(plan.genomes != (FASTER,) for plan in played if plan.venue.rules is DUEL)


def test_every_trial_is_on_the_board_shown_and_the_best_is_never_below_the_average():
    population = initial_population(LIVE, 1)
    for _ in range(6):
        population, played = bred(population, wins_if_it_reads_food)
        assert {plan.venue.size for plan in played} == {(22, 14)}
    assert all(record.best >= record.mean for record in population.history)
    leader = population.contenders[0]
    assert population.history[-1].best == pytest.approx(leader.points / leader.duels, abs=0.15)


def test_every_line_goes_back_to_a_genome_that_had_no_parent(tmp_path):
    population = initial_population(LIVE, 2)
    founders = set()
    for _ in range(4):
        founders |= {each.genome for each in population.contenders if not each.ancestor}
        population, _ = bred(population, wins_if_it_reads_food)
    ancestors = {each.ancestor for each in population.contenders} - {None}
    assert ancestors and ancestors <= founders
    saves.save(tmp_path, population)
    assert saves.load(tmp_path).population == population


@pytest.mark.parametrize(("genome", "points"), [("food", 1), (("neg", "food"), 0)])
def test_a_duel_that_lasts_goes_to_the_longer_snake(genome, points):
    venue = Venue((22, 14), 12, DUEL._replace(last_turn=12))
    assert play(TrialPlan((genome,), ("tail",), venue, 1)) == [points]


def test_the_news_is_what_the_leader_does_and_its_forerunner_did_not(tmp_path, monkeypatch):
    monkeypatch.setattr(live_generation, "FORAGING_TURNS", 1)
    monkeypatch.setattr(live_generation, "DUEL_TURNS", 2)
    population = saves.load(SAMPLES, repair=False).population
    leader = Contender(("-", "food", "danger"), ancestor="food")
    saves.save(tmp_path, population._replace(contenders=(leader, *population.contenders[1:])))
    learner = LiveEvolution(1, tmp_path, saving=False)
    assert learner.news == ["dodges longer snakes"]
    while learner.leader.genome == leader.genome:
        learner.work()
    now = set(habits(learner.leader.genome))
    assert now >= set(learner.news) >= now - set(habits(leader.genome))
