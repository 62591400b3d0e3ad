import json
import tracemalloc

import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.exhibition import exhibition_match
from snakesaver.arena.genomes.file import read_genome, write_genome
from snakesaver.arena.rulesets import RULES
from snakesaver.cli import main
from snakesaver.grid.board import Board

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def tournament(words, *more):
    return main(["tournament", *words.split(), *map(str, more)])


def test_the_games_are_the_same_whatever_the_jobs(tmp_path, capsys):
    for jobs in (1, 2):
        words = "futures hungry hungry --board 7x6 --games 6 --budget 200 --json --jobs"
        assert tournament(words, jobs, "--record", tmp_path / f"{jobs}") == 0
        summary = json.loads(capsys.readouterr().out)
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()
    assert list(summary["wins"]) == ["futures", "hungry", "hungry#2"]
    assert summary["draws"] + sum(summary["wins"].values()) == summary["games"] == 6

    turns = list(map(json.loads, (tmp_path / "2").read_text().splitlines()))
    for name, deaths in summary["deaths"].items():
        causes = [turn["after"]["eliminated"].get(name) for turn in turns]
        assert deaths == {cause: causes.count(cause) for cause in deaths}
    openings = [
        turn for turn in turns if turn["snakes"][0]["body"][0] in turn["snakes"][0]["body"][1:]
    ]
    assert [turn["snakes"][0]["id"] for turn in openings] == list(summary["wins"]) * 2
    for turn in turns:
        heads = {snake["id"]: snake["body"][0] for snake in turn["snakes"]}
        for snake in turn["after"]["snakes"]:
            (x, y), (right, up) = heads[snake["id"]], STEPS[turn["moves"][snake["id"]]]
            assert snake["body"][0] == [x + right, y + up]
        assert all(food in turn["food"] for food in turn["after"]["food"])


@pytest.mark.parametrize("rules", RULES)
def test_a_game_on_screen_is_the_tournaments_game_of_that_seed_and_budget(rules, tmp_path):
    seed = 3
    bots, record = ["hungry", "futures", "hunter"], tmp_path / "record"
    match = exhibition_match(Board(12, 8), line_up(bots), seed, rules, speed=220)
    on_screen = []
    while not match.over:
        if turn := match.step():
            moves = turn.decisions.items()
            on_screen.append({bots[seat]: move.direction.name.lower() for seat, move in moves})
    words = f"--board 12x8 --games 2 --jobs 1 --rules {rules} --budget {match.budget} --seed"
    assert tournament(f"{' '.join(bots)} {words}", seed - 1, "--record", record) == 0
    turns = [turn for turn in map(json.loads, record.read_text().splitlines()) if turn["game"] == 1]
    assert [turn["moves"] for turn in turns] == on_screen
    assert [turn["turn"] for turn in turns] == list(range(match.turns))
    assert {(turn["seed"], turn["rules"]) for turn in turns} == {(seed, rules)}
    assert any(turn["hazards"] for turn in turns) == (rules == "royale" and len(turns) > 25)
    assert any(turn["food"] for turn in turns) == (rules != "constrictor")


def test_a_record_replaces_an_earlier_record_but_never_a_genome(tmp_path, capsys):
    genome, record = tmp_path / "viper.json", tmp_path / "record"
    write_genome(genome, "food", "mine")
    assert tournament("hungry tail --games 1 --record", genome) == 2
    assert "not a record" in capsys.readouterr().err and read_genome(genome) == "food"
    for seed in (1, 2):
        assert tournament("hungry tail --games 1 --seed", seed, "--record", record) == 0
    assert {json.loads(line)["seed"] for line in record.read_text().splitlines()} == {2}


def test_a_recorded_game_is_never_held_whole_in_memory(tmp_path):
    record, words = tmp_path / "record", "hungry cautious --board 30x20 --games 1 --jobs 1"
    assert tournament("hungry tail --games 1 --board 5x5") == 0  # Loads the modules.
    tracemalloc.start()
    try:
        assert tournament(words, "--record", record) == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < record.stat().st_size


def test_the_table(capsys):
    assert tournament("tail hungry --games 3 --jobs 1") == 0
    table = " ".join(capsys.readouterr().out.split())
    assert "bot wins won draws starved wall self body head hazard ms/move" in table
    assert "hungry 3 100.0% 0" in table


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hungry", "takes 2 to 8 snakes, not 1"),
        ("hungry viper", "'viper' is not a bot"),
        ("hungry tail --rules rotate", "invalid choice: 'rotate'"),
        ("hungry http://", "is not an address"),
        ("hungry http://127.0.0.1:port", "is not an address"),
        ("tail " * 8 + "--board 4x4", "8 snakes do not fit on a 4x4 board"),
    ],
)
def test_a_wrong_line_up_gets_one_line(words, message, capsys):
    assert tournament(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
