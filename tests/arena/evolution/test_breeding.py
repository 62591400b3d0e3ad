import json
from collections import deque
from random import Random

import pytest

from snakesaver.arena.evolution import trials
from snakesaver.arena.evolution.behaviour import behaviour, disagreement
from snakesaver.arena.evolution.generation import HISTORY_LIMIT, MEMORY, PREDATORS, Generation
from snakesaver.arena.evolution.population import (
    Contender,
    GenerationStats,
    Population,
    Recipe,
    initial_population,
)
from snakesaver.arena.evolution.trials import Trial, TrialPlan, Venue, play
from snakesaver.arena.evolution.variation import crossover, mutate, pruned, random_genome, tidied
from snakesaver.arena.evolution.wording import habits, in_words
from snakesaver.arena.genomes.file import genome_in
from snakesaver.arena.genomes.tree import size, subtrees
from snakesaver.arena.rulesets import CONSTRICTOR, WRAPPED
from snakesaver.lab.evolve import champion_of
from snakesaver.lab.workers import Workers

SMALL, LARGE = Venue((11, 11), 300), Venue((24, 14), 300, WRAPPED, rivals=3)
VENUES = (SMALL, SMALL, LARGE)
RECIPE = Recipe(population=16, max_size=15, rounds=(3, 3), venues=VENUES)


def finished(generator):
    while True:
        try:
            next(generator)
        except StopIteration as stop:
            return stop.value


def bred(population, worth, recipe=RECIPE):
    """A generation in which each genome earns `worth(genome)` in every game, and those games."""
    generation, played = Generation(recipe, population), []
    for scheduled, points in generation.rounds():
        points += [[worth(genome) for genome in game.genomes] for game in scheduled]
        played += scheduled
    deque(generation.breed(), maxlen=0)
    return generation, played


def likeness(genome):
    return 1 - disagreement([behaviour(genome), behaviour(("+", "territory", "claim"))])


def test_children_are_always_valid_genomes():
    rng = Random(0)
    for _ in range(300):
        mother, father = random_genome(rng, 3), random_genome(rng, 4)
        for child in map(tidied, (crossover(mother, father, rng), mutate(father, rng))):
            assert genome_in(json.loads(json.dumps({"tree": child}))) == child


def test_crossover_puts_any_part_of_the_father_anywhere_in_the_mother():
    rng = Random(0)
    children = {crossover(("+", "food", "room"), ("neg", "rival"), rng) for _ in range(100)}
    assert children == {
        child
        for graft in subtrees(("neg", "rival"))
        for child in (graft, ("+", graft, "room"), ("+", "food", graft))
    }


def test_genomes_that_play_alike_have_the_same_behaviour():
    assert behaviour("food") == behaviour(("+", ("*", 2.0, "food"), "lead"))
    assert behaviour("food") != behaviour(("-", "food", ("*", 0.1, "danger")))
    assert disagreement([behaviour("food")] * 3) == 0


def test_pruning_drops_only_what_changes_no_choice():
    useful = ("-", "food", "danger")
    assert finished(pruned(("+", ("*", 3.0, ("min", useful, 5.0)), "health"))) == useful


def test_tidying_folds_constants_within_their_limit():
    assert tidied(("*", ("*", "food", ("+", 1.0, 2.0)), 0.5)) == ("*", 1.5, "food")
    assert tidied(("/", 900.0, 0.0)) == 1000


def test_every_game_has_a_predator_and_every_genome_meets_its_peers():
    population = initial_population(RECIPE, 1)
    generation, played = bred(population, likeness)
    assert len(played) == generation.trial_count
    assert all(len(game.predators) == game.venue.rivals for game in played)
    for contender in population.contenders:
        its = [game for game in played if contender.genome in game.genomes]
        assert {name for game in its for name in game.predators} == set(PREDATORS)
        assert {game.venue for game in its} == {SMALL, LARGE}
    assert sum(len(game.genomes) for game in played if len(game.genomes) > 1) >= 15


def test_selection_climbs_while_keeping_leaders_losers_and_variety():
    population = initial_population(RECIPE, 1)
    for _ in range(10):
        generation, _ = bred(population, likeness)
        population, ranked = generation.population, generation.ranked
        assert list(population.contenders[:2]) == ranked[:2]
        assert set(population.contenders) & set(ranked[8:])
        assert len(population.contenders) == 16
        assert all(size(contender.genome) <= 15 for contender in population.contenders)
    first, *_, last = population.history
    assert last.best > first.best + 0.2 and last.mean > first.mean + 0.1
    assert last.distinct > 0.9


def test_a_long_history_is_bounded_and_evenly_spaced():
    history = tuple(GenerationStats(number, 1, 1, 1, 1) for number in range(1, 5000))
    generation, _ = bred(initial_population(RECIPE, 1)._replace(history=history), likeness)
    numbers = [record.generation for record in generation.population.history]
    assert numbers == [*range(1, 5000, 16), 5000] and len(numbers) <= HISTORY_LIMIT


def test_a_long_record_fades_so_that_it_can_be_overturned():
    population = initial_population(RECIPE, 1)
    veteran = Contender(population.contenders[0].genome, points=MEMORY, duels=MEMORY)
    population = population._replace(contenders=(veteran, *population.contenders[1:]))
    leader = bred(population, lambda genome: 0)[0].ranked[0]
    assert leader.genome == veteran.genome and leader.points < leader.duels == MEMORY


@pytest.mark.parametrize("order", [1, -1])
def test_the_final_goes_to_the_better_genome(order):
    good, bad = ("+", "territory", "food"), ("neg", "room")
    contenders = tuple(map(Contender, (good, bad)[::order]))
    population = Population(1, contenders, (GenerationStats(2, 1, 1, 1, 1),))
    assert champion_of(RECIPE._replace(venues=(SMALL,)), population, Workers(1, None)) == good


def test_a_trial_is_played_under_its_venues_rules():
    def turns(venue):
        return len(list(Trial(TrialPlan(("territory",), ("tail",), venue, 1)).turns()))

    venue = Venue((9, 9), turn_limit=50)
    assert turns(venue._replace(rules=CONSTRICTOR)) <= 9 * 9 // 2 < turns(venue)


def test_a_win_is_worth_most_and_starving_nothing():
    sharp, fasting = ("+", "territory", "claim"), ("-", "territory", "food")
    won, crashed = play(TrialPlan((sharp, fasting), (), SMALL, 1))
    assert won == 1 and 0 < crashed < trials.SURVIVAL
    assert play(TrialPlan((fasting,), ("tail",), Venue((24, 14), 300), 2)) == [0]


@pytest.mark.parametrize(
    ("genome", "words"),
    [
        ("food", "It goes for food."),
        (("-", "territory", ("*", 0.05, "centre")), "It claims territory and hugs the walls."),
        (("neg", ("+", "danger", "lead")), "It dodges longer snakes."),
        ("health", "It has no clear aim yet."),
    ],
)
def test_a_genome_is_put_in_words(genome, words):
    assert in_words(habits(genome)) == words


def test_a_game_cut_short_is_worth_less_than_half_a_win():
    assert play(TrialPlan(("food", "food"), ("hungry",), Venue((11, 11), 3), 1)) == pytest.approx(
        [0.4, 0.4]
    )
