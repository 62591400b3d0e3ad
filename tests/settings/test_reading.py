import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.cli import main
from snakesaver.settings.kinds import Number
from snakesaver.settings.reading import load, parse
from snakesaver.settings.saving import example_file
from snakesaver.settings.table import TABLE, Settings

ROOT = Path(__file__).parents[2]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(path)

    return read


def test_the_example_is_current_and_shows_the_defaults_without_setting_them():
    example = (ROOT / "settings.example.toml").read_text(encoding="utf-8")
    assert example == example_file()
    assert tomllib.loads(example) == {}
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", example)
    assert tomllib.loads(uncommented) == json.loads(json.dumps(asdict(Settings())))
    assert parse(uncommented, ROOT) == (Settings(), [])


def test_the_manual_gives_each_default_and_limit():
    manual = (ROOT / "docs/guide.md").read_text(encoding="utf-8").partition("## Every setting")[2]
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*?) \| (.*?) \|", manual)
    assert [name for name, _, _ in rows] == list(TABLE)
    for name, values, default in rows:
        kind = TABLE[name].kind
        assert kind.parse(default.replace("`", "").replace("None", ""), ROOT) == TABLE[name].default
        if isinstance(kind, Number):
            assert values.removeprefix(f"`{kind.word}`, ") == f"{kind.least} to {kind.most}"


def test_the_example_of_version_1_0_keeps_its_values():
    path = Path(__file__).with_name("version-1.0.toml")
    found, problems = load(path)
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    assert problems == []
    assert json.loads(json.dumps(asdict(found))).items() >= stored.items()


def test_no_file_means_the_defaults(tmp_path):
    assert load(tmp_path / "none.toml") == (Settings(), [])


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("\ufeffspeed = 60\r\ngrid_size = 15\r\n", {"speed": 60, "grid_size": 15}),
        ("speed = 60\rfps = 30", {"speed": 60, "fps": 30}),
        (b"# caf\xe9\nspeed=60", {"speed": 60}),
        ("  SPEED\t=\u00a060  # quick", {"speed": 60}),
        ('speed = "60"', {"speed": 60}),
        ("speed = 60.0", {"speed": 60}),
        ("speed: 60\nbots: [tail, hungry]", {"speed": 60, "bots": ("tail", "hungry")}),
        ("[snakesaver]\nspeed = 60", {"speed": 60}),
        ("\ufeff[ Settings ] # mine\r\nspeed = 60", {"speed": 60}),
        ("snakesaver:\n  speed: 60", {"speed": 60}),
        ("```toml\nspeed = 60\n```", {"speed": 60}),
        ("bots = tail, http://localhost:8000/A", {"bots": ("tail", "http://localhost:8000/A")}),
        ("snakesaver.speed = 60", {"speed": 60}),
        ('brightness = "80%"\nfps = 30 FPS', {"brightness": 80, "fps": 30}),
        ("brightness = 80 %\nidle_minutes = 5 minutes", {"brightness": 80, "idle_minutes": 5}),
        ("clock = 24h", {"clock": "24h"}),
        ("clock = 24", {"clock": "24h"}),
        ('clock = "12-hour"', {"clock": "12h"}),
        ("clock = false", {"clock": "off"}),
        ("level = none", {"level": "open"}),
        ("speed = Auto\ngrid_size = 'ROTATE'", {}),
        ("theme = Neon, lcd, neon", {"theme": ("neon", "lcd")}),
        ('theme = ["neon"]', {"theme": "neon"}),
        ('scene = "arena, solo"', {"scene": ("arena", "solo")}),
        ("level = [\n ring, # round\n none,\n]", {"level": ("ring", "open")}),
        ("strategy = [Hamiltonian, planner]", {"strategy": ("cycle", "planner")}),
        ('sign = "Room #3, \\"the den\\""', {"sign": 'Room #3, "the den"'}),
        ("sign = \u201cBack, soon\u201d", {"sign": "Back, soon"}),
        ("sign = Back at 3 # today", {"sign": "Back at 3"}),
        ("sign = false", {}),
        ("sign = 1.10", {"sign": "1.10"}),
        ("sign = [away]", {"sign": "[away]"}),
        ('bots = [\r\n "tail", # a\r\n tail,\r\n]\r\n', {"bots": ("tail", "tail")}),
        ("speed = 060", {"speed": 60}),
        ("speed = 60\nspeed = 60", {"speed": 60}),
        ("Grid-Size = 20", {"grid_size": 20}),
        ('"grid size" = 20', {"grid_size": 20}),
        ('show_path = "no"\nshow_hud = False', {"show_path": False, "show_hud": False}),
        ("theme = \uff45\uff4d\uff42\uff45\uff52", {"theme": "ember"}),
        ("show_path = 0", {"show_path": False}),
        ("strategy = cycle # it's safe", {"strategy": "cycle"}),
        ("strategy = 'Hamiltonian'", {"strategy": "cycle"}),
        ("theme = \u201cEmber\u201d", {"theme": "ember"}),
        ("bots = tail, Hungry", {"bots": ("tail", "hungry")}),
        ('bots = "tail, hungry"', {"bots": ("tail", "hungry")}),
        ('bots = "tail", "hungry"', {"bots": ("tail", "hungry")}),
        ("bots = [tail, hungry]", {"bots": ("tail", "hungry")}),
        ('bots = [\n "tail", # a = b\n "tail",\n]\nfps = 30', {"bots": ("tail",) * 2, "fps": 30}),
        ("bots = [\n tail # mine\n hungry\n]", {"bots": ("tail", "hungry")}),
    ],
)
def test_files_mean_what_they_look_like(read, content, meant):
    assert read(content) == (Settings(**meant), [])


@pytest.mark.parametrize(
    ("line", "meant", "said"),
    [
        ("speed = 999", {"speed": 220}, "speed must be auto, or a whole number from 3 to 220"),
        ("theme = [neon, nope, lcd]", {}, "lcd, not `nope`"),
        ("theme = [neon, rotate]", {}, "rotate alone"),
        ("strategy = auto, cycle", {}, "auto alone"),
        ("level = []", {}, "or a list of them"),
        ("speed = -1", {"speed": 3}, "using 3"),
        (f"speed = {'9' * 5000}", {"speed": 220}, "using 220"),
        ("speed = nan", {}, "not `nan`"),
        ("speed = 7.5", {}, "whole number"),
        ("speed = true", {}, "whole number"),
        ("speed =", {}, "whole number"),
        ("strategy = clever", {}, "auto, "),
        ('strategy = "cycle', {}, "auto, "),
        ("show_path = maybe", {}, "true or false"),
        ("sped = 5", {}, "unknown key `sped`; the keys are theme, "),
        ("speed 5", {}, "key = value"),
        ("[other]", {}, "key = value"),
        ("clock = true", {}, "one of off, 12h, 24h"),
        ("idle_minutes = 5 s", {}, "whole number"),
        ("= 5", {}, "key = value"),
        ('bots = ["tail"]', {}, "2 to 8"),
        ('bots = ["tail", "hungry', {}, "is not a bot"),
        ("bots = " + "[" * 3000, {}, "2 to 8"),
        ("theme = black", {"theme": "black"}, "more than once"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_spoils_only_its_own_line(read, line, meant, said):
    found, (problem,) = read(f"# Mine\ntheme = ember\n{line}\nfps = 30\n")
    assert found == Settings(**{"theme": "ember", "fps": 30} | meant)
    assert "settings.toml, line 3: " in problem
    assert said in problem


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"speed = 9\n" + b"#" * 65536, "64 KB"), ("speed = 9".encode("utf-16"), "UTF-8")],
    ids=["large", "UTF-16"],
)
def test_an_unusable_file_gives_the_defaults(read, content, said):
    found, (problem,) = read(content)
    assert found == Settings()
    assert said in problem


def test_what_is_not_a_file_is_not_read(tmp_path):
    paths = [tmp_path]
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        paths.append(tmp_path / "pipe")
    for path in paths:
        assert load(path) == (Settings(), [f"{path}: not a file; using the defaults"])


fragments = st.sampled_from([*TABLE, *"=:\r\"'[],#\n\\ ~/.\0", " = ", "tail", "1e9", "\udce9", "{"])


@settings(max_examples=300)
@given(st.lists(fragments | st.text(max_size=4), max_size=30).map("".join))
def test_any_text_gives_usable_settings_and_one_line_messages(text):
    found, problems = parse(text, Path("settings.toml"))
    for name, value in asdict(found).items():
        assert TABLE[name].kind.parse(list(value) if name == "bots" else value, Path()) == value
    assert all(problem.isprintable() and ", line " in problem for problem in problems)


@pytest.mark.parametrize("line", ['["a,b/mine.json", "tail"]', "['a,b/mine.json', tail]"])
def test_a_genome_is_found_from_the_files_folder_even_past_a_comma(read, tmp_path, line):
    (tmp_path / "a,b").mkdir()
    genome = shutil.copy(ROOT / "assets/evolved.json", tmp_path / "a,b/mine.json")
    assert read(f"bots = {line}") == (Settings(bots=(str(genome), "tail")), [])


@pytest.mark.parametrize("name", ["levels/yard.txt", "yard"])
def test_a_level_file_is_found_from_the_files_folder_and_checked(read, tmp_path, name):
    (tmp_path / "levels").mkdir()
    (tmp_path / name).write_text("...\n.#.\n...\n")
    assert read(f"level = {name}") == (Settings(level=str(tmp_path / name)), [])
    (tmp_path / name).write_text(".#.\n#.#\n")
    found, (problem,) = read(f"level = {name}")
    assert found == Settings()
    assert "level must be a level that can be played" in problem


def test_reading_imports_only_what_the_keys_need(tmp_path):
    (tmp_path / "settings.toml").write_text("bots = tail, tail\nstrategy = cycle\nidle_minutes = 9")
    program = (
        "import pathlib, sys; from snakesaver.settings.reading import load;"
        "print(load(pathlib.Path(sys.argv[1]), only=['idle_minutes']).settings.idle_minutes);"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", program, tmp_path / "settings.toml"]
    minutes, *modules = subprocess.check_output(command, text=True, cwd=ROOT).split()
    assert minutes == "9"
    assert not {"pygame", "snakesaver.arena", "snakesaver.solo"} & set(modules)


def test_check_prints_json_and_a_flag_beats_the_file(tmp_path, capsys):
    path = tmp_path / "settings.toml"
    path.write_text("speed = 9\nfps = 20\n")
    assert main(["settings", "--check", "--config", str(path), "--fps", "50"]) == 0
    out, errors = capsys.readouterr()
    assert (json.loads(out)["speed"], json.loads(out)["fps"], errors) == (9, 50, "")
    path.write_text("speed = 1\n")
    assert main(["settings", "--check", "--config", str(path)]) == 2
    out, errors = capsys.readouterr()
    assert (json.loads(out)["speed"], errors.count("\n")) == (3, 1)
    assert path.read_text() == "speed = 1\n"


def test_the_users_themes_are_beside_the_settings_file_and_are_checked(tmp_path, capsys):
    def check(*flags):
        status = main(["settings", "--check", *flags, "--config", str(tmp_path / "mine.toml")])
        out, errors = capsys.readouterr()
        return status, out and json.loads(out)["theme"], errors

    (tmp_path / "mine.toml").write_text("theme = Late Sunset")
    (tmp_path / "themes.toml").write_text('[late sunset]\nfood = "#f80"\n[dawn]\n')
    assert check() == (0, "late sunset", "")
    assert check("--theme", "Dawn") == (0, "dawn", "")
    status, theme, errors = check("--theme", "noon")
    assert (status, theme, errors.count("\n")) == (2, "", 1)
    assert "late sunset, dawn, not 'noon'" in errors
    (tmp_path / "themes.toml").write_text('[late sunset]\n[dawn]\nfood = "#nope"\n')
    status, theme, errors = check()
    assert (status, theme, errors.count("\n")) == (2, "late sunset", 1)
    assert "themes.toml" in errors
