import json
import os
import shutil
from itertools import count, pairwise
from pathlib import Path
from random import Random
from threading import Event

import pytest

from snakesaver.grid.board import Board
from snakesaver.lab.bench import play
from snakesaver.solo.game import MOVE_LETTERS, Outcome
from snakesaver.solo.players import PLAYERS
from snakesaver.solo.saved_game import describe, moment_of
from snakesaver.solo.schedule import Schedule
from snakesaver.solo.series import Series
from snakesaver.solo.strategies import typical_steps

BOARD, SCREEN = Board(12, 10), (1200, 1000)
OLD_SAVES = sorted((Path(__file__).parents[1] / "saved-by-2.0").iterdir())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "monitor-0.json"


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def advance(solo, steps=10**9, series=None):
    """Play up to `steps` moves, and return their letters. A `series` takes them as seen."""
    moves = ""
    while solo.game.outcome is None and len(moves) < steps:
        if decision := solo.player.decide(solo.game.position):
            solo.game.step(decision.direction)
            moves += MOVE_LETTERS[decision.direction]
    if series:
        series.moment = moment_of(solo)
    return moves


def schedule(strategy="cycle", level="open", grid_size=10, screen=SCREEN, **others):
    return Schedule(screen, strategy, level, grid_size, **others)


def launch(path, *choices, seed=7, **others):
    series = Series(count(seed), path)
    return series, series.next_game(schedule(*choices, **others))


def save_part_of_a_game(path, *choices, **others):
    """Leave a save that holds one win, and a second game after 300 steps."""
    series, _ = launch(path, *choices, **others)
    series.finish(Outcome.FILLED)
    solo = series.next_game(schedule(*choices, **others))
    advance(solo, 300, series)
    series.save()
    return solo


def players(strategy, outcomes):
    series, names = Series(count()), []
    for outcome in outcomes:
        names.append(series.next_game(schedule(strategy)).setup.player)
        series.finish(Outcome(outcome))
    return names


def test_in_rotation_cycle_follows_search_in_case_that_failed():
    assert (
        players("rotate", ["filled", "looped", "filled"] * 2) == ["planner", "search", "cycle"] * 2
    )


def test_auto_plays_the_cycle_for_just_one_game_after_a_failure():
    names = players("auto", ["filled", "looped", "filled", "crashed", "filled", "filled"])
    assert names == ["search", "search", "cycle", "search", "cycle", "search"]


def test_an_abandoned_game_moves_the_rotation_on_and_is_not_counted():
    series = Series(count())
    names = [series.next_game(schedule("rotate")).setup.player for _ in range(5)]
    assert all(a != b for a, b in pairwise(names))
    assert (series.number, series.games) == (4, 0)


@pytest.mark.parametrize("strategy", ["rotate", "auto", "cycle", "planner"])
def test_search_plays_a_board_with_an_odd_side(strategy):
    series = Series(count())
    for _ in range(3):
        solo = series.next_game(schedule(strategy, "rotate", exact_board=Board(7, 7)))
        assert solo.setup == ("search", "open", Board(7, 7))
        series.finish(Outcome.LOOPED)
    assert len(series.notices) == (1 if strategy in PLAYERS else 0)


def test_a_level_file_that_cannot_be_used_plays_open_with_a_notice(tmp_path):
    series, level = Series(count()), tmp_path / "level"
    assert series.next_game(schedule("cycle", str(level))).setup.level == "open"
    level.write_text("...\n.#.\n...\n")
    assert series.next_game(schedule("cycle", str(level))).setup.board.area == 32
    assert series.next_game(schedule("cycle", str(level), exact_board=BOARD)).setup.level == "open"
    assert ["cannot be read" in series.notices[0], "6x6" in series.notices[1]] == [True, True]


@pytest.mark.parametrize(
    ("strategy", "level"),
    [("search", "open"), ("cycle", "ring"), ("planner", "ring"), ("random", "open")],
)
def test_a_game_killed_thirty_times_is_the_game_that_bench_plays(path, strategy, level):
    expected, rng, moves = play(strategy, BOARD, None, 7, level).moves, Random(1), ""
    for stop in [0, *sorted(rng.choices(range(len(expected)), k=30))]:
        series, solo = launch(path, strategy, level, seed=7 if not path.exists() else 99)
        moves += advance(solo, stop - len(moves), series)
        advance(solo, rng.randrange(20))  # Played ahead, and never seen.
        series.save()
        assert not series.notices
    _, solo = launch(path, strategy, level)
    assert solo.setup.level == level
    assert moves + advance(solo) == expected
    assert solo.game.steps == len(expected)


def test_a_loop_ends_on_time_however_often_it_is_resumed(path):
    expected, moves = play("wall", BOARD, None, 7), ""
    assert expected.outcome is Outcome.LOOPED
    while len(moves) < len(expected.moves):
        series, solo = launch(path, "wall")
        moves += advance(solo, 200, series)
        series.save()
    assert (moves, solo.game.outcome) == (expected.moves, Outcome.LOOPED)


def test_a_game_that_ended_is_counted_once_and_the_rotation_moves_on(path):
    series, _ = launch(path, "rotate", "rotate")
    for _ in range(2):
        series.finish(Outcome.FILLED)
        series.save()
    series, solo = launch(path, "rotate", "rotate")
    assert (series.games, series.wins, series.number) == (1, 1, 1)
    assert (solo.setup.player, solo.game.steps) == ("search", 0)


@pytest.mark.parametrize("grid_size", [None, 10])
@pytest.mark.parametrize("screen", [SCREEN, (64, 64), (1080, 1920), (3440, 1440)])
def test_a_game_resumes_at_its_place_on_any_screen(path, grid_size, screen):
    saved = save_part_of_a_game(path, "rotate", "rotate", grid_size)
    series, solo = launch(path, "rotate", "rotate", grid_size, screen)
    assert saved.setup.board.walls
    assert (solo.setup, solo.game.steps, series.number) == (saved.setup, 300, 1)


def test_a_game_whose_level_had_no_room_resumes(path):
    save_part_of_a_game(path, "cycle", "lettering")
    series, solo = launch(path, "cycle", "lettering")
    assert (solo.setup.level, solo.game.steps) == ("open", 300)
    assert "no room for lettering" in series.notices[0]


def test_a_game_outlasts_its_level_file_but_not_a_redrawing(path, tmp_path):
    level = tmp_path / os.fsdecode(b"caf\xe9" if os.name == "posix" else b"cafe")
    level.write_text(".....\n.#...\n.....\n.....\n")
    save_part_of_a_game(path, "cycle", str(level))
    level.unlink()
    assert launch(path, "cycle", str(level))[1].game.steps == 300
    level.write_text(".....\n..#..\n.....\n.....\n")
    assert launch(path, "cycle", str(level))[1].game.steps == 0


@pytest.mark.parametrize("change", [{"grid_size": 12}, {"strategy": "search"}, {"level": "ring"}])
def test_other_settings_start_a_new_game_and_keep_the_tally(path, change):
    save_part_of_a_game(path)
    series, solo = launch(path, **change)
    assert (solo.game.steps, series.games, series.wins) == (0, 1, 1)
    assert not series.notices


@pytest.mark.parametrize("old", OLD_SAVES, ids=lambda old: old.stem)
@pytest.mark.parametrize("grid_size", [None, 14])
def test_a_game_saved_by_2_0_opens_whole(path, old, grid_size):
    path.parent.mkdir()
    saved = json.loads(shutil.copy(old, path).read_text())
    series, solo = launch(path, "rotate", "rotate", grid_size, (1920, 1080))
    assert describe(solo.setup.board) == saved["game"]["board"]
    advance(solo, 0, series)
    series._on_disk = series._on_disk._replace(game=None)  # So that it is written afresh.
    series.save()
    assert saved.items() < json.loads(path.read_text()).items()
    advance(solo, 400)
    assert (solo.game.outcome, solo.game.steps, series.notices) == (None, 1900, [])


def test_damage_to_any_other_field_keeps_the_tally_even_through_a_kill(path):
    save_part_of_a_game(path)
    saved = json.loads(path.read_text()) | {"games": 9, "wins": 8}
    game = saved["game"]
    names = saved.keys() - {"games", "wins"}
    damaged = [saved | {name: [[]]} for name in names]
    damaged += [saved | {"game": game | {name: None}} for name in game]
    damaged += [saved | {"game": {key: game[key] for key in game if key != name}} for name in game]
    damaged += [saved | {"game": game | {"board": text}} for text in ("", "9999x9999", "4x4 ## ##")]
    for number, document in enumerate(damaged, 1):
        path.write_text(json.dumps(document))
        assert len(launch(path)[0].notices) == 1
        series, _ = launch(path)
        assert (series.games, series.wins, series.notices) == (9, 8, [])
        assert len(list(path.parent.glob("*.damaged*"))) == number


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
    assert launch(path, seed=99)[1].seed == 7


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
            advance(solo, 40 if solo.game.steps else 0)
            assert solo.game.outcome is not Outcome.CRASHED
    assert refused > 30


@pytest.mark.parametrize("strategy", ["cycle", "planner"])
def test_a_body_that_breaks_a_players_proof_is_refused(path, strategy):
    save_part_of_a_game(path, "search")
    saved = json.loads(path.read_text())
    saved["game"] |= {"player": strategy, "plan": ""}
    path.write_text(json.dumps(saved))
    series, solo = launch(path, strategy)
    assert (solo.game.steps, series.games) == (0, 1)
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
        advance(solo, 5, series)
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
        advance(solo, 5, series)
        series.save(wait=False)
    assert not path.exists()
    disk_is_ready.set()
    series.save()
    assert launch(path)[1].game.steps == 10


def test_two_savers_that_share_a_file_lose_no_games(path):
    both = [launch(path, seed=seed)[0] for seed in (1, 50)]
    for series in both * 3:
        series.finish(Outcome.FILLED)
        series.next_game(schedule())
        series.save()
    series, solo = launch(path)
    assert (series.games, series.wins, solo.seed) == (6, 6, 53)


@pytest.mark.parametrize("name", PLAYERS)
def test_typical_steps_are_near_the_mean(name):
    games = 1 if name == "planner" else 6  # Its games hardly vary.
    mean = sum(len(play(name, BOARD, None, seed).moves) for seed in range(games)) / games
    assert 0.6 < typical_steps(name, BOARD) / mean < 1.6
