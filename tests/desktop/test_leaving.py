"""The saver always leaves, and the input that ends it goes nowhere else."""

import signal
import sys
import time

import pytest

from snakesaver.desktop.saver.controls import FOCUS_SETTLES_AFTER, MOUSE_SETTLES_AFTER
from tests.desktop.harness import (
    covered_area,
    eventually,
    finish,
    need_programs,
    pixels,
    saved_games,
)

# Once a file appears, it hangs in C without letting go of the interpreter, as SDL can.
GETS_STUCK = """
import ctypes, pathlib, sys
from snakesaver.cli import main
from snakesaver.view.show import Show
advance = Show.advance
def stick(self, seconds):
    advance(self, seconds)
    if pathlib.Path(sys.argv[1]).exists():
        print("stuck", flush=True)
        lock = ctypes.create_string_buffer(64)
        for _ in range(2):
            ctypes.PyDLL(None).pthread_mutex_lock(lock)
Show.advance = stick
main(["--screensaver"])
"""


def playing(desktop, *flags):
    saver = desktop.saver(*flags)
    desktop.wait_for_play()
    time.sleep(MOUSE_SETTLES_AFTER)
    return saver


@pytest.mark.parametrize(
    "action",
    [("key", "space"), ("key", "Shift_L"), ("click", "1"), ("click", "4"), ("mousemove", 90, 90)],
)
def test_a_screensaver_ignores_jitter_but_nothing_else(desktop, home, action):
    saver = playing(desktop, "--screensaver")
    for shift in (2, -3, 3, -2):
        desktop.xdotool("mousemove_relative", "--", shift, shift)
    desktop.wait_for_play()
    assert saver.poll() is None
    desktop.xdotool(*action)
    assert finish(saver) == (0, "")
    assert not (home / ".config").exists()


@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_ends_it_quietly_after_saving(desktop, home, how, status):
    saver = desktop.saver()
    desktop.wait_for_play()
    saver.send_signal(how)
    assert finish(saver) == (status, "")
    assert len(saved_games(home)) == 1


@pytest.mark.parametrize("cause", ["SIGTERM", "a key"])
def test_it_ends_even_when_it_is_stuck(desktop, tmp_path, cause):
    saver = desktop.start([sys.executable, "-c", GETS_STUCK, tmp_path / "now"])
    desktop.wait_for_play()
    (tmp_path / "now").touch()
    assert saver.stdout.readline() == "stuck\n"
    if cause == "SIGTERM":
        saver.terminate()
    else:
        desktop.xdotool("key", "a")
    assert finish(saver) == (-signal.SIGALRM, "")


@pytest.mark.parametrize("flags", [["--screensaver"], []])
def test_a_window_that_takes_the_keyboard_ends_it(desktop, flags):
    need_programs("xterm")
    saver = playing(desktop, *flags)
    desktop.start(["xterm"])
    assert finish(saver) == (0, "")


@pytest.mark.parametrize("with_sigterm", [False, True], ids=["alone", "as idle ends it"])
def test_a_held_key_uncovers_the_screen_and_reaches_nothing_else(desktop, tmp_path, with_sigterm):
    need_programs("xterm")
    typed = tmp_path / "typed"
    desktop.start(["xterm", "-T", "Terminal", "-e", f"cat > '{typed}'"])
    desktop.window("Terminal")
    desktop.run("xset", "r", "rate", 100, 50)
    saver = playing(desktop, "--screensaver")
    desktop.xdotool("keydown", "Return")
    if with_sigterm:
        saver.terminate()
    eventually(lambda: not covered_area(desktop.screenshot()), "the desktop showed")
    desktop.xdotool("sleep", 0.7, "keyup", "Return")
    assert finish(saver) == (0, "")
    desktop.run("xset", "r", "off")
    eventually(lambda: desktop.xdotool("type", "x\n") or typed.read_text(), "typing arrived")
    assert typed.read_text().startswith("x\n")


@pytest.mark.parametrize("flags", [["--screensaver"], []])
def test_a_second_screensaver_exits_and_a_later_one_plays(desktop, flags):
    first = playing(desktop, *flags)
    assert finish(desktop.saver("--screensaver")) == (0, "")
    assert first.poll() is None
    first.kill()
    eventually(lambda: not covered_area(desktop.screenshot()), "the first had gone")
    playing(desktop, "--screensaver")


@pytest.mark.parametrize(
    ("flags", "action"),
    [
        (["--screensaver"], ("key", "Shift_L")),
        (["--screensaver"], ("mousemove", 90, 90)),
        ([], ("key", "Escape")),
    ],
)
def test_input_ends_it_while_a_menu_holds_the_keyboard_and_mouse(desktop, flags, action):
    empty = pixels(desktop.screenshot())
    desktop.xdotool("mousemove", 700, 300, "click", 3)
    eventually(lambda: pixels(desktop.screenshot()) != empty, "the menu opened")
    saver = playing(desktop, *flags)
    time.sleep(FOCUS_SETTLES_AFTER)
    assert saver.poll() is None  # It never had the focus, so it has lost none.
    desktop.xdotool(*action)
    assert finish(saver) == (0, "")
