import json

import pytest

from snakesaver.cli import main

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def tournament(words, *more):
    return main(["tournament", *words.split(), *map(str, more)])


def test_the_games_are_the_same_whatever_the_jobs(tmp_path, capsys):
    for jobs in (1, 2):
        words = "futures hungry hungry --board 7x6 --games 6 --budget 500 --json --jobs"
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
        ("tail " * 8 + "--board 4x4", "8 snakes do not fit on a 4x4 board"),
    ],
)
def test_a_wrong_line_up_gets_one_line(words, message, capsys):
    assert tournament(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
