import shlex
import shutil
import sys

import pytest

from tests.desktop.harness import (
    AURORA,
    FROM_SOURCE,
    QUIET,
    ROOT,
    TwoMonitors,
    covered_area,
    eventually,
    finish,
    need_programs,
    saved_games,
)

pytestmark = pytest.mark.desktop

HOST = """
import pygame, time
pygame.display.init()
pygame.display.set_caption("Host")
pygame.display.set_mode((480, 280), pygame.RESIZABLE)
time.sleep(100)
"""
FULL_SCREEN_HOST = """
import os, sys, time
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
pygame.display.init()
monitor = int(sys.argv[1])
pygame.display.set_mode(pygame.display.get_desktop_sizes()[monitor], pygame.FULLSCREEN, 0, monitor)
print(pygame.display.get_wm_info()["window"], flush=True)
time.sleep(100)
"""


@pytest.mark.parametrize("how", ["-window-id", "hex variable", "decimal variable"])
def test_it_draws_in_a_hosts_window_follows_its_size_and_ends_with_it(desktop, home, how):
    host = desktop.start([sys.executable, "-c", HOST])
    window = desktop.window("Host")
    if how.endswith("variable"):
        name = hex(int(window)) if how.startswith("hex") else window
        saver = desktop.saver(*["-root"] * how.startswith("hex"), env={"XSCREENSAVER_WINDOW": name})
    else:
        saver = desktop.saver("--root", how, hex(int(window)))
    eventually(lambda: covered_area(desktop.window_picture(window)).size == (480, 280), "it fitted")
    desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, 280, 440)
    eventually(
        lambda: covered_area(desktop.window_picture(window)).size == (280, 440), "it followed"
    )
    host.kill()
    assert finish(saver) == (0, "")
    assert not list(home.rglob("*snakesaver*"))  # So small a window is a preview.


def test_root_with_no_host_draws_on_the_root_window(desktop):
    desktop.saver("--root")
    desktop.wait_until_covered((0, 0, 960, 540))
    desktop.wait_for_play()


@pytest.mark.parametrize("name", ["0x7654321", "nonsense", "9" * 30])
def test_a_wrong_window_is_one_line(desktop, name):
    status, errors = finish(desktop.saver("--window-id", name))
    assert (status, errors.count("\n")) == (2, 1)
    assert name in errors


def test_xsecurelock_plays_it(desktop, home):
    need_programs("xsecurelock")
    program = home / "saver"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([*FROM_SOURCE, *AURORA])} "$@"\n')
    program.chmod(0o755)
    settings = {"XSECURELOCK_SAVER": str(program), "PYTHONPATH": str(ROOT)}
    locker = desktop.start([shutil.which("xsecurelock")], settings, **QUIET)
    desktop.wait_until_covered((0, 0, 960, 540))
    desktop.wait_for_play()
    locker.terminate()
    eventually(lambda: saved_games(home), "the game was saved")


def test_each_full_screen_window_of_a_host_saves_its_monitors_game(home, tmp_path):
    with TwoMonitors(tmp_path) as desktop:
        for number, area in reversed(list(enumerate([(0, 0, 1024, 768), (1024, 0, 800, 600)]))):
            host = desktop.start([sys.executable, "-c", FULL_SCREEN_HOST, number])
            window = host.stdout.readline().strip()
            saver = desktop.saver("--root", env={"XSCREENSAVER_WINDOW": window})
            desktop.wait_for_play(area)
            saver.terminate()
            assert finish(saver) == (0, "")
            assert list(home.rglob(f"monitor-{number}.json"))
            assert len(saved_games(home)) == 2 - number
