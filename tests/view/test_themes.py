import colorsys
import re
from bisect import bisect_left
from itertools import combinations
from operator import mul
from pathlib import Path

import pytest

from snakesaver.colours import contrast, difference, linear_light
from snakesaver.settings.themes import load_themes, shipped_themes, theme_names
from tests.view.frames import last_frame, make_show

GOOD = '[good]\nfood = "gold"\n'
MANUAL = Path(__file__).parents[2] / "docs/reference/drawing.md"

# How each kind maps linear light, at its severest: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
COLOURED = {name: theme for name, theme in shipped_themes().items() if len(theme.rivals) > 1}


def seen(colour, vision):
    light = [linear_light(channel) for channel in colour]
    levels = (min(1, max(0, sum(map(mul, row, light)))) for row in VISIONS[vision])
    return tuple(bisect_left(range(255), level, key=linear_light) for level in levels)


def closest(colours):
    return min(difference(*pair) for pair in combinations(colours, 2))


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


@pytest.mark.parametrize("vision", VISIONS)
def test_rivals_differ_to_every_kind_of_vision(vision):
    for name, theme in COLOURED.items():
        rivals = [seen(colour, vision) for colour in theme.rivals]
        assert closest([*rivals[:4], seen(theme.board, vision)]) >= 0.13, name
        assert closest(rivals) >= 0.06, name


def test_a_seat_has_one_hue_in_every_theme():
    for colours in zip(*(theme.rivals for theme in COLOURED.values()), strict=True):
        hues = [colorsys.rgb_to_hsv(*colour)[0] for colour in colours]
        assert max(hues) - min(hues) < 15 / 360


def test_a_users_rivals_still_go_to_the_seats_in_order(load):
    assert load('[mine]\nrivals = "red, blue"').by_name["mine"].rivals == ((255, 0, 0), (0, 0, 255))


def test_a_snakes_own_colour_can_be_seen_and_is_like_no_other():
    aurora, lcd = shipped_themes()["aurora"], shipped_themes()["lcd"]
    blue = aurora.rivals[1]
    assert aurora.with_rivals({0: blue}).rivals[:3] == (blue, aurora.rivals[0], aurora.rivals[2])
    assert contrast(aurora.with_rivals({2: aurora.board}).rivals[2], aurora.board) >= 2
    assert lcd.with_rivals({0: blue}) == lcd
