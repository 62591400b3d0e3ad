"""What the timer does on each kind of desktop. The conformance test has what the saver does."""

from contextlib import closing
from pathlib import Path

import pytest

from snakesaver.desktop.idle.sources import open_source
from tests.desktop.gnome import Gnome
from tests.desktop.harness import FROM_SOURCE, PATIENCE, eventually, finish, need_programs
from tests.desktop.idle.driving import Idle, Openbox, join_login, start_player
from tests.desktop.wayland import KWin, Sway

pytestmark = pytest.mark.desktop


@pytest.mark.parametrize("kind", [Gnome, Sway, Openbox])
def test_the_timer_loads_no_pygame_and_goes_with_the_login(kind):
    with kind() as desktop:
        idle = Idle(desktop)
        idle.wait_for_saver()
        desktop.wait_for_play()
        assert "pygame" not in Path(f"/proc/{idle.pid}/maps").read_text()
        desktop.server.terminate()
        assert finish(idle.process)[0] == 0


@pytest.mark.parametrize("kind", [KWin, Sway, Openbox])
def test_the_saver_stays_away_while_a_player_inhibits_it(kind):
    with kind() as desktop:
        player = start_player(desktop)
        idle = Idle(desktop)
        idle.assert_stays_away()
        player.kill()
        idle.wait_for_saver()


@pytest.mark.parametrize("kind", [KWin, Sway])
def test_a_wayland_inhibitor_is_noticed_though_it_begins_when_the_desktop_is_idle(
    kind, monkeypatch
):
    with kind() as desktop:
        join_login(desktop, monkeypatch)
        source = desktop.enter_context(closing(open_source()))
        source.restart(0.1)
        assert source.wait_for_idle(PATIENCE)
        eventually(lambda: not source.inhibited(), "nothing inhibited it")
        start_player(desktop)
        assert source.inhibited()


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
