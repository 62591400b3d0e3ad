import json
import os
from itertools import count, pairwise
from random import Random
from threading import Event

import pytest

from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES
from snakesaver.lab.bench import play
from snakesaver.solo.game import MOVE_LETTERS, Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.series import Series
from snakesaver.solo.strategies import typical_steps

BOARD = Board(12, 10)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "monitor-0.json"


def advance(solo, steps=10**9):
    """Play up to `steps` moves, and return their letters."""
    moves = ""
    while solo.game.outcome is None and len(moves) < steps:
        if decision := solo.player.decide(solo.game.position):
            solo.game.step(decision.direction)
            moves += MOVE_LETTERS[decision.direction]
    return moves


def launch(path, strategy="cycle", level="open", board=BOARD, seed=7):
    series = Series(count(seed), path)
    return series, series.next_game(board, strategy, level)


def save_part_of_a_game(path, strategy="cycle", level="open"):
    """Leave a save that holds one win, and a second game after 300 steps."""
    series, _ = launch(path, strategy, level)
    series.finish(Outcome.FILLED)
    advance(series.next_game(BOARD, strategy, level), 300)
    series.save()


def dealt(strategy, outcomes, board=BOARD):
    series, games = Series(count()), []
    for outcome in outcomes:
        games.append(series.next_game(board, strategy, "rotate"))
        series.finish(Outcome(outcome))
    return games


def test_the_rotation_begins_with_search_on_the_open_board_and_never_repeats_itself():
    games = dealt("rotate", ["filled"] * 42, Board(24, 14))
    assert [game.player_name for game in games[:4]] == ["search", "planner", "cycle", "search"]
    assert {game.level for game in games[::2]} == {"open"}
    walled = {(game.player_name, game.level) for game in games[1::2]}
    assert len(walled) == 3 * len(FAMILIES)
    assert all(bool(g.game.position.board.walls) == (g.level != "open") for g in games)


def test_in_rotation_cycle_follows_a_failure_and_nobody_plays_twice_running():
    games = dealt("rotate", ["looped", "filled", "filled", "crashed", "filled", "filled", "filled"])
    players = [game.player_name for game in games]
    assert players == ["search", "cycle", "planner", "search", "cycle", "planner", "search"]


def test_auto_plays_the_cycle_for_just_one_game_after_a_failure():
    games = dealt("auto", ["filled", "looped", "filled", "crashed", "filled", "filled"])
    players = [game.player_name for game in games]
    assert players == ["search", "search", "cycle", "search", "cycle", "search"]


def test_an_abandoned_game_moves_the_rotation_on_and_is_not_counted():
    series = Series(count())
    players = [series.next_game(BOARD, "rotate", "open").player_name for _ in range(5)]
    assert all(a != b for a, b in pairwise(players))
    assert (series.number, series.games) == (4, 0)


@pytest.mark.parametrize("strategy", ["rotate", "auto", "cycle", "planner"])
def test_search_plays_a_board_with_an_odd_side(strategy):
    series = Series(count())
    for _ in range(3):
        solo = series.next_game(Board(7, 7), strategy, "rotate")
        assert (solo.player_name, solo.level) == ("search", "open")
        series.finish(Outcome.LOOPED)
    assert len(series.notices) == (1 if strategy in PLAYERS else 0)


def test_a_level_file_that_cannot_be_used_plays_open_with_a_notice(tmp_path):
    series, level = Series(count()), tmp_path / "level"
    assert series.next_game(BOARD, "cycle", str(level)).level == "open"
    level.write_text("...\n.#.\n...\n")
    assert series.next_game(BOARD, "cycle", str(level)).game.position.board.area == 32
    assert series.next_game(BOARD, "cycle", str(level), exact_board=True).level == "open"
    assert ["cannot be read" in series.notices[0], "6x6" in series.notices[1]] == [True, True]


@pytest.mark.parametrize("level", ["open", "ring"])
@pytest.mark.parametrize("strategy", ["search", "cycle", "planner", "random"])
def test_a_game_killed_a_hundred_times_is_the_game_that_bench_plays(path, strategy, level):
    expected, rng, moves = play(strategy, BOARD, None, 7, level).moves, Random(1), ""
    for stop in [0, *sorted(rng.choices(range(len(expected)), k=100))]:
        series, solo = launch(path, strategy, level, seed=7 if not path.exists() else 99)
        moves += advance(solo, stop - len(moves))
        series.save()
        advance(solo, rng.randrange(20))  # What a kill loses.
        assert not series.notices
    _, solo = launch(path, strategy, level)
    assert (solo.resumed, solo.level) == (True, level)
    assert moves + advance(solo) == expected
    assert solo.game.steps == len(expected)


def test_a_loop_ends_on_time_however_often_it_is_resumed(path):
    expected, moves = play("wall", BOARD, None, 7), ""
    assert expected.outcome is Outcome.LOOPED
    while len(moves) < len(expected.moves):
        series, solo = launch(path, "wall")
        moves += advance(solo, 200)
        series.save()
    assert (moves, solo.game.outcome) == (expected.moves, Outcome.LOOPED)


@pytest.mark.parametrize("counted", [True, False])
def test_a_game_that_ended_is_counted_once_and_the_rotation_moves_on(path, counted):
    series, solo = launch(path, "rotate", "rotate")
    advance(solo)
    if counted:
        series.finish(solo.game.outcome)
    series.save()
    series.finish(solo.game.outcome)
    series.save()
    series, solo = launch(path, "rotate", "rotate")
    assert (series.games, series.wins, series.number) == (1, 1, 1)
    assert (solo.player_name, solo.resumed) == ("planner", False)


def test_a_rotating_game_resumes_at_its_place(path):
    save_part_of_a_game(path, "rotate", "rotate")
    series, solo = launch(path, "rotate", "rotate")
    assert (solo.player_name, solo.level, solo.game.steps) == ("planner", "pillars", 300)
    assert series.number == 1


@pytest.mark.parametrize(
    "change", [{"board": Board(14, 10)}, {"strategy": "search"}, {"level": "ring"}]
)
def test_a_save_that_no_longer_fits_starts_a_new_game_and_keeps_the_tally(path, change):
    save_part_of_a_game(path)
    series, solo = launch(path, **change)
    assert (solo.resumed, solo.game.steps, series.games, series.wins) == (False, 0, 1, 1)
    assert not series.notices


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"format": "snakesaver-saved-game", "version": 1}']
)
def test_a_damaged_save_is_set_aside(path, text):
    path.parent.mkdir()
    path.write_text(text)
    series, _ = launch(path)
    series.save()
    assert path.with_suffix(".json.damaged").read_text() == text
    assert len(series.notices) == 1
    assert launch(path)[1].resumed


@pytest.mark.parametrize("strategy", ["search", "cycle", "planner"])
def test_no_damage_to_a_saved_game_makes_its_player_crash(path, strategy):
    save_part_of_a_game(path, strategy)
    saved, rng, refused = json.loads(path.read_text()), Random(2), 0
    for name, value in saved["game"].items():
        if isinstance(value, int):
            wrong = [-1, 0, value + 1, value - 1, 10**30, "1"]
        else:
            places = rng.choices(range(len(value) + 1), k=3)
            wrong = ["", 1, *(value[:n] + rng.choice("URDL") + value[n + 1 :] for n in places)]
        for damage in wrong:
            path.write_text(json.dumps(saved | {"game": saved["game"] | {name: damage}}))
            series, solo = launch(path, strategy)
            refused += len(series.notices)
            advance(solo, 150 if solo.resumed else 0)
            assert solo.game.outcome is not Outcome.CRASHED
    assert refused > 30


@pytest.mark.parametrize("strategy", ["cycle", "planner"])
def test_a_body_that_breaks_a_players_proof_is_refused(path, strategy):
    save_part_of_a_game(path, "search")
    saved = json.loads(path.read_text())
    saved["game"] |= {"player": strategy, "plan": ""}
    path.write_text(json.dumps(saved))
    series, solo = launch(path, strategy)
    assert (solo.resumed, series.games) == (False, 1)
    assert "could not have got into this position" in series.notices[0]


def test_a_later_releases_save_is_left_alone(path):
    path.parent.mkdir()
    path.write_text(text := '{"format": "snakesaver-saved-game", "version": 99}')
    series, _ = launch(path)
    series.save()
    assert [file.read_text() for file in path.parent.iterdir()] == [text]


def test_it_plays_on_where_it_cannot_save(path):
    path.parent.write_text("A file in the folder's place stops even root.")
    series, solo = launch(path)
    for _ in range(2):
        advance(solo, 5)
        series.save()
    assert len(series.notices) == 1


def test_a_game_that_has_not_moved_is_not_written_again(path):
    series, _ = launch(path)
    series.save()
    os.utime(path, (0, 0))
    series.save()
    assert path.stat().st_mtime == 0


def test_a_slow_disk_holds_up_only_the_last_save(path, monkeypatch):
    disk_is_ready = Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk_is_ready.wait())
    series, solo = launch(path)
    for _ in range(2):
        advance(solo, 5)
        series.save(wait=False)
    assert not path.exists()
    disk_is_ready.set()
    series.save()
    assert launch(path)[1].game.steps == 10


def test_two_savers_that_share_a_file_lose_no_games(path):
    both = [launch(path, seed=seed)[0] for seed in (1, 50)]
    for series in both * 3:
        series.finish(Outcome.FILLED)
        series.next_game(BOARD, "cycle", "open")
        series.save()
    series, solo = launch(path)
    assert (series.games, series.wins, solo.resumed) == (6, 6, True)


@pytest.mark.parametrize("name", PLAYERS)
def test_typical_steps_are_near_the_mean(name):
    mean = sum(len(play(name, BOARD, None, seed).moves) for seed in range(6)) / 6
    assert 0.6 < typical_steps(name, BOARD) / mean < 1.6
