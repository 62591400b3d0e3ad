import shutil
import sys

import pytest

from tests.desktop.harness import (
    QUIET,
    XDesktop,
    eventually,
    finish,
    need_programs,
    processes_in_session,
    unprivileged,
)
from tests.desktop.test_fullscreen import board_area

HOST = """
import pygame, time
pygame.display.init()
pygame.display.set_caption("Host")
pygame.display.set_mode((480, 280), pygame.RESIZABLE)
time.sleep(100)
"""
XSCREENSAVER_FILE = """\
timeout:\t0:07:00
lock:\t\tFalse
fade:\t\tFalse
unfade:\t\tFalse
mode:\t\trandom
selected:\t-1

programs:\t\t\t\t\t\t\t\t      \\
\t\t\t\tgalaxy --root\t\t\t\t    \\n\\
- GL: \t\t\t\tgears --root\t\t\t\t    \\n\\


pointerHysteresis:  10
"""


@pytest.mark.parametrize("how", ["--window-id", "-window-id", "hex variable", "decimal variable"])
def test_it_draws_in_a_hosts_window_follows_its_size_and_ends_with_it(desktop, how):
    host = desktop.start([sys.executable, "-c", HOST])
    window = desktop.window("Host")
    if how.endswith("variable"):
        name = hex(int(window)) if how.startswith("hex") else window
        saver = desktop.saver(*["-root"] * how.startswith("hex"), env={"XSCREENSAVER_WINDOW": name})
    else:
        saver = desktop.saver("--root", how, hex(int(window)))
    eventually(lambda: board_area(desktop.window_picture(window)).size == (480, 280), "it fitted")
    desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, 280, 440)
    eventually(lambda: board_area(desktop.window_picture(window)).size == (280, 440), "it refitted")
    host.kill()
    assert finish(saver) == (0, "")


def test_root_with_no_host_draws_on_the_root_window(desktop):
    desktop.saver("--root")
    assert board_area(desktop.wait_for_play()).width in (0, 912)  # 0 while it fades in.


@pytest.mark.parametrize("name", ["0x7654321", "nonsense"])
def test_a_wrong_window_is_one_line(desktop, name):
    status, errors = finish(desktop.saver("--window-id", name))
    assert (status, errors.count("\n")) == (2, 1)
    assert name in errors


def test_the_executable_plays_with_no_python_in_sight(public_home):
    with XDesktop() as desktop:
        for scene in ("solo", "arena", "evolution"):
            command = [public_home / "snakesaver", "--scene", scene]
            saver = desktop.start(command, {"PATH": "/nowhere"}, cwd="/")
            desktop.wait_for_play()
            desktop.xdotool("key", "Escape")
            assert finish(saver) == (0, "")
        assert b"cycle" in desktop.run(command[0], "bench", "--strategy", "cycle", "--jobs", "2")
        settings = desktop.start([command[0], "settings"])
        desktop.wait_for_play()
        desktop.xdotool("key", "Escape")
        assert finish(settings) == (0, "")
    assert (public_home / "snakesaver").stat().st_size <= 30e6


@pytest.mark.parametrize("existing", [XSCREENSAVER_FILE, None], ids=["own file", "no file"])
def test_xscreensaver_plays_it_after_install_and_leaves_nothing_behind(public_home, existing):
    need_programs("xscreensaver", "setpriv")
    config, installed = public_home / ".xscreensaver", public_home / ".local/share/snakesaver/app"
    if existing:
        config.write_text(existing)
    with XDesktop() as desktop:
        assert b"Chose it" in desktop.run(*unprivileged([public_home / "snakesaver", "install"]))
        (public_home / "snakesaver").unlink()
        assert all(path.stat().st_mode & 0o004 for path in installed.rglob("*"))
        daemon = desktop.start(unprivileged(["xscreensaver", "--no-splash"]), **QUIET)

        def savers():
            return [line for line in processes_in_session(daemon).values() if "--root" in line]

        def command(word):
            return desktop.run(*unprivileged(["xscreensaver-command", word]))

        eventually(lambda: command("--version"), "the daemon started")
        for _ in range(20 if existing else 1):
            command("--activate")
            eventually(lambda: board_area(desktop.screenshot()).width == 912, "it was playing")
            assert savers() == [f"{installed}/snakesaver --root "]
            command("--deactivate")
            eventually(lambda: not savers() and not board_area(desktop.screenshot()), "it went")
        desktop.run(*unprivileged([installed / "snakesaver", "uninstall"]))
    assert (config.read_text() if config.exists() else None) == existing
    assert not installed.exists()


def test_xsecurelock_plays_it(public_home):
    need_programs("xsecurelock")
    with XDesktop() as desktop:
        desktop.run(public_home / "snakesaver", "install")
        program = public_home / ".local/share/snakesaver/app/snakesaver"
        desktop.start([shutil.which("xsecurelock")], {"XSECURELOCK_SAVER": str(program)}, **QUIET)
        desktop.wait_for_play()
        eventually(lambda: board_area(desktop.screenshot()).width == 912, "it filled the screen")
