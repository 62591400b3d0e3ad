from statistics import median

import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.exhibition import (
    exhibition_match,
    rules_for_game,
    screen_budget,
    turns_per_second,
    typical_seconds,
)
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board
from snakesaver.settings.table import SPEED, USUAL_SPEED, Settings
from snakesaver.view.scenes.arena import ArenaScene
from snakesaver.view.scenes.base import Context

BOARD = Board(24, 14)


def test_rotation_takes_every_set_of_rules_in_turn():
    assert [rules_for_game("rotate", number) for number in range(8)] == 2 * [*RULES.values()]
    assert rules_for_game("royale", 0) == RULES["royale"]


def test_more_speed_or_more_searchers_add_no_thinking_each_second():
    one, two = line_up(["futures", "hungry"]), line_up(["futures", "futures"])
    usual = screen_budget(one, USUAL_SPEED)
    assert screen_budget(one, 4 * USUAL_SPEED) == usual // 4
    assert screen_budget(two, USUAL_SPEED) == usual // 2
    assert screen_budget(one, 3) == usual


@pytest.mark.parametrize("rules", RULES)
def test_a_typical_game_is_lively_and_lasts_about_as_long_as_is_said(rules):
    entrants = line_up(["evolved", "evolved", "hunter", "cautious"])  # Quick, as none searches.
    matches = (exhibition_match(BOARD, entrants, seed, rules, USUAL_SPEED) for seed in range(3))
    turns = median(len(list(match.play())) for match in matches)
    rate = turns_per_second(RULES[rules], USUAL_SPEED)
    seconds = turns / rate
    assert rate >= 5 and seconds <= 240
    assert 1 / 1.5 < typical_seconds(rules, BOARD, USUAL_SPEED) / seconds < 1.5


def test_no_rules_are_slower_than_the_standard_ones_at_the_least_speed():
    assert {turns_per_second(rules, SPEED.least) for rules in RULES.values()} == {SPEED.least / 4}


def test_the_scene_plays_the_tournaments_game_of_its_seed():
    bots = ("hungry", "hunter")
    scene = ArenaScene(Context(Settings(scene="arena", bots=bots), (640, 360), seed=3))
    *steps, _ = filter(None, scene.new_game(BOARD).steps)
    turns = Match(BOARD, line_up(bots), 3).play()
    assert [step.facts.state for step in steps] == [turn.before for turn in turns]
