"""A real GNOME Shell with gnome-session and two monitors."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests.desktop.gnome import SESSION, Gnome
from tests.desktop.harness import PATIENCE, ROOT, eventually, need, need_programs
from tests.desktop.idle.driving import Idle, RunningIdle, lock_holders

pytestmark = pytest.mark.desktop

MONITORS = [(0, 0, 1280, 720), (1280, 0, 1024, 768)]
# The class of the top window on each monitor, if that window fills it.
COVERING = """Main.layoutManager.monitors.map(monitor => {
    const top = global.get_window_actors().map(actor => actor.meta_window)
        .filter(window => window.get_monitor() === monitor.index && !window.skip_taskbar).pop();
    return top && top.is_fullscreen() && !Main.overview.visible && monitor.inFullscreen
        ? top.get_wm_class() : null;
})"""
# The shell makes its lock screen only under GDM.
ADD_LOCK_SCREEN = "!!(Main.screenShield = new imports.ui.screenShield.ScreenShield())"


@pytest.fixture
def gnome():
    with Gnome() as desktop:
        yield desktop


def wait_until_both_play(gnome):
    eventually(lambda: gnome.evaluate(COVERING) == ["snakesaver"] * 2, "both were covered")
    for monitor in MONITORS:
        picture = gnome.wait_for_play(monitor)
    return picture


def inhibit(gnome):
    player = gnome.start_logged(["gnome-session-inhibit", "--inhibit", "idle", "--inhibit-only"])
    eventually(lambda: gnome.bus.call(SESSION, "IsInhibited", "u", 8), "it was inhibited")
    return player


def running_from(folder):
    """Return the first argument of each process whose program is in `folder`."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            words = (process / "cmdline").read_text(errors="replace").split("\0")
            if words[0].startswith(str(folder)):
                found.add(words[1])
    return found


def test_the_executable_comes_on_by_itself_from_install_to_uninstall(gnome, home):
    built = ROOT / "dist/snakesaver"
    need(built.is_file(), "dist/snakesaver, from packaging/build.py")
    download, app = shutil.copy(built, home), home / ".local/share/snakesaver/app"
    gnome.callback(gnome.run, download, "uninstall")

    # Installed from a console, so that it is the login that starts it.
    console = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "tty"}
    gnome.start([download, "install"], console).communicate(timeout=4 * PATIENCE)
    assert not running_from(app)
    entry = home / ".config/autostart/snakesaver-idle.desktop"
    lines = entry.read_text().splitlines()
    # The shortest setting is a minute.
    entry.write_text("\n".join(f"{x} --after 1" if x.startswith("Exec=") else x for x in lines))
    assert gnome.evaluate("Main.overview.visible")
    gnome.log_in()
    idle = RunningIdle(*eventually(lambda: lock_holders(gnome), "the login had started idle"))
    wait_until_both_play(gnome)
    assert {"--screensaver", "idle"} <= running_from(app)

    saver = idle.wait_for_saver()
    gnome.press_key()
    idle.wait_until_gone(saver)
    saver = idle.wait_for_saver()  # This time the overview was closed.
    wait_until_both_play(gnome)

    player = inhibit(gnome)
    gnome.press_key()
    idle.wait_until_gone(saver)
    idle.assert_stays_away()
    player.kill()
    idle.wait_for_saver()
    wait_until_both_play(gnome)

    gnome.run(download, "uninstall")
    assert not running_from(app)
    assert not entry.exists()
    eventually(lambda: "snakesaver" not in gnome.windows(), "its windows had closed")


def test_it_waits_for_an_inhibitor_that_was_there_first_and_then_covers_the_window_in_use(gnome):
    need_programs("xterm", "gnome-session-inhibit")
    gnome.log_in()
    gnome.set_overview(False)
    gnome.start_logged(["xterm"])
    eventually(lambda: gnome.evaluate("!!global.display.focus_window"), "xterm had the focus")
    gnome.press_key()
    player = inhibit(gnome)
    idle = Idle(gnome)
    idle.assert_stays_away()
    player.kill()
    wait_until_both_play(gnome)


def test_the_lock_screen_ends_the_saver_and_keeps_it_away(gnome):
    assert gnome.evaluate(ADD_LOCK_SCREEN)
    idle = Idle(gnome)
    saver = idle.wait_for_saver()
    wait_until_both_play(gnome)
    gnome.evaluate("Main.screenShield.activate(false)")
    idle.wait_until_gone(saver)
    idle.assert_stays_away()
    gnome.evaluate("Main.screenShield.deactivate(false)")
    idle.wait_for_saver()
