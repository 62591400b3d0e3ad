import json
import signal
import sys

import pytest

from snakesaver.cli import main
from snakesaver.grid.board import Board
from snakesaver.lab.bench import play
from snakesaver.solo.players import PLAYERS
from tests.desktop.harness import FROM_SOURCE, Desktop, eventually, finish, processes_in_session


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


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_worker_and_keeps_the_earlier_record(tmp_path, how):
    record = tmp_path / "games"
    record.write_text("earlier")
    with Desktop() as shell:
        words = ["bench", "--strategy", "search", "--games", "99999", "--jobs", "2", "--record"]
        process = shell.start([*FROM_SOURCE, *words, record])
        eventually(lambda: any(f.stat().st_size for f in tmp_path.glob(".*")), "games were played")
        assert len(processes_in_session(process)) >= 3
        process.send_signal(signal.Signals[how])
        status, errors = finish(process)
    assert "Traceback" not in errors
    assert status == (130 if how == "SIGINT" else -9)
    assert record.read_text() == "earlier"
