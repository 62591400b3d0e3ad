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
main(sys.argv[2:])
"""
IN_THE_MENU = 710, 310, 40, 10


def playing(desktop, *flags):
    saver = desktop.saver(*flags)
    desktop.wait_for_play()
    time.sleep(MOUSE_SETTLES_AFTER)
    return saver


@pytest.mark.parametrize("action", [("key", "Shift_L"), ("click", "4")])
def test_a_screensaver_ignores_jitter_and_media_keys_but_nothing_else(desktop, home, action):
    saver = playing(desktop, "--screensaver")
    for shift in (2, -3, 3, -2):
        desktop.xdotool("mousemove_relative", "--", shift, shift)
    desktop.xdotool("key", "XF86AudioMute", "XF86AudioPlay", "XF86MonBrightnessUp")
    desktop.wait_for_play()
    assert saver.poll() is None
    desktop.xdotool(*action)
    assert finish(saver) == (0, "")
    assert not (home / ".config").exists()


@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGQUIT", 0), ("SIGHUP", 0)])
def test_a_signal_ends_it_quietly_after_saving(desktop, home, how, status):
    saver = desktop.saver()
    desktop.wait_for_play()
    saver.send_signal(getattr(signal, how))
    assert finish(saver) == (status, "")
    assert len(saved_games(home)) == 1


def stuck(desktop, tmp_path, *flags):
    saver = desktop.start([sys.executable, "-c", GETS_STUCK, tmp_path / "now", *flags])
    desktop.wait_for_play()
    (tmp_path / "now").touch()
    assert saver.stdout.readline() == "stuck\n"
    return saver


def test_a_signal_ends_even_a_window_that_is_stuck(desktop, tmp_path):
    saver = stuck(desktop, tmp_path, "--window", "400x300")
    saver.terminate()
    assert finish(saver) == (-signal.SIGALRM, "")


def test_a_fullscreen_saver_that_is_stuck_is_removed_unasked(desktop, tmp_path):
    assert finish(stuck(desktop, tmp_path)) == (-signal.SIGKILL, "")


def test_a_window_that_takes_the_keyboard_ends_it(desktop):
    need_programs("xterm")
    saver = playing(desktop)
    desktop.start(["xterm"])
    assert finish(saver) == (0, "")


def test_a_held_key_reaches_nothing_else_though_a_signal_comes_too(desktop, tmp_path):
    need_programs("xterm")
    typed = tmp_path / "typed"
    desktop.start(["xterm", "-T", "Terminal", "-e", f"cat > '{typed}'"])
    desktop.window("Terminal")
    desktop.run("xset", "r", "rate", 100, 50)
    saver = playing(desktop, "--screensaver")
    desktop.xdotool("keydown", "Return")
    saver.terminate()
    eventually(lambda: not covered_area(desktop.screenshot()), "the desktop showed")
    desktop.xdotool("sleep", 0.7, "keyup", "Return")
    assert finish(saver) == (0, "")
    desktop.run("xset", "r", "off")
    eventually(lambda: desktop.xdotool("type", "x\n") or typed.read_text(), "typing arrived")
    assert typed.read_text().startswith("x\n")


def test_a_second_screensaver_exits_and_a_later_one_plays(desktop):
    first = playing(desktop)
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
        ([], ("key", "x")),
    ],
)
def test_input_ends_it_while_a_menu_holds_the_keyboard_and_mouse(desktop, flags, action):
    empty = pixels(desktop.screenshot())
    desktop.xdotool("mousemove", 700, 300, "click", 3)
    eventually(lambda: pixels(desktop.screenshot()) != empty, "the menu opened")
    menu = pixels(desktop.screenshot().subsurface(IN_THE_MENU))
    saver = playing(desktop, *flags)
    assert pixels(desktop.screenshot().subsurface(IN_THE_MENU)) == menu  # Typing would go there.
    time.sleep(FOCUS_SETTLES_AFTER)
    assert saver.poll() is None  # It never had the focus, so it has lost none.
    desktop.xdotool(*action)
    assert finish(saver) == (0, "")
