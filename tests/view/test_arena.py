"""What the arena and evolution say and show."""

import socket
import time
from itertools import islice

import pytest
from pygame import Rect

from snakesaver.arena.evolution.population import GenerationStats
from snakesaver.arena.match import Match
from snakesaver.arena.rules import advance
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.drawing.chart import ticks
from snakesaver.view.drawing.hud import Hud, Item
from snakesaver.view.scenes import make_scene
from snakesaver.view.scenes.arena_words import fate
from snakesaver.view.scenes.base import Context
from tests.arena import positions
from tests.arena.test_remote import circle, snake_server
from tests.view.frames import last_frame, make_show, play_until

BOARD, SIZE = Board(10, 8), (640, 360)


def scene_of(name="arena", **settings):
    return make_scene(name, Context(Settings(scene=name, **settings), SIZE, seed=1))


def whole_game(scene):
    return list(filter(None, scene.new_game(BOARD).steps))


def words_drawn(monkeypatch, stage):
    """Return a list that gains each line that `stage` has room to write in full."""
    drawn, lettering, words = [], stage.lettering, stage.lettering.words

    def noted(text, colour, size, bold, room):
        if lettering.width(text, size, bold) <= room:
            drawn.append(text)
        return words(text, colour, size, bold, room)

    monkeypatch.setattr(lettering, "words", noted)
    return drawn


@pytest.mark.parametrize("rules", RULES)
def test_a_match_opens_with_its_rule_and_ends_with_its_winner(rules):
    scene = scene_of(bots=("tail", "evolved", "tail"), rules=rules)
    first, *middle, last = whole_game(scene)
    assert RULES[rules].description in first.banner.body and first.hold >= 3
    assert dict(first.banner.tags) == {
        0: "Viper · tail",
        1: "Cobra · evolved",
        2: "Mamba · tail",
    }
    assert not any(step.banner or step.hold for step in middle)
    winner = scene.match.winner
    assert last.banner.seat == winner
    assert last.banner.title == f"{scene.hud(first)[winner].strong} wins"
    assert not any("#" in item.quiet for item in scene.hud(last))
    usual = scene.rate
    scene.shown(middle[-1])
    assert scene.rate < usual / 2


@pytest.mark.parametrize(
    ("picture", "words"), [("> > A", "was shut in"), (". . . \n > > A", "hit the wall")]
)
def test_a_snake_with_no_way_out_is_not_said_to_have_blundered(picture, words):
    before, _ = positions.drawn(picture)
    _, [death] = advance(before, [before.snakes[0].body[0] + 1])
    assert fate(death, before, ["Viper"], missed_move=False) == words


def test_the_opening_and_the_verdict_are_drawn(monkeypatch):
    show = make_show(SIZE, board=BOARD, scene="arena", rules="constrictor", bots=("tail", "hunter"))
    last_frame(show, SIZE, 1, fps=4)
    effects = show.playback.view.effects
    assert (len(effects.above), len(effects.below)) == (2, 1) and not show.playback.steps_shown
    drawn = words_drawn(monkeypatch, show.composition.stage)
    play_until(show, SIZE, lambda: show.playback.view.finale, fps=2)
    assert show.playback.step.banner.title in drawn


def test_the_hud_cuts_no_words_while_there_is_room(monkeypatch):
    show = make_show((1280, 720), scene="arena", bots=("tail", "tail"))
    last_frame(show, (1280, 720), 0.1, fps=10)
    stage, long = show.composition.stage, "Leader gave no move and met Cautious head on · 12 wins"
    drawn, hud = words_drawn(monkeypatch, stage), Hud(stage)
    items = [Item("", long, 30, None, 0), *(Item("Boa", "", 30, 1, seat) for seat in (1, 2, 3))]
    sprites = hud.sprites(items, line := Rect(0, 0, 900, 30))
    assert long in drawn
    rects = [Rect(at, image.size) for image, at in sprites]
    assert all(line.contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_a_remote_snake_has_500_ms_and_its_own_colour_and_sets_the_pace():
    def ponder(handler, turn):
        time.sleep(0.2 if turn == 1 else 0)
        circle(handler, turn)

    with snake_server(ponder) as server:
        server.description = {"color": "#ff0000"}
        scene = scene_of(bots=(server.url, "tail"), rules="standard")
        steps = scene.new_game(Board(24, 24)).steps
        polled = (step or time.sleep(0.001) for step in steps)
        rates = [scene.rate for _ in islice(filter(None, polled), 40)]
        scene.close()
    assert scene.dress(shipped_themes()["aurora"]).rivals[0] == (255, 0, 0)
    assert {request["game"]["timeout"] for _, request in server.seen} == {500}
    assert 1 < rates[1] < 1 / 0.2 and rates[-1] > rates[1]


def test_a_snake_that_cannot_be_reached_is_reported_once_and_its_end_says_why():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        scene = scene_of(bots=(f"http://{address}", "tail"), rules="standard")
        steps = whole_game(scene) + whole_game(scene)
    [notice] = scene.context.notices
    assert address in notice and "could not be reached" in notice
    assert steps[-2].casualties[0].caption.startswith("Viper gave no move and ")


def test_evolution_shows_the_duel_that_it_breeds_for_and_now_and_then_the_ancestor():
    scene = scene_of("evolution")
    population = scene.learner.population
    leader = population.contenders[0]._replace(genome="food", ancestor="room")
    scene.learner.population = population._replace(contenders=(leader,))
    rivals = []
    for _ in range(4):
        scene.new_game(BOARD)
        rivals.append(scene.match.entrants[1])
    assert [rival.name for rival in rivals] == ["hungry", "hunter", "cautious", "ancestor"]
    assert rivals[-1].make.args == ("room",)
    assert scene.learner.board == BOARD and scene.match.rules.last_turn


def test_the_shorter_snake_leaves_a_duel_that_goes_to_its_last_turn(monkeypatch):
    scene = scene_of(bots=("hungry", "tail"))
    entrants, rules = scene.new_match(BOARD, 0).entrants, RULES["standard"]._replace(last_turn=9)
    monkeypatch.setattr(scene, "new_match", lambda *_: Match(BOARD, entrants, 1, rules=rules))
    *_, deciding, last = whole_game(scene)
    assert deciding.casualties == [(1, "Cobra was the shorter")]
    assert [snake.seat for snake in last.snakes] == [0]


def test_the_chart_numbers_its_axes_and_keeps_an_old_average_under_the_best(monkeypatch):
    size = 1280, 720
    show = make_show(size, scene="evolution")
    scene = show.playback.scene
    monkeypatch.setattr(scene, "work", lambda seconds: None)
    last_frame(show, size, 0.1, fps=10)
    drawn = words_drawn(monkeypatch, show.composition.stage)
    history = (GenerationStats(1, 0.2, 0.3, 1, 1), GenerationStats(1234, 0.6, 0.4, 1, 1))
    scene.learner.population = scene.learner.population._replace(history=history)
    last_frame(show, size, 2, fps=2)
    assert {"0%", "50%", "100%", "0", "1,500", "Best 60%"} <= set(drawn)
    assert [text for text in drawn if "Generation" in text] == ["Generation 1,235"]
    assert scene.chart().other.points == ((1, 0.2), (1234, 0.4))


@pytest.mark.parametrize("last", [10, 11, 26, 99, 101, 10**12])
def test_an_axis_has_a_few_round_numbers_that_cover_it(last):
    assert 3 <= len(ticks(last)) <= 6 and ticks(last)[-2] < last <= ticks(last)[-1]
