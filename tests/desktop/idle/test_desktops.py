"""What holds on every desktop, in the real ones."""

import os
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from snakesaver.desktop.idle.sources import open_source
from tests.desktop.gnome import Gnome
from tests.desktop.harness import FROM_SOURCE, PATIENCE, eventually, finish, need_programs
from tests.desktop.idle.driving import (
    DELAY,
    Idle,
    Openbox,
    children,
    descriptors,
    join_login,
    start_player,
)
from tests.desktop.wayland import KWin, Sway


def sway_that_stays_awake_for_fullscreen_windows():
    return Sway(config='for_window [app_id=".*"] inhibit_idle fullscreen')


@pytest.mark.parametrize("kind", [Gnome, KWin, Sway, Openbox])
def test_the_saver_starts_ends_at_any_input_returns_and_goes_with_the_login(kind):
    with kind() as desktop:
        idle = Idle(desktop)
        open_files = set()
        # The saver itself ignores so small a movement, so it is the idle process that ends it.
        for give_input in (desktop.press_key, lambda: desktop.move_pointer(1, 0)):
            saver = idle.wait_for_saver()
            desktop.wait_for_play()
            open_files.add(descriptors(idle.pid))
            give_input()
            idle.wait_until_gone(saver)
        assert len(open_files) == 1
        assert "pygame" not in Path(f"/proc/{idle.pid}/maps").read_text()
        idle.wait_for_saver()
        desktop.server.terminate()
        assert finish(idle.process)[0] == 0


@pytest.mark.parametrize(
    "kind", [Gnome, KWin, sway_that_stays_awake_for_fullscreen_windows, Openbox]
)
def test_a_lockers_timer_runs_on_under_the_saver_which_returns_if_it_leaves(kind, monkeypatch):
    with kind() as desktop:
        if kind is Gnome:
            desktop.log_in()  # The session keeps the inhibitors.
        join_login(desktop, monkeypatch)
        timer = desktop.enter_context(closing(open_source()))
        timer.restart(DELAY)
        eventually(lambda: timer.wait_for_idle(DELAY), "the desktop was idle")
        idle = Idle(desktop)
        saver = idle.wait_for_saver()
        desktop.wait_for_play()
        assert not timer.wait_for_input(0.1), "the saver's coming counted as activity"
        assert not timer.inhibited()
        timer.restart(0.1)
        eventually(lambda: timer.wait_for_idle(DELAY), "a timer ran out under the saver")

        assert children(idle.pid) == [saver]
        left_at = time.monotonic()
        os.kill(saver, signal.SIGTERM)
        idle.wait_until_gone(saver)
        idle.wait_for_saver()
        assert time.monotonic() - left_at >= DELAY


def test_under_sway_the_saver_does_not_go_through_xwayland():
    with Sway() as desktop:
        desktop.env["SDL_VIDEODRIVER"] = "x11"
        Idle(desktop)
        tree = "swaymsg", "-t", "get_tree"
        eventually(lambda: b'"app_id": "snakesaver"' in desktop.run(*tree), "it had a window")


@pytest.mark.parametrize("kind", [KWin, Sway, Openbox])
def test_the_saver_stays_away_while_a_player_inhibits_it(kind):
    with kind() as desktop:
        player = start_player(desktop)
        idle = Idle(desktop)
        idle.assert_stays_away()
        player.kill()
        idle.wait_for_saver()


@pytest.mark.parametrize(("kind", "locker"), [(Sway, "swaylock"), (Openbox, "i3lock")])
def test_a_lock_ends_the_saver_and_keeps_it_away(kind, locker):
    need_programs(locker)
    with kind() as desktop:
        idle = Idle(desktop)
        saver = idle.wait_for_saver()
        desktop.wait_for_play()
        lock = desktop.start([locker, "--nofork"] if locker == "i3lock" else [locker])
        idle.wait_until_gone(saver)
        idle.assert_stays_away()
        assert lock.poll() is None
        lock.kill()
        idle.wait_for_saver()


def test_xwayland_is_not_taken_for_an_x11_desktop():
    with KWin() as desktop:
        for name in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
            del desktop.env[name]
        idle = desktop.start([*FROM_SOURCE, "idle"])
        assert idle.wait(PATIENCE) == 2
