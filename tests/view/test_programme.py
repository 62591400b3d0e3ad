from itertools import count, pairwise

import pytest

from snakesaver.grid.levels import FAMILIES
from snakesaver.settings.table import Settings
from snakesaver.solo import schedule
from snakesaver.solo.pace import Pace
from snakesaver.view.forecast import level_fits, solo_games
from snakesaver.view.programme import Programme
from snakesaver.view.scenes.base import Context
from snakesaver.view.show import Show
from tests.benchmarks.programme import HD, SCREENS, dull_runs, play_for, play_one
from tests.view.frames import last_frame

SMALL = 160, 90


def deal(number, screen=HD, folder=None, span=None, **settings):
    """Return the style, the player, the level and the size of each of a new profile's games."""
    context = Context(Settings(**settings), screen, 1, span=span)
    programme, games = Programme(context, folder), []
    for _ in range(number):
        player, level, board = programme.next_game(True).scene._solo.setup
        games.append((programme.theme.style, player, level, str(board), programme.theme_name))
    return games, context.notices


def opening(show):
    return show.programme.theme_name, show.playback.scene.player_name


@pytest.mark.parametrize("name", ["16:9", "16:10", "portrait", "21:9", "sign"])
def test_the_first_finale_is_within_two_minutes_and_the_head_is_calm(name):
    screen, settings, *_ = SCREENS[name]
    (first,) = play_for(1, screen, **settings)
    assert first.until_finale < 110
    assert first.crossing > 0.8
    assert first.lurch < 0.08


@pytest.mark.parametrize("name", ["16:9", "16:10", "portrait", "21:9"])
def test_any_three_games_in_a_row_vary(name):
    games, notices = deal(14, SCREENS[name][0])
    assert (dull_runs(games), notices) == (0, [])
    assert all(earlier[0] != later[0] for earlier, later in pairwise(games))


@pytest.mark.parametrize("name", ["16:9", "16:10", "portrait", "21:9"])
def test_the_forecast_is_within_the_limits(name):
    screen, _, median, longest = SCREENS[name]
    minutes = sorted(game.seconds / 60 for game in solo_games(Settings(), screen))
    assert minutes[len(minutes) // 2] < 0.9 * median
    assert minutes[-1] < 0.9 * longest


@pytest.mark.parametrize("mix", [{}, {"speed": 50, "grid_size": 8}, {"level": "ring"}])
def test_the_forecast_is_near_what_is_played(mix):
    settings = {"strategy": "cycle"} | mix
    forecast = solo_games(Settings(**settings), HD)[1:6]
    expected = sum(game.seconds for game in forecast) / len(forecast)
    played = play_for(4 * expected, HD, **settings)[1:]
    assert 0.7 < sum(game.until_finale for game in played) / len(played) / expected < 1.4


def test_no_pace_is_quicker_than_the_limit():
    pace = Pace(14)
    for _ in range(200):
        pace.ease(10**6, 100)
    assert 14 / 0.85 < pace.rate <= 14 / 0.8


@pytest.mark.parametrize(("speed", "wins"), [("auto", 0), (7, 1)])
def test_only_the_defaults_end_a_game_in_which_search_runs_out_of_time(speed, wins, monkeypatch):
    monkeypatch.setattr(schedule, "TIME_LIMIT", 1)
    monkeypatch.setattr(schedule, "LEAST_PATIENCE", 0.1)
    programme = Programme(Context(Settings(strategy="search", speed=speed), HD, 1), None)
    play_one(programme)
    series = programme.scenes["solo"].series
    assert (series.games, series.wins) == (1, wins)


@pytest.mark.parametrize("level", FAMILIES)
def test_a_chosen_level_gets_a_size_with_room_or_a_notice(level):
    games, notices = deal(3, level=level)
    assert ({game[2] for game in games}, notices) == ({level}, [])
    assert level_fits(level, Settings(), HD)
    games, notices = deal(2, level=level, grid_size=4)
    fits = level_fits(level, Settings(grid_size=4), HD)
    assert {game[2] for game in games} == {level if fits else "open"}
    assert [f"no room for {level}" in notice for notice in notices] == ([] if fits else [True])


def test_favourites_take_turns():
    themes, levels, players = ("lcd", "neon", "ember"), ("ring", "open"), ("cycle", "greedy")
    games, _ = deal(6, theme=themes, level=levels, strategy=players)
    _, dealt_players, dealt_levels, _, dealt_themes = zip(*games, strict=True)
    assert (dealt_themes, dealt_levels, dealt_players) == (2 * themes, 3 * levels, 3 * players)


def test_favourite_scenes_take_turns():
    programme = Programme(Context(Settings(scene=("arena", "solo")), HD, 1), None)
    names = [programme.next_game(ended) and programme.scene_name for ended in (0, 1, 0, 1)]
    assert names == ["arena", "solo", "solo", "arena"]


def test_keys_step_through_the_favourites():
    lists = {"theme": ("lcd", "neon"), "strategy": ("cycle", "search"), "scene": ("solo", "arena")}
    show, seen = Show(Settings(**lists), SMALL, 1), []
    for _ in range(2):
        for key in (show.next_theme, show.next_strategy, show.next_scene):
            key()
        last_frame(show, SMALL, 0.6, fps=20)
        seen.append((show.programme.theme_name, show.settings.strategy, show.programme.scene_name))
    assert seen == [("neon", "search", "arena"), ("lcd", "cycle", "solo")]


@pytest.mark.parametrize("strategy", ["rotate", "auto", "cycle", "wall"])
def test_the_first_press_of_s_brings_another_player(strategy):
    show = Show(Settings(strategy=strategy), SMALL, 1)
    _, before = opening(show)
    show.next_strategy()
    last_frame(show, SMALL, 0.6, fps=20)
    assert opening(show)[1] == show.settings.strategy != before


def test_the_speed_under_auto_is_the_one_on_screen():
    show = Show(Settings(), SMALL, 1)
    last_frame(show, SMALL, 3, fps=4)
    assert show.speed == round(show.playback.scene.rate) < 8


def test_themes_rotate_among_the_dark_ones_with_the_users_own(tmp_path):
    (tmp_path / "themes.toml").write_text('[night]\nboard = "navy"\n[day]\nboard = "ivory"')
    themes = [game[-1] for game in deal(12, folder=tmp_path, grid_size=4)[0]]
    assert themes[0] == "aurora"
    assert "night" in themes
    assert len(set(themes)) == 8
    assert not {"garden", "lcd", "day"} & set(themes)


@pytest.mark.parametrize("resumes", [False, True])
def test_new_monitors_open_with_different_themes_and_players(resumes):
    shows = [Show(Settings(), SMALL, 1, monitor=n, resumes=resumes) for n in range(3)]
    themes, players = zip(*map(opening, shows), strict=True)
    assert len(set(themes)) == len(set(players)) == 3


def test_monitors_open_with_different_themes_wherever_their_rotations_are(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    for _ in range(10):
        shows = [Show(Settings(grid_size=4), SMALL, 1, monitor=n) for n in range(2)]
        assert opening(shows[0])[0] != opening(shows[1])[0]
        shows[0].programme.next_game(True)
        for show in shows:
            show.close()


def test_a_game_round_a_picture_outlasts_it_but_a_new_sign_starts_afresh(tmp_path):
    def launch(sign):
        show = Show(Settings(sign=sign, grid_size=8, speed=30), SMALL, 1, monitor=0)
        last_frame(show, SMALL, 1, fps=4)
        show.close()
        return show.playback.board, show.playback.step.facts.steps

    picture = tmp_path / "logo.svg"
    picture.write_text('<svg width="9" height="9"><rect width="9" height="9" fill="red"/></svg>')
    launch("")
    board, steps = launch(str(picture))
    assert steps <= 30
    picture.unlink()
    again, later = launch(str(picture))
    assert (again, bool(board.walls), later > steps) == (board, True, True)


def test_a_span_and_a_single_monitor_each_keep_their_game():
    def launch(span):
        context = Context(Settings(), HD, next(seeds), resumes=True, span=span)
        scene = Programme(context, None).next_game(False).scene
        scene.close()
        return scene._solo.setup, scene._solo.seed

    seeds, span = count(0, 100), SCREENS["span"][1]["span"]
    docked, undocked = launch(span), launch(None)
    assert span.fits(docked[0].board)
    assert (launch(span), launch(None)) == (docked, undocked)
