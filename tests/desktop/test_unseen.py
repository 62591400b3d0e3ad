"""The saver rests while nobody can see it, and carries on when it is seen again."""

import shutil
import sys
from types import SimpleNamespace

import pytest

from tests.desktop.harness import need_programs
from tests.desktop.probe import Probe

if sys.platform != "linux":
    pytest.skip("needs Linux's desktops", allow_module_level=True)

from snakesaver.desktop.system.linux_session import GET_DPMS, KWIN_DPMS, KWIN_DPMS_MANAGER
from snakesaver.desktop.windows.libwayland import WaylandClient
from tests.desktop.gnome import ADD_LOCK_SCREEN, Gnome
from tests.desktop.wayland import Sway

WHOLE_SCREEN = 0, 0, 960, 540
SET_DPMS, DPMS_OFF = 0, 3

pytestmark = pytest.mark.desktop


def test_it_rests_while_the_x_server_blanks_the_screen(desktop):
    saver = Probe(desktop, "--screensaver", "--scene", "evolution")
    saver.wait_until_playing()
    desktop.run("xset", "s", "activate")
    saver.wait_until_resting()
    desktop.run("xset", "s", "reset")
    saver.wait_until_playing()
    desktop.wait_until_covered(WHOLE_SCREEN)


def test_it_rests_while_minimised_and_can_be_ended_meanwhile(desktop):
    saver = Probe(desktop, "--window", "400x300")
    saver.wait_until_playing()
    desktop.xdotool("windowminimize", desktop.window("Snakesaver"))
    saver.wait_until_resting()
    saver.end()


@pytest.mark.parametrize(("enabled", "level", "dark"), [(1, 0, False), (1, 3, True), (0, 3, False)])
def test_a_monitor_that_the_x_server_has_switched_off_is_dark(enabled, level, dark):
    """No virtual X server has the DPMS extension, so this one stands in for it."""
    from snakesaver.desktop.windows.x11.connection import Connection

    report = SimpleNamespace(state=enabled, power_level=level)
    display = SimpleNamespace(has_extension="DPMS".__eq__, dpms_info=lambda: report)
    assert Connection._ask_if_dark(SimpleNamespace(display=display)) is dark


def test_it_rests_while_gnomes_display_is_off_or_locked():
    with Gnome(["640x480"]) as gnome:
        assert gnome.evaluate(ADD_LOCK_SCREEN)
        gnome.set_overview(False)
        saver = Probe(gnome, "--window", "400x300")
        saver.wait_until_playing()
        gnome.set_display_power(on=False)
        saver.wait_until_resting()
        gnome.set_display_power(on=True)
        saver.wait_until_playing()
        gnome.evaluate("Main.screenShield.activate(false)")
        saver.wait_until_resting()
        gnome.evaluate("Main.screenShield.deactivate(false)")
        saver.wait_until_playing()


def test_it_rests_while_plasmas_display_is_off(monkeypatch):
    """KWin can switch off an output that is a window of another Wayland compositor."""
    need_programs("kwin_wayland", "Xwayland")
    with Sway(["640x480"]) as host:
        # The original asks for a capability that a container cannot grant.
        program = shutil.copy(shutil.which("kwin_wayland"), host.folder)
        nesting = "--wayland-display", host.env["WAYLAND_DISPLAY"], "--socket", "wayland-kwin"
        report = host.folder / "display"
        session = "--no-lockscreen", "--xwayland", f'sh -c "echo $DISPLAY >{report}"'
        host.start_logged([program, *nesting, *session], {"KWIN_COMPOSE": "Q"})
        display = host.wait_for_startup(lambda: report.exists() and report.read_text().strip())
        inside = {"WAYLAND_DISPLAY": "wayland-kwin", "DISPLAY": display}
        saver = Probe(host, "--window", "200x120", env=inside)
        saver.wait_until_playing()
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(host.folder))
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-kwin")
        client = WaylandClient()
        host.callback(client.close)
        output = client.bind(client.core_interface("wl_output"))
        dpms = client.create(client.bind(KWIN_DPMS_MANAGER), GET_DPMS, KWIN_DPMS, None, output)
        for mode, wait in ((DPMS_OFF, saver.wait_until_resting), (0, saver.wait_until_playing)):
            client.send(dpms, SET_DPMS, mode)
            client.flush()
            wait()


def test_a_wayland_window_rests_whenever_its_compositor_asks_for_no_frames():
    with Sway(["640x480"]) as sway:
        saver = Probe(sway, "--window")
        saver.wait_until_playing()
        sway.run("swaymsg", "workspace", 2)
        saver.wait_until_resting()
        sway.run("swaymsg", "workspace", 1)
        saver.wait_until_playing()
