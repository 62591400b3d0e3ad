import json
import signal
import statistics
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from snakesaver.cli import main
from snakesaver.grid.board import Board
from snakesaver.grid.levels import LEVELS
from snakesaver.lab.bench import play
from snakesaver.solo.players import PLAYERS
from tests.desktop.harness import FROM_SOURCE, Desktop, eventually, finish, processes_in_session
from tests.solo.games import referee


def bench(words, *more):
    assert main(["bench", *words.split(), *map(str, more)]) == 0


def test_the_games_are_the_same_whatever_the_jobs(tmp_path, capsys):
    for jobs in (1, 2):
        bench(
            "--board 6x4 --games 12 --seed 7 --json --jobs", jobs, "--record", tmp_path / f"{jobs}"
        )
        results = json.loads(capsys.readouterr().out)["results"]
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()
    games = list(map(json.loads, (tmp_path / "2").read_text().splitlines()))
    assert [result["strategy"] for result in results] == ["auto", *PLAYERS]
    for result in results:
        own = [game for game in games if game["strategy"] == result["strategy"]]
        assert [game["seed"] for game in own] == list(range(7, 19))
        assert result["filled"] == sum(game["outcome"] == "filled" for game in own)
        assert result["mean_steps"] == round(sum(len(game["moves"]) for game in own) / 12, 1)


def test_auto_plays_its_games_in_order(tmp_path):
    bench("--strategy auto --board 6x6 --games 30 --stall-after 22 --record", tmp_path / "games")
    player, players = "search", set()
    for game in map(json.loads, (tmp_path / "games").read_text().splitlines()):
        assert game["moves"] == play(player, Board(6, 6), 22, game["seed"]).moves
        players.add(player)
        player = "search" if game["outcome"] == "filled" else "cycle"
    assert players == {"search", "cycle"}


def test_the_table_and_the_plot(tmp_path, capsys):
    bench("--strategy hamiltonian --board 4x4 --games 3 --jobs 1 --plot", tmp_path / "plot.png")
    assert "cycle 3 0 0 15.0±0.0 15 15" in " ".join(capsys.readouterr().out.split())
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def bytes_in_open_files(process, folder):
    with suppress(FileNotFoundError):  # It may close a file meanwhile.
        files = Path(f"/proc/{process.pid}/fd").iterdir()
        return sum(file.stat().st_size for file in files if file.readlink().parent == folder)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_worker_and_keeps_the_earlier_record(tmp_path, how):
    record = tmp_path / "games"
    record.write_text(earlier := '{"moves": "U", "outcome": "crashed"}')
    with Desktop() as shell:
        words = ["bench", "--strategy", "search", "--games", "99999", "--jobs", "2", "--record"]
        process = shell.start([*FROM_SOURCE, *words, record])
        eventually(lambda: bytes_in_open_files(process, tmp_path), "games were recorded")
        assert len(processes_in_session(process)) >= 3
        process.send_signal(signal.Signals[how])
        status, errors = finish(process)
    assert "Traceback" not in errors
    assert status == (130 if how == "SIGINT" else -9)
    assert [file.read_text() for file in tmp_path.iterdir() if file.is_file()] == [earlier]


@pytest.mark.parametrize("level", ["rooms", "rotate", "file"])
def test_a_levels_record_has_its_walls_and_start(tmp_path, level):
    if level == "file":
        level = tmp_path / "ring.txt"
        level.write_text("...\n.#.\n...\n")
    size = "6x6" if level not in LEVELS else "14x10"
    bench(f"--board {size} --games 2 --jobs 1 --level", level, "--record", tmp_path / "games")
    games = list(map(json.loads, (tmp_path / "games").read_text().splitlines()))
    assert games[-1]["walls"]
    for game in games:
        board = Board(game["width"], game["height"], map(tuple, game["walls"]))
        played = SimpleNamespace(**game | {"start": tuple(game["start"])})
        assert game["stall_after"] == 6 * board.area
        assert referee(board, played) == game["outcome"]


def test_it_names_the_seeds_of_its_best_and_worst_games(capsys):
    bench("--strategy greedy --strategy cycle --board 6x6 --games 9 --seed 3 --jobs 1 --json")
    greedy, cycle = json.loads(capsys.readouterr().out)["results"]
    scores = {seed: len(play("greedy", Board(6, 6), None, seed).meals) for seed in range(3, 12)}
    assert scores[greedy["best_seed"]] == greedy["best_score"] == max(scores.values())
    assert scores[greedy["worst_seed"]] == greedy["worst_score"] == min(scores.values())
    assert greedy["score_error"] == round(statistics.stdev(scores.values()) / 3, 2)
    steps = {seed: len(play("cycle", Board(6, 6), None, seed).moves) for seed in range(3, 12)}
    assert steps[cycle["best_seed"]] == min(steps.values())
    assert steps[cycle["worst_seed"]] == max(steps.values())


def test_an_odd_board_is_played_by_those_who_can(capsys):
    bench("--board 7x7 --games 1 --jobs 1 --json")
    played = {result["strategy"] for result in json.loads(capsys.readouterr().out)["results"]}
    assert played == {"auto", *PLAYERS} - {"cycle", "planner"}
    assert main(["bench", "--board", "7x6", "--strategy", "cycle"]) == 2
    assert "cycle cannot play on 7x6: both sides must be even" in capsys.readouterr().err


def test_a_level_file_and_another_board_conflict(tmp_path, capsys):
    (tmp_path / "ring.txt").write_text("...\n.#.\n...\n")
    assert main(["bench", "--board", "20x12", "--level", str(tmp_path / "ring.txt")]) == 2
    assert "sets its own board, which is 6x6" in capsys.readouterr().err


@pytest.mark.parametrize(("option", "name"), [("--record", "viper.json"), ("--plot", "photo.png")])
def test_an_output_does_not_replace_a_file_of_another_kind(tmp_path, option, name):
    (tmp_path / name).write_text('{"format": "snakesaver-genome"}')
    assert main(["bench", "--board", "4x4", "--games", "1", option, str(tmp_path / name)]) == 2
    assert (tmp_path / name).read_text() == '{"format": "snakesaver-genome"}'


def test_memory_does_not_grow_with_the_games_recorded(tmp_path):
    def peak(games):
        tracemalloc.start()
        bench(
            f"--strategy greedy --board 4x4 --jobs 1 --json --games {games} --record",
            tmp_path / "r",
        )
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak_bytes

    peak(1)
    assert peak(3000) < peak(1000) + 16_000
