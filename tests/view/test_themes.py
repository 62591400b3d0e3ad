import re
from pathlib import Path

import pytest

from snakesaver.colours import contrast
from snakesaver.settings.themes import load_themes, shipped_themes, theme_names
from tests.view.frames import last_frame, make_show

GOOD = '[good]\nfood = "gold"\n'
MANUAL = Path(__file__).parents[2] / "docs/themes.md"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "themes.toml").write_bytes(text if type(text) is bytes else text.encode())
        return load_themes(tmp_path)

    return load


def test_a_theme_needs_only_what_it_changes(load):
    themes, problems = load(GOOD + '[sign]\nstyle = "neon"\n[ember]\nsnake = "red, #0f0"')
    shipped = shipped_themes()
    assert not problems
    assert themes["good"] == shipped["aurora"]._replace(food=(255, 215, 0))
    assert themes["sign"] == shipped["neon"]
    assert themes["ember"] == shipped["ember"]._replace(snake=((255, 0, 0), (0, 255, 0)))


@pytest.mark.parametrize(
    "text",
    [
        '[good]\nfood = "#ffd700"',
        '\ufeff[good]\r\nfood = "FFD700"\r\n',
        '# Mine\n\n  [ Good ]  # yes\n\tFood = "Gold " # shiny',
        '["good"]\nfood = \u201cgold\u201d',
        "[good]\rfood\xa0=\xa0'gold'\r",
    ],
)
def test_a_file_as_people_type_it_means_the_same(load, text):
    assert load(text) == load(GOOD)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[bad]\nfood = "glod"', "'glod'"),
        ("[bad]\nfood = #f80", "line 2"),
        ("[bad]\nfood = 123", "must be a colour"),
        ('[bad]\nsnake = [\n"red",', "quotes"),
        ("[bad]\nsnake = []", "1 to 32"),
        ('[bad]\nsnek = "red"', "unknown key 'snek'"),
        ('[bad]\nstyle = "os"', "one of tube"),
        ('food = "red"', "starts with its name"),
        ("[rotate]", "another name"),
        ("[bad]\nsnake = " + "[" * 5000, "bad"),
    ],
)
def test_a_mistake_spoils_only_its_own_theme(load, text, cause):
    themes, (problem,) = load(f"{text}\n{GOOD}")
    assert cause in problem
    assert set(themes) - set(shipped_themes()) == {"good"}


@pytest.mark.parametrize(
    ("content", "cause"), [(GOOD.encode("utf-16"), "UTF-8"), (b" " * 99_000, "64")]
)
def test_a_file_that_cannot_be_read_leaves_the_shipped_themes(load, tmp_path, content, cause):
    themes, (problem,) = load(content)
    assert cause in problem
    assert tuple(themes) == theme_names(tmp_path) == tuple(shipped_themes())


@pytest.mark.parametrize("name", shipped_themes())
@pytest.mark.parametrize("board", ["white", "black", "gray"])
def test_any_board_keeps_the_inherited_colours_legible(load, name, board):
    theme = load(f'[{name}]\nboard = "{board}"').by_name[name]
    assert theme.margin == theme.board
    assert contrast(theme.text, theme.margin) >= 4.5
    for colour in (*theme.snake, *theme.rivals, theme.food, theme.path):
        assert contrast(colour, theme.board) >= 2


def test_a_broken_theme_that_was_chosen_is_reported_and_the_default_plays(load, tmp_path, capsys):
    load('[mine]\nboard = "puce"')
    surface = last_frame(make_show((640, 360), folder=tmp_path, theme="mine"), (640, 360), 1)
    assert surface.get_at((1, 1))[:3] == shipped_themes()["aurora"].margin
    assert "'puce'" in capsys.readouterr().err


def test_the_manuals_examples_load_and_draw(load, tmp_path):
    themes, problems = load(
        "\n".join(re.findall(r"(?s)```toml\n(.*?)```", MANUAL.read_text("utf-8")))
    )
    assert not problems
    own = set(themes) - set(shipped_themes())
    assert len(own) >= 2
    for name in own:
        surface = last_frame(make_show((320, 180), folder=tmp_path, theme=name), (320, 180), 1)
        assert surface.get_at((1, 1))[:3] == themes[name].margin
