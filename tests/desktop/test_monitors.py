"""Several monitors, and monitors that come and go, on X11."""

import time

import pytest

from snakesaver.desktop.saver.controls import MONITOR_CHECK_SECONDS
from tests.desktop.harness import TwoMonitors, eventually, finish, lit_pixels, saved_games

FIRST, SECOND = TwoMonitors.monitors


@pytest.fixture
def desktop(home, tmp_path):
    with TwoMonitors(tmp_path) as desktop:
        yield desktop


def wait_for_both(desktop):
    for monitor in FIRST, SECOND:
        desktop.wait_until_covered(monitor)
        desktop.wait_for_play(monitor)


def wait_for_windows(desktop, count):
    def windows():
        return desktop.run("xwininfo", "-root", "-tree").count(b'"Snakesaver"')

    eventually(lambda: windows() == count, f"the saver had {count} windows")


def test_each_has_its_own_game_and_keys_act_on_both(desktop, home):
    saver = desktop.saver("--grid-size", 14)  # Neither game ends meanwhile.
    wait_for_both(desktop)
    desktop.xdotool("mousemove", 1400, 300, "click", 1, "key", "space")
    desktop.wait_until_still()
    desktop.xdotool("key", "space")
    wait_for_both(desktop)
    saver.terminate()
    assert finish(saver) == (0, "")
    assert len({game["seed"] for game in saved_games(home)}) == 2


def test_primary_blanks_the_other_where_a_click_still_ends_it(desktop):
    desktop.run("xsetroot", "-solid", "white")
    desktop.xdotool("mousemove", 1400, 300)
    saver = desktop.saver("--screensaver", "--monitors", "primary")
    desktop.wait_for_play(FIRST)
    eventually(lambda: not lit_pixels(desktop.screenshot().subsurface(SECOND)), "it was blank")
    desktop.click()
    assert finish(saver) == (0, "")


def test_a_span_is_one_game_on_both(desktop, home):
    saver = desktop.saver("--monitors", "span", "--scene", "solo", "--speed", 100)
    wait_for_both(desktop)
    saver.terminate()
    assert finish(saver) == (0, "")
    assert len(saved_games(home)) == 1


def test_a_smaller_mirror_is_part_of_one_screen_and_a_panel_is_covered(desktop):
    desktop.set_second("--mode", "800x600", "--same-as", "DUMMY0")
    desktop.add_panel()
    desktop.saver()
    desktop.wait_until_covered(FIRST)
    wait_for_windows(desktop, 1)


def test_one_can_be_unplugged_and_plugged_in_again(desktop):
    saver = desktop.saver()
    desktop.wait_for_play(SECOND)
    desktop.set_second("--off")
    wait_for_windows(desktop, 1)
    desktop.wait_for_play(FIRST)
    desktop.set_second("--mode", "800x600", "--right-of", "DUMMY0")
    wait_for_both(desktop)
    assert saver.poll() is None


def test_with_no_monitor_it_rests_and_then_carries_on_with_its_game(desktop, home):
    desktop.set_second("--off")
    saver = desktop.saver("--speed", 5)
    desktop.wait_for_play(FIRST)
    desktop.run("xrandr", "--output", "DUMMY0", "--off")
    wait_for_windows(desktop, 0)
    [before] = eventually(lambda: saved_games(home), "the game was saved")
    time.sleep(2 * MONITOR_CHECK_SECONDS)
    wait_for_windows(desktop, 0)
    desktop.run("xrandr", "--output", "DUMMY0", "--mode", "800x600")
    desktop.wait_until_covered((0, 0, 800, 600))
    desktop.wait_for_play()
    saver.terminate()
    assert finish(saver) == (0, "")
    [after] = saved_games(home)
    assert (after["seed"], after["board"]) == (before["seed"], before["board"])
    assert after["steps"] >= before["steps"]
