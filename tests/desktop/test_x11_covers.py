"""A cover's place among the other windows of X11, and the one test for a locker."""

import sys
from contextlib import closing

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's desktops", allow_module_level=True)

from Xlib import X

from snakesaver.desktop.windows.x11 import server
from tests.desktop.harness import QUIET, covered_area, eventually, finish, need_programs
from tests.desktop.probe import Probe
from tests.desktop.rows import I3, Fluxbox, IceWM, OpenboxUnderACompositor

pytestmark = pytest.mark.desktop


def connect(desktop, monkeypatch):
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    return desktop.enter_context(closing(server.connect()))


def open_terminal(desktop, name):
    need_programs("xterm")
    desktop.start(["xterm", "-bw", 0, "-T", name, "-e", "sleep 1000"])
    return desktop.window(name)


def hold_keyboard(display):
    modes = X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime
    eventually(lambda: display.screen().root.grab_keyboard(False, *modes) == 0, "it was held")


@pytest.mark.parametrize("row", [I3, IceWM, Fluxbox])
def test_no_frame_is_a_locker_even_if_its_program_holds_the_keyboard(row, monkeypatch):
    monkeypatch.setattr(row, "set_second", lambda *_: None)  # A frame could not cover two.
    with row() as desktop:
        display, window = connect(desktop, monkeypatch), open_terminal(desktop, "Machine")
        desktop.run("wmctrl", "-i", "-r", window, "-b", "add,fullscreen")
        eventually(lambda: "800x600" in desktop.xdotool("getwindowgeometry", window), "it was full")
        hold_keyboard(connect(desktop, monkeypatch))
        assert server.keyboard_is_held(display)
        assert not server.lockers(display)


def test_the_saver_is_no_locker_and_stays_above_a_window_that_is_raised(desktop, monkeypatch):
    window = open_terminal(desktop, "Reminder")
    desktop.xdotool("windowmove", "--sync", window, 0, 0)
    desktop.saver()
    desktop.wait_until_covered((0, 0, 960, 540))
    display = connect(desktop, monkeypatch)
    frame = next(w for w in server.shown_windows(display) if server.is_managed(display, w))
    frame.change_attributes(override_redirect=True)  # As a window manager would, with no request.
    frame.configure(stack_mode=X.Above)
    display.sync()
    desktop.wait_until_covered((0, 0, 960, 540))
    hold_keyboard(connect(desktop, monkeypatch))
    assert not server.lockers(display)


def test_started_under_a_locker_it_stays_beneath_and_rests_until_the_locker_goes(monkeypatch):
    """A compositor keeps the locker from learning that it has been covered."""
    need_programs("i3lock")
    with OpenboxUnderACompositor() as desktop:
        display = connect(desktop, monkeypatch)
        locker = desktop.start(["i3lock", "--nofork"], **QUIET)
        eventually(lambda: server.lockers(display), "it was locked")
        saver = Probe(desktop)
        saver.wait_until_resting()
        assert not covered_area(desktop.screenshot())
        locker.kill()
        saver.wait_until_playing()
        desktop.wait_until_covered(desktop.monitors[0])


def test_the_focus_goes_back_although_it_follows_the_mouse():
    with I3() as desktop:
        desktop.xdotool("mousemove", 100, 300)
        open_terminal(desktop, "Under the pointer")
        in_use = open_terminal(desktop, "In use")
        eventually(lambda: desktop.xdotool("getwindowfocus") == in_use, "it had the focus")
        saver = desktop.saver("--screensaver")
        desktop.wait_until_covered(desktop.monitors[0])
        desktop.press_key()
        assert finish(saver) == (0, "")
        desktop.wait_until_still()
        assert desktop.xdotool("getwindowfocus") == in_use
