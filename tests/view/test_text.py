import pygame
import pytest

from snakesaver.settings.themes import shipped_themes
from snakesaver.view.drawing.text import Lettering
from snakesaver.view.drawing.typeface import Typeface, missing_letters
from snakesaver.view.styles import style_of
from tests.view.frames import STYLES, last_frame, make_show, pixels

AWKWARD = ["caf\udce9/\udcff.json", "a\0b", "\0", "\u200b", "\ufe0f", "", "\n", "x" * 5000]


def lettering(theme):
    return Lettering((1920, 1080), style_of(shipped_themes()[theme]))


@pytest.mark.parametrize("theme", ["aurora", "lcd"])
@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:12]))
def test_any_text_is_drawn_within_its_room(theme, text):
    letters, colour = lettering(theme), (200, 200, 200)
    assert letters.words(text, colour, 1, True, 300).width <= 300
    assert letters.paragraph(text, colour, 1, 300).width <= 300
    assert letters.card(text, text).width <= 1920
    assert pygame.Rect(0, 0, 400, 200).contains(letters.headline(text, (400, 200)).get_rect())


def test_a_notice_about_a_path_that_is_not_utf8_is_shown_and_the_game_goes_on():
    size = 520, 300
    told, untold = make_show(size), make_show(size)
    game = told.playback
    told.notify(["Cannot read caf\udce9.toml"])
    assert pixels(last_frame(told, size, 0.2)) != pixels(last_frame(untold, size, 0.2))
    assert told.playback is game


def test_missing_letters_are_named_once_each():
    assert missing_letters("Zoë, Ωμέγα и Łódź: 3 € “ok”\u00a0…") == ""
    assert missing_letters("a中b😀中\udce9\0") == "中😀\udce9\0"


def test_a_long_path_breaks_after_a_folder():
    face = Typeface(20)
    assert face.wrapped("see /home/someone/x", face.width("/home/someone/")) == [
        "see",
        "/home/someone/",
        "x",
    ]


@pytest.mark.parametrize("theme", STYLES)
def test_a_headline_fills_its_room_and_takes_a_second_line_when_that_helps(theme):
    wide, tall = (
        lettering(theme).headline("Back at three", room) for room in ((600, 90), (300, 240))
    )
    assert 350 < wide.width <= 600
    assert wide.height <= 90
    assert 250 < tall.width <= 300
    assert tall.height > 0.5 * tall.width
