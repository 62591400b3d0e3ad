import gc
import json
import shlex
import threading

import pygame
import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.cli import parse
from snakesaver.failures import log_path
from snakesaver.files import data_folder
from snakesaver.grid.board import Board, cells_in
from snakesaver.settings.table import SCENES, TABLE, Settings
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.players.search import SearchPlayer
from snakesaver.solo.strategies import new_game
from snakesaver.view import playback
from snakesaver.view.batching import BatchedShow
from snakesaver.view.scenes.arena import ArenaScene
from snakesaver.view.show import Show
from tests.view.frames import frames, last_frame, make_show, pixels, play_until, solo_snake

SMALL, WINDOW = (160, 120), (640, 360)


def bodies_off_screen(strategy, board, seed):
    """Return the body after each step of the game that `bench` plays, and its outcome."""
    game, player = new_game(strategy, board, seed)
    bodies = [list(game.position.body)]
    while game.outcome is None:
        if decision := player.decide(game.position):
            game.step(decision.direction)
            bodies.append(list(game.position.body))
    return bodies, game.outcome.value


def body_on_screen(show):
    return [segment.cell for segment in solo_snake(show).segments]


def hud_words(show):
    items = show.playback.scene.hud(show.playback.step)
    return " | ".join(f"{item.strong} {item.quiet}".strip() for item in items)


@pytest.mark.parametrize("strategy", PLAYERS)
@pytest.mark.parametrize("skip_to", [0, 30])
def test_the_snake_on_screen_is_the_one_off_screen(strategy, skip_to):
    show = make_show(SMALL, 4, skip_to, strategy=strategy, grid_size=6, speed=220)
    bodies, outcome = bodies_off_screen(strategy, show.playback.board, 4)
    for _ in frames(show, SMALL, 60):
        step = show.playback.step
        assert body_on_screen(show) == bodies[step.facts.steps - (0 if step.result else 1)]
        assert set(show.playback.view.floor.segments) == set(body_on_screen(show))
        if show.playback.view.finale:
            break
    assert body_on_screen(show) == bodies[-1]
    assert hud_words(show).endswith(f"{'1 win' if outcome == 'filled' else '0 wins'} in 1 game")


def test_the_hud_tells_how_a_game_ended():
    show = make_show(SMALL, 1, 95, grid_size=6, strategy="cycle")
    play_until(show, SMALL, lambda: show.playback.view.finale)
    assert hud_words(show).startswith("48 of 48 cells")
    assert "Cycle filled the board" in hud_words(show)


@pytest.mark.parametrize("rules", RULES)
def test_the_arena_on_screen_is_the_match_off_screen(rules):
    bots = ("hungry", "hunter", "futures")
    show = make_show(SMALL, 3, scene="arena", grid_size=8, speed=220, bots=bots, rules=rules)
    budget, board = show.playback.scene.match.budget, show.playback.open_board
    match = Match(board, line_up(bots), 3, budget, RULES[rules])
    states = [turn.before for turn in match.play()] + [match.state]
    for _ in frames(show, SMALL, 120):
        view = show.playback.view
        if view.finale:
            break
        for snake in states[show.playback.steps_shown].snakes:
            cells = {segment.cell for segment in view.snakes[snake.seat].segments}
            assert cells == set(cells_in(snake.mask)) <= set(view.floor.segments)
    assert show.playback.steps_shown == match.turns


@pytest.mark.parametrize("fps", [10, 24, 60, 240])
@pytest.mark.parametrize("speed", [3, 220])
def test_speed_is_steps_a_second_whatever_the_frame_rate(speed, fps):
    show = make_show(SMALL, strategy="cycle", speed=speed)
    show.advance(0.01)
    last_frame(show, SMALL, 2, fps)
    assert show.playback.steps_shown == 2 * speed


def test_a_wake_from_suspend_does_not_race():
    show = make_show(SMALL, speed=30)
    for seconds in (0.01, 3600, 1 / 60):
        show.advance(seconds)
    assert show.playback.steps_shown == 8


def test_when_the_steps_run_dry_the_picture_waits_and_then_does_not_hurry(monkeypatch):
    show, decide = make_show(SMALL, 1), SearchPlayer.decide
    last_frame(show, SMALL, 1)
    monkeypatch.setattr(playback, "LONGEST_THOUGHT", 0)
    monkeypatch.setattr(SearchPlayer, "decide", lambda player, position: None)
    last_frame(show, SMALL, 4)
    stuck_at, body = show.playback.steps_shown, body_on_screen(show)
    last_frame(show, SMALL, 5)
    assert (show.playback.steps_shown, body_on_screen(show)) == (stuck_at, body)
    monkeypatch.setattr(playback, "LONGEST_THOUGHT", 1e6)
    monkeypatch.setattr(SearchPlayer, "decide", decide)
    last_frame(show, SMALL, 1)
    assert 29 <= show.playback.steps_shown - stuck_at <= 31
    bodies, _ = bodies_off_screen("search", show.playback.board, 1)
    assert body_on_screen(show) == bodies[show.playback.steps_shown]


@pytest.mark.parametrize(
    ("options", "paused", "least", "most"),
    [
        ({}, False, 59, 60),
        ({"speed": 3}, False, 20, 28),
        ({"scene": "arena", "speed": 3, "bots": ("tail", "tail")}, False, 24, 36),
        ({"theme": "lcd"}, False, 28, 33),
        ({"theme": "lcd", "speed": 3}, False, 3, 12),
        ({}, True, 1, 1.2),
    ],
)
def test_it_asks_to_wake_only_as_often_as_the_picture_changes(options, paused, least, most):
    show = make_show(WINDOW, 1, 20, **options)
    surface, now, wakes = last_frame(show, WINDOW, 1), 0, 0
    show.paused = paused
    while now < 10:
        seconds = max(1 / 60, show.rest())
        show.advance(seconds)
        show.draw(surface)
        now, wakes = now + seconds, wakes + 1
    assert least <= wakes / now <= most + 1e-6


def test_skipping_starts_with_the_board_that_full():
    show = make_show((160, 90), skip_to=50, strategy="cycle")
    show.advance(0.01)
    assert len(body_on_screen(show)) == 24 * 14 // 2


def test_rotate_changes_scene_between_games():
    show = make_show((80, 80), scene="rotate", grid_size=4, speed=220, bots=("hungry", "hunter"))
    first = show.playback
    play_until(show, (80, 80), lambda: show.playback is not first, fps=4)
    assert show.programme.scene_name == "arena"


def saved(monitor=0):
    return json.loads((data_folder() / "games" / f"monitor-{monitor}.json").read_text())


def test_each_monitor_carries_on_with_its_game_its_theme_and_its_tally():
    def launch(seed, monitor):
        return Show(Settings(grid_size=4, speed=100, explain=False), SMALL, seed, monitor=monitor)

    def wait_for_the_disk():
        for writer in set(threading.enumerate()) - threads:
            writer.join()

    show, threads = launch(1, 0), set(threading.enumerate())
    first = show.playback
    play_until(show, SMALL, lambda: show.playback is not first, fps=4)
    show.change(speed=3)
    wait_for_the_disk()  # A save is passed over while the one before is being written.
    last_frame(show, SMALL, 9, fps=4)  # It is never closed, as if it were killed.
    wait_for_the_disk()
    again, other = launch(2, 0), launch(3, 1)
    for each in (again, other):
        each.advance(0.01)
    assert again.programme.replay_command() == show.programme.replay_command()
    assert again.programme.theme_name == "neon"
    assert again.playback.step.facts.steps > 1
    assert hud_words(again).endswith("in 1 game")
    assert hud_words(other).endswith("First game")


@pytest.mark.parametrize("strategy", ["search", "cycle", "planner"])
def test_a_game_resumes_at_the_step_that_was_on_screen(strategy):
    seen = None
    for seed in range(3):
        show = make_show(SMALL, seed, monitor=0, strategy=strategy, grid_size=6)
        show.advance(0.01)
        assert seen in (None, show.playback.step.facts.before)
        last_frame(show, SMALL, 1.5, fps=4)
        seen = show.playback.step.facts.before
        assert list(seen.body) == body_on_screen(show)
        show.close()
    assert 120 < saved()["game"]["steps"] == seen.steps


def test_frames_drawn_ahead_do_not_move_the_save():
    plain, ahead = (make_show(SMALL, 1, monitor=monitor) for monitor in (None, 0))
    plain.rest = ahead.rest = lambda: 0
    batched = BatchedShow(ahead)
    batched.frame_seconds = 1 / 32
    for _ in zip(frames(plain, SMALL, 9, 32), frames(batched, SMALL, 9, 32), strict=True):
        if ahead.playback.steps_shown > plain.playback.steps_shown + 3:
            break
    ahead.close()
    assert saved()["game"]["steps"] == plain.playback.steps_shown < ahead.playback.steps_shown


@pytest.mark.parametrize("skips", [False, True])
def test_a_game_is_not_counted_until_its_end_is_on_screen(skips):
    show = make_show(SMALL, monitor=0, strategy="cycle", grid_size=4, speed=60)
    last_frame(show, SMALL, 0.5, fps=4)
    first = show.playback
    assert first.scene._solo.game.outcome
    if skips:
        show.change(speed=3)
        show.next_game()
        play_until(show, SMALL, lambda: show.playback is not first)
    show.close()
    assert (saved()["games"], saved()["number"]) == (0, skips)


def test_a_screen_that_changes_shape_costs_no_saved_game():
    show = make_show(WINDOW, monitor=0)
    first = show.playback
    last_frame(show, (120, 160), 3, fps=4)
    assert show.playback is first


@pytest.mark.parametrize("scene", ["solo", "evolution"])
def test_a_preview_writes_nothing(scene, home, monkeypatch):
    monkeypatch.setattr("snakesaver.view.scenes.evolution.LEARNING_SHARE", 1)
    for preview in (True, False):
        show = Show(Settings(scene=scene), SMALL, 0, monitor=0, preview=preview)
        while scene == "evolution" and show.playback.scene.learner.generation < 2:
            show.playback.scene.work(0.1)
        show.close()
        assert any(home.rglob("*")) != preview


def test_a_key_overtakes_the_frames_drawn_ahead():
    show = make_show(SMALL)
    batched = BatchedShow(show)
    play_until(batched, SMALL, lambda: len(batched._frames) > 8)
    surface = last_frame(show, SMALL, 1 / 30)
    before = surface.get_at((0, 0))
    show.change(theme="garden")
    assert batched.rest() == 0
    batched.draw(surface)
    assert surface.get_at((0, 0)) != before


def test_a_path_that_is_not_utf_8_is_shown_and_printed(tmp_path, capfd):
    level = str(tmp_path / "caf\udce9")
    show = make_show(WINDOW, monitor=0, level=level)
    show.help = "Keys"
    last_frame(show, WINDOW, 0.5, fps=4)
    show.close()
    assert show.playback.steps_shown
    assert "cannot be read" in capfd.readouterr().err


@pytest.mark.parametrize("scene", ["solo", "arena"])
def test_the_command_on_the_keys_card_replays_the_game(scene):
    show = Show(Settings(scene=scene, grid_size=10, speed=60), WINDOW, 7)
    show.next_game()
    first = show.playback
    play_until(show, WINDOW, lambda: show.playback is not first)
    _, args = parse(shlex.split(show.programme.replay_command())[1:])
    flags = {name: value for name, value in vars(args).items() if name in TABLE}
    replay = Show(Settings(**flags | {"speed": 60}), WINDOW, args.seed, board=args.board)
    for each in (show, replay):
        last_frame(each, WINDOW, 2)
    assert replay.playback.board == show.playback.board
    assert replay.playback.step.snakes == show.playback.step.snakes
    assert replay.programme.theme_name == show.programme.theme_name


def test_keys_change_the_theme_at_once_and_the_scene_after_a_fade():
    show = make_show(WINDOW)
    game, before = show.playback, last_frame(show, WINDOW, 1).get_at((1, 1))
    show.next_theme()
    assert last_frame(show, WINDOW, 0.1).get_at((1, 1)) != before
    assert show.playback is game
    show.next_scene()
    last_frame(show, WINDOW, 1)
    assert isinstance(show.playback.scene, ArenaScene)


@pytest.mark.parametrize("scene", [name for name in SCENES if name != "rotate"])
def test_any_size_of_window_can_be_drawn_at_any_moment(scene):
    grid_size, bots = 48 if scene == "solo" else 16, ("hungry", "tail")
    show = make_show(WINDOW, scene=scene, grid_size=grid_size, clock="12h", speed=3, bots=bots)
    show.notify([f"A long complaint, number {number}. " * 8 for number in range(9)])
    show.help = "a\tb"
    sizes = [(1, 1), (3, 700), (2000, 2), (40, 30), (152, 112), (500, 281), (281, 500)]
    themes = ["lcd", "python", "garden", "neon", "lcd", "lcd", "python"]
    for size, theme in zip(sizes, themes, strict=True):
        show.change(theme=theme)
        last_frame(show, size, 1, fps=4)  # It is drawn on the old board, and then refitted.
        for _ in range(10):
            show.advance(0.05)
        last_frame(show, size, 0.25, fps=4)
        assert show.playback.open_board == show.playback.scene.board_for(size)


def test_an_exact_board_is_shown_even_with_odd_sides():
    for scene in ("solo", "arena"):
        show = make_show(WINDOW, board=Board(11, 11), scene=scene)
        play_until(show, WINDOW, lambda show=show: show.playback.steps_shown, fps=4)
        assert show.playback.board == Board(11, 11)


def test_reshaping_a_paused_window_keeps_the_game_in_view():
    show = make_show(WINDOW, skip_to=30)
    last_frame(show, WINDOW, 1)
    show.paused, body = True, body_on_screen(show)
    surface = last_frame(show, (360, 640), 3)
    assert body_on_screen(show) == body
    head = show.composition.stage.rects[body[5]].center
    assert pygame.Color(surface.get_at(head)).grayscale().r > 60


def test_the_hud_is_hidden_in_small_windows():
    for size, shown in [(WINDOW, True), ((320, 240), False)]:
        on, off = (last_frame(make_show(size, show_hud=each), size, 1) for each in (True, False))
        assert (pixels(on) != pixels(off)) == shown


@pytest.mark.parametrize(
    "target",
    [
        "snakesaver.solo.players.search.SearchPlayer.__init__",
        "snakesaver.solo.players.search.SearchPlayer.decide",
        "snakesaver.view.styles.neon.Neon.draw_head",
    ],
)
def test_an_exception_is_reported_once_and_another_game_starts(target, failing, request, capsys):
    calls, fault = [], pytest.MonkeyPatch()  # Undoing the fixture would restore the real home.
    request.addfinalizer(fault.undo)

    def fail_twice(*arguments, **options):
        calls.append(1)
        if len(calls) == 2:
            fault.undo()
        raise ZeroDivisionError("oops")

    fault.setattr(target, fail_twice)
    show = make_show(WINDOW, theme="neon")
    play_until(show, WINDOW, lambda: show.playback and show.playback.steps_shown > 5)
    assert len(calls) == 2
    assert capsys.readouterr().err == (
        "snakesaver: A game of the solo scene failed (ZeroDivisionError: oops)\n"
    )
    assert "in fail_twice" in log_path().read_text()


def test_a_scene_that_always_fails_gives_way_to_the_default(failing, monkeypatch, capsys):
    monkeypatch.setattr(ArenaScene, "new_game", lambda *_: 1 / 0)
    show = make_show(WINDOW, scene="arena")
    play_until(show, WINDOW, lambda: show.playback and show.playback.steps_shown > 5)
    assert show.programme.scene_name == "solo"
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize("rules", ["wrapped", "royale"])
def test_no_board_outlives_its_show(rules):
    def play():
        show = make_show((160, 90), board=Board(13, 9), scene="arena", rules=rules, speed=220)
        play_until(show, (160, 90), lambda: show.playback.view.finale)
        show.close()

    play()
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Board and each.width == 13]
