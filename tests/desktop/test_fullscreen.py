import signal
import time

import pygame
import pytest

from snakesaver.desktop.controls import MOUSE_SETTLES_AFTER
from snakesaver.settings.table import example_file
from snakesaver.view.theme import load_theme
from tests.desktop.harness import (
    FROM_SOURCE,
    Desktop,
    TwoMonitors,
    eventually,
    finish,
    lit_pixels,
    need_programs,
    pixels,
    processes_in_session,
)

AURORA = load_theme("aurora")


def board_area(picture, theme=AURORA):
    """The rectangle that the board's own colour spans."""
    found = pygame.mask.from_threshold(picture, theme.board, (1, 1, 1, 255)).get_bounding_rects()
    return found[0].unionall(found) if found else pygame.Rect(0, 0, 0, 0)


def is_still(desktop):
    first = pixels(desktop.screenshot())
    time.sleep(0.3)
    return pixels(desktop.screenshot()) == first


def test_first_launch_fills_the_screen_leaves_an_example_and_ends_with_escape(desktop, home):
    saver = desktop.saver()
    eventually(lambda: board_area(desktop.screenshot()) == (24, 4, 912, 532), "24x14 cells showed")
    desktop.wait_for_play()
    desktop.xdotool("key", "Escape")
    assert finish(saver) == (0, "")
    assert (home / ".config/snakesaver/settings.toml").read_text() == example_file()


@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, -15), (signal.SIGINT, 130)])
def test_signals_end_it_quietly(desktop, how, status):
    saver = desktop.saver()
    desktop.wait_for_play()
    saver.send_signal(how)
    assert finish(saver) == (status, "")


def test_the_display_may_still_sleep(desktop):
    check = "from snakesaver.desktop.display import *; start_video(); open_window(None)"
    allowed = desktop.run(
        FROM_SOURCE[0], "-c", f"{check}; print(pygame.display.get_allow_screensaver())"
    )
    assert allowed == b"True\n"


def test_a_window_refits_its_board_when_resized_and_can_be_closed(desktop):
    saver = desktop.saver("--window", "480x280")
    window = desktop.window("Snakesaver")
    eventually(lambda: board_area(desktop.window_picture(window)).size == (480, 280), "it fitted")
    desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, 280, 440)
    eventually(lambda: board_area(desktop.window_picture(window)).size == (280, 440), "it refitted")
    desktop.xdotool("key", "alt+F4")
    assert finish(saver) == (0, "")


def test_keys_pause_step_and_list_themselves(desktop):
    desktop.saver("--no-show-hud")
    desktop.wait_for_play()
    desktop.xdotool("key", "space")
    for key in ("period", "question", "h"):
        eventually(lambda: is_still(desktop), "it paused")
        before = pixels(desktop.screenshot())
        desktop.xdotool("key", key)
        eventually(lambda: pixels(desktop.screenshot()) != before, f"{key} showed")  # noqa: B023
    desktop.xdotool("key", "space")
    desktop.wait_for_play()


@pytest.mark.parametrize(
    "action",
    [("key", "space"), ("key", "Shift_L"), ("click", "1"), ("click", "4"), ("mousemove", 90, 90)],
)
def test_a_screensaver_ignores_jitter_but_nothing_else(desktop, home, action):
    saver = desktop.saver("--screensaver")
    desktop.wait_for_play()
    time.sleep(MOUSE_SETTLES_AFTER)
    for shift in (2, -3, 3, -2):
        desktop.xdotool("mousemove_relative", "--", shift, shift)
    desktop.wait_for_play()
    assert saver.poll() is None
    desktop.xdotool(*action)
    assert finish(saver) == (0, "")
    assert not (home / ".config").exists()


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
    nowhere = {"XDG_CONFIG_HOME": "/dev/null/config", "XDG_DATA_HOME": "/dev/null/data"}
    saver = desktop.saver(env=nowhere)
    desktop.wait_for_play()
    desktop.xdotool("key", "Escape")
    assert finish(saver) == (0, "")


def test_it_carries_on_after_being_stopped(desktop):
    saver = desktop.saver()
    desktop.wait_for_play()
    saver.send_signal(signal.SIGSTOP)
    eventually(lambda: is_still(desktop), "it stopped")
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


class TestTwoMonitors:
    FIRST, SECOND = (0, 0, 1024, 768), (1024, 0, 800, 600)
    FITTED = (972, 756), (756, 588)

    @pytest.fixture
    def desktop(self, home, tmp_path):
        with TwoMonitors(tmp_path) as desktop:
            yield desktop

    def board_sizes(self, desktop):
        picture = desktop.screenshot()
        monitors = self.FIRST, self.SECOND
        return tuple(board_area(picture.subsurface(each)).size for each in monitors)

    @pytest.mark.parametrize("x", [500, 1400])
    def test_each_has_a_fitted_game_and_a_click_on_either_ends_both(self, desktop, x):
        desktop.xdotool("mousemove", x, 300)
        saver = desktop.saver("--screensaver")
        eventually(lambda: self.board_sizes(desktop) == self.FITTED, "both fitted")
        desktop.wait_for_play(self.SECOND)
        desktop.xdotool("click", "1")
        assert finish(saver) == (0, "")

    def test_primary_blanks_the_other(self, desktop):
        need_programs("xsetroot")
        desktop.run("xsetroot", "-solid", "white")
        desktop.saver("--screensaver", "--monitors", "primary")
        desktop.wait_for_play(self.FIRST)
        eventually(lambda: not lit_pixels(desktop.screenshot().subsurface(self.SECOND)), "blank")
        assert self.board_sizes(desktop)[1] == (0, 0)

    def test_one_can_be_unplugged_and_plugged_in_again(self, desktop):
        saver = desktop.saver("--screensaver")
        desktop.wait_for_play(self.SECOND)
        both = len(processes_in_session(saver))
        desktop.set_second("--off")
        eventually(lambda: len(processes_in_session(saver)) < both, "its process ended")
        desktop.wait_for_play(self.FIRST)
        desktop.set_second("--mode", "800x600", "--right-of", "DUMMY0")
        eventually(lambda: self.board_sizes(desktop) == self.FITTED, "both fitted again")
        desktop.wait_for_play(self.SECOND)
        # Plugging in can change the layout twice, and a key pressed between windows goes nowhere.
        eventually(
            lambda: desktop.xdotool("key", "a") or saver.poll() is not None, "a key ended it"
        )
        assert finish(saver) == (0, "")

    def test_killing_the_first_process_leaves_no_other(self, desktop):
        saver = desktop.saver()
        desktop.wait_for_play(self.SECOND)
        saver.kill()
        assert finish(saver) == (-9, "")
