"""What the command line makes of a launch, without a real display."""

import ctypes
import sys
from types import SimpleNamespace

import pygame
import pytest

from snakesaver.cli import main
from snakesaver.desktop import install
from snakesaver.desktop.saver import command as saver
from snakesaver.desktop.saver.loop import Ending
from snakesaver.desktop.system import darkness, lock_files
from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.canvas import canvas_for
from snakesaver.desktop.windows.display import open_window, start_video


@pytest.fixture
def first_show(monkeypatch):
    """A function that runs a command line, and returns the first monitor's show."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def run(words):
        pictures = []

        def leave(panes, *arguments):
            pictures.extend(pane.picture for pane in panes)
            return Ending.LEAVE

        monkeypatch.setattr("snakesaver.desktop.saver.loop.run", leave)
        assert main(words.split()) == 0
        return pictures[0].show

    yield run
    pygame.display.quit()


@pytest.mark.parametrize("scene", ["solo", "arena", "evolution"])
def test_board_is_the_exact_board(first_show, scene):
    assert str(first_show(f"--scene {scene} --board 11x11").playback.board) == "11x11"


@pytest.mark.parametrize(
    ("frozen", "installed", "words", "greeted"),
    [
        (True, False, "", True),
        (True, True, "", False),
        (True, False, "--screensaver", False),
        (False, False, "", False),
    ],
)
def test_only_an_executable_started_by_hand_says_that_it_is_not_installed(
    first_show, monkeypatch, frozen, installed, words, greeted
):
    toasts = []
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setattr(install, "is_installed", lambda: installed)
    monkeypatch.setattr("snakesaver.view.show.Show.toast", lambda _, text, *__: toasts.append(text))
    first_show(words)
    assert toasts == ([saver.NOT_INSTALLED] if greeted else [])


def test_a_mistake_in_the_settings_is_shown_on_screen(first_show, monkeypatch, home):
    """A screensaver's stderr goes nowhere that its user looks."""
    shown = []
    monkeypatch.setattr("snakesaver.view.show.Show.notify", lambda _, lines: shown.extend(lines))
    (home / "mine.toml").write_text("speed = fast")
    monkeypatch.chdir(home)
    first_show("--screensaver --config mine.toml")
    assert ["line 1: speed" in line for line in shown] == [True]


@pytest.mark.parametrize(("monitor", "saves"), [(None, False), (0, True)])
def test_a_hosts_preview_does_not_save_the_population(
    first_show, monkeypatch, home, monitor, saves
):
    start_video()
    monkeypatch.setattr(saver, "_adopt", lambda handle: (open_window((152, 112)), monitor))
    show = first_show("--window-id 1 --scene evolution")
    learner = show.playback.scene.learner
    while learner.generation == 1:
        learner.work()
    show.close()
    assert bool(list(home.rglob("generation-*"))) == saves


@pytest.mark.parametrize("in_host", [False, True])
def test_a_locked_screen_is_dark_except_in_the_lockers_own_window(monkeypatch, in_host):
    locked = SimpleNamespace(locked=True, display_off=False)
    monkeypatch.setattr(darkness, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(darkness, "_session_state", lambda: locked)
    monkeypatch.setattr(darkness, "DARKNESS_SECONDS", 0)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "wayland")
    assert darkness.watch_darkness(in_host)() != in_host


def test_a_window_of_few_colours_is_given_each_part_converted(first_show):
    """Windows has such windows over Remote Desktop."""
    start_video()
    screen = pygame.Surface((8, 8), 0, 16)
    native = pygame.Window("Test", screen.size)
    canvas = canvas_for(SimpleNamespace(id=native.id, get_surface=lambda: screen))
    assert canvas.surface().get_bitsize() == 32
    canvas.show([canvas.surface().fill("red", (2, 2, 2, 2))])
    assert [screen.get_at(at) for at in ((2, 2), (5, 5))] == [(255, 0, 0), (0, 0, 0)]


def test_sdl_is_told_to_make_no_space_on_macos(first_show):
    start_video()
    sdl._sdl.SDL_GetHint.restype = ctypes.c_char_p
    assert sdl._sdl.SDL_GetHint(b"SDL_VIDEO_MAC_FULLSCREEN_SPACES") == b"0"


def test_the_screen_is_free_again_once_the_saver_has_left_it(first_show):
    """The process may live on, with the settings open."""
    first_show("")
    assert not lock_files.own_path("saver").exists()


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_windows_reports_of_the_display_are_followed():
    from snakesaver.desktop.windows import win32

    power, off, on, dimmed = win32.display_power(), 0, 1, 2
    for state in (off, dimmed, on):
        report = win32.PowerBroadcastSetting(size=4, value=state)
        power.subscription.callback(None, 0, ctypes.pointer(report))
        assert power.off == (state == off)
