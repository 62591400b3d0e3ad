"""The idle process's own life, on a bare X11 desktop."""

import os
import signal
from contextlib import closing

import pytest
from Xlib.display import Display

from snakesaver.cli import main
from snakesaver.desktop.idle import control
from snakesaver.desktop.idle.sources import has_source, open_source
from snakesaver.failures import log_path
from tests.desktop.harness import FROM_SOURCE, eventually, finish, need_programs
from tests.desktop.idle.driving import Idle, Openbox, children, join_login

pytestmark = pytest.mark.desktop


@pytest.fixture
def openbox(monkeypatch):
    """The test's own process is in this login too."""
    with Openbox() as desktop:
        join_login(desktop, monkeypatch)
        yield desktop


def test_without_a_desktop_it_says_so_in_one_line(capsys, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
    assert not has_source()
    assert main(["idle"]) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert "nothing here tells when the desktop is idle" in errors


def test_a_login_has_one_which_can_be_found_and_stopped_with_its_saver(openbox):
    assert has_source()
    assert not control.running()
    idle = Idle(openbox)
    assert (control.running(), control.delay_override()) == (True, 1)
    second = openbox.saver("idle", env={"DISPLAY": openbox.env["DISPLAY"] + ".0"})
    assert finish(second) == (0, "snakesaver: idle is already running in this login\n")
    idle.wait_for_saver()
    openbox.wait_for_play()
    assert control.stop()
    assert finish(idle.process) == (0, "")
    assert not control.running()
    assert not control.stop()


def test_each_login_has_its_own_and_a_killed_one_leaves_room_for_the_next(openbox):
    first = Idle(openbox, after=1000)
    with Openbox() as other:
        other.env["XDG_RUNTIME_DIR"] = openbox.env["XDG_RUNTIME_DIR"]
        Idle(other, after=1000)
        first.process.kill()
        first.process.wait()
        assert not control.running()
        control.start(FROM_SOURCE)
        openbox.callback(control.stop)
        assert (control.running(), control.delay_override()) == (True, None)


def test_it_comes_back_after_a_crash_which_is_logged_and_ends_a_saver_that_freezes(openbox):
    idle = Idle(openbox)
    os.kill(idle.wait_for_saver(), signal.SIGKILL)
    complaint = "snakesaver: the saver ended with status -9; waiting 2 s longer than usual\n"
    assert idle.process.stderr.readline() == complaint

    saver = idle.wait_for_saver()
    assert "the saver ended with status -9" in log_path().read_text()
    openbox.wait_for_play()
    os.kill(saver, signal.SIGSTOP)
    openbox.press_key()
    idle.wait_until_gone(saver)


def test_only_a_fullscreen_window_that_shows_with_the_servers_saver_off_is_a_slide_show(openbox):
    need_programs("xterm", "xset")
    source = openbox.enter_context(closing(open_source()))
    openbox.start(["xterm", "-T", "Slides"])
    window = openbox.window("Slides")
    openbox.run("xset", "s", "off")
    assert not source.inhibited()
    openbox.run("wmctrl", "-i", "-r", window, "-b", "add,fullscreen")
    eventually(source.inhibited, "the show had begun")
    openbox.run("xset", "s", 600)
    assert not source.inhibited()
    openbox.run("xset", "s", "off")
    assert source.inhibited()
    openbox.xdotool("windowminimize", window)
    eventually(lambda: not source.inhibited(), "it was out of sight")


def test_the_screen_blanks_over_the_saver_as_if_it_were_not_there(openbox):
    display = Display()
    openbox.callback(display.close)
    root = display.screen().root
    idle = Idle(openbox)
    before = root.screensaver_query_info().idle
    saver = idle.wait_for_saver()
    openbox.wait_for_play()
    display.set_screen_saver(1, 0, 1, 1)
    eventually(lambda: root.screensaver_query_info().state == 1, "the server had blanked")
    assert root.screensaver_query_info().idle > before
    assert children(idle.pid) == [saver]  # Any reset of the idle time would have ended it.
