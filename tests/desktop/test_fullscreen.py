"""The saver in real windows of its own: it comes up, takes keys, and carries on."""

import os
import signal
import sys
from unittest.mock import patch

import pygame
import pytest

from snakesaver.settings.saving import example_file
from snakesaver.settings.themes import shipped_themes
from tests.desktop.harness import (
    FROM_SOURCE,
    Desktop,
    XDesktop,
    covered_area,
    eventually,
    finish,
    need_programs,
    pixels,
    saved_games,
)

pytestmark = pytest.mark.desktop

PREVIEW = """
from pathlib import Path
from snakesaver.desktop.windows import display
from snakesaver.desktop.saver import fullscreen
from snakesaver.settings.table import Settings
display.start_video()
window = display.open_window((200, 100), "Form")
fullscreen.preview(Settings(theme="ember"), Path(), skip_to=5)
window.show([window.surface.fill("white")])
"""
PRINTS_KEYS = """
from snakesaver.cli import main
from snakesaver.desktop.saver import hotkeys
hotkeys._press = lambda key, *_: print(key, flush=True)
main([])
"""
KEY_W, KEY_T = 17, 20


def drawn_area(picture):
    """The rectangle that everything but aurora's background spans."""
    mask = pygame.mask.from_threshold(picture, picture.get_at((0, 0)), (4, 4, 4, 255))
    mask.invert()
    found = mask.get_bounding_rects()
    return found[0].unionall(found) if found else pygame.Rect(0, 0, 0, 0)


def test_first_launch_fills_the_screen_leaves_an_example_and_ends_with_escape(desktop, home):
    saver = desktop.saver()
    desktop.wait_until_covered((0, 0, 960, 540))
    desktop.wait_for_play()
    desktop.xdotool("key", "Escape")
    assert finish(saver) == (0, "")
    assert (home / ".config/snakesaver/settings.toml").read_text() == example_file()


@pytest.mark.parametrize(("depth", "where"), [(16, "--screensaver"), (30, "--root")])
def test_it_plays_in_the_right_colours_at_other_depths(home, depth, where):
    with XDesktop(server=["Xvfb", "-screen", "0", f"480x280x{depth}"]) as desktop:
        desktop.saver(where, "--theme", "garden")
        desktop.wait_for_play()
        lawn = pygame.Color(shipped_themes()["garden"].board)

        def is_green():
            return pygame.mask.from_threshold(desktop.screenshot(), lawn, (9, 9, 9, 255)).count()

        eventually(lambda: is_green() > 10_000, "the lawn had its colour")


def test_too_few_colours_is_one_line(home):
    with XDesktop(server=["Xvfb", "-screen", "0", "480x280x8"]) as desktop:
        expected = "snakesaver: cannot draw in 8-bit colour; it needs 15 bits or more\n"
        assert finish(desktop.saver()) == (2, expected)


def test_the_display_may_still_sleep_whatever_the_user_has_told_other_games(desktop):
    desktop.env["SDL_VIDEO_ALLOW_SCREENSAVER"] = "0"
    check = "from snakesaver.desktop.windows.display import *; start_video(); open_window(None)"
    allowed = desktop.run(
        FROM_SOURCE[0], "-c", f"{check}; print(pygame.display.get_allow_screensaver())"
    )
    assert allowed == b"True\n"


def test_a_window_refits_its_board_when_resized_and_can_be_closed(desktop, home):
    saver = desktop.saver("--window", "480x280", "--grid-size", 14)
    window = desktop.window("Snakesaver")
    assert b" snakesaver.snakesaver " in desktop.run("wmctrl", "-lx")  # Its menu entry's name.
    eventually(lambda: drawn_area(desktop.window_picture(window)).width > 400, "it fitted")
    desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, 280, 440)
    eventually(lambda: drawn_area(desktop.window_picture(window)).height > 380, "it refitted")
    desktop.run("wmctrl", "-i", "-c", window)  # Openbox now and then misses an Alt+F4.
    assert finish(saver) == (0, "")
    assert not saved_games(home)


def test_keys_pause_step_list_themselves_and_open_the_settings(desktop):
    desktop.saver("--no-show-hud")
    desktop.wait_for_play()
    desktop.xdotool("key", "space")
    for key in ("period", "t", "question"):
        desktop.wait_until_still()
        before = pixels(desktop.screenshot())
        desktop.xdotool("key", key)
        eventually(lambda: pixels(desktop.screenshot()) != before, f"{key} showed")  # noqa: B023
    desktop.xdotool("key", "space")
    desktop.wait_for_play()
    desktop.xdotool("key", "o")
    desktop.window("Snakesaver Settings")
    assert len(desktop.run("wmctrl", "-l").splitlines()) == 1


@pytest.mark.parametrize("layout", ["ru", "gr", "il"])
def test_a_letter_key_works_under_another_alphabet(desktop, layout):
    need_programs("setxkbmap")
    desktop.press_key()  # The server gives its virtual keyboard a layout at the first key.
    desktop.run("setxkbmap", layout)
    saver = desktop.start([sys.executable, "-c", PRINTS_KEYS])
    desktop.wait_for_play()
    for code, letter in (KEY_W, "w"), (KEY_T, "t"):
        desktop.press_key(code)
        assert saver.stdout.readline() == f"{letter}\n"


def test_f12_saves_a_picture(desktop, home):
    desktop.saver()
    desktop.wait_for_play()
    desktop.xdotool("key", "F12")
    eventually(lambda: list(home.rglob("Snakesaver*.png")), "there was a picture")


def test_it_connects_with_a_cookie_that_is_for_any_host(home):
    """Containers and some display managers give one. python-xlib by itself would pass it over."""
    fields = b"", b"", b"MIT-MAGIC-COOKIE-1", b"sixteen bytes ok"
    cookie = home / "cookie"
    cookie.write_bytes(b"\xff\xff" + b"".join(len(each).to_bytes(2) + each for each in fields))
    with (
        patch.dict(os.environ, XAUTHORITY=str(cookie)),
        XDesktop(server=["Xvfb", "-screen", "0", "480x280x24", "-auth", cookie]) as desktop,
    ):
        desktop.saver()
        desktop.wait_for_play()


def test_the_next_launch_carries_on_but_a_particular_game_leaves_the_save_alone(desktop, home):
    def play(*flags):
        saver = desktop.saver("--grid-size", 14, *flags)  # The game does not end meanwhile.
        desktop.wait_for_play()
        saver.terminate()
        assert finish(saver) == (0, "")
        return saved_games(home)

    [first] = play("--speed", "100")
    for flags in ("--seed 0", "--skip-to 0", "--board 11x11", "--window 300x200"):
        assert play(*flags.split()) == [first]
    [second] = play("--screensaver")
    assert second["seed"] == first["seed"]
    assert second["steps"] > first["steps"]


def test_a_preview_covers_the_screen_ends_at_input_and_writes_nothing(desktop, home):
    form = desktop.start([sys.executable, "-c", PREVIEW])
    eventually(lambda: covered_area(desktop.screenshot(), "ember").width == 960, "it played")
    desktop.click()
    assert finish(form) == (0, "")
    assert not list(home.rglob("*snakesaver*"))


def test_it_comes_up_whatever_is_wrong_with_the_settings(desktop, tmp_path):
    config = tmp_path / "settings.toml"
    config.write_text("speed = fast\nbots = ['futures', 'gone.json']\nscene = arena\n")
    saver = desktop.saver("--config", config)
    desktop.wait_for_play()
    desktop.xdotool("key", "Escape")
    status, errors = finish(saver)
    speed, bots = errors.splitlines()
    assert status == 0
    assert "line 1: speed" in speed
    assert str(tmp_path / "gone.json") in bots


def test_it_plays_with_no_home_and_nowhere_to_write(desktop):
    del desktop.env["HOME"]
    names = "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"
    saver = desktop.saver("--screensaver", env=dict.fromkeys(names, "/dev/null/nowhere"))
    desktop.wait_for_play()
    desktop.xdotool("click", 1)
    status, errors = finish(saver)
    assert status == 0
    assert "Traceback" not in errors


def test_a_window_carries_on_after_being_stopped(desktop):
    saver = desktop.saver("--window", "400x300")
    desktop.wait_for_play()
    saver.send_signal(signal.SIGSTOP)
    desktop.wait_until_still()
    saver.send_signal(signal.SIGCONT)
    desktop.wait_for_play()


def test_a_lost_server_is_one_line(desktop):
    saver = desktop.saver()
    desktop.wait_for_play()
    desktop.server.terminate()
    assert finish(saver) == (1, "snakesaver: lost the connection to the X server\n")


def test_no_display_is_one_line():
    need_programs("Xvfb")  # Elsewhere there always is a display.
    with Desktop() as nowhere:
        status, errors = finish(nowhere.start(FROM_SOURCE))
    assert status == 2
    assert errors.startswith("snakesaver: cannot open a display")
    assert errors.count("\n") == 1
