"""The saver in windows of Wayland's own, with no XWayland, under real compositors."""

import sys
import time
from itertools import cycle

import pygame
import pytest
from pygame import Rect

from snakesaver.desktop.saver.controls import MOUSE_SETTLES_AFTER
from snakesaver.desktop.windows.canvas import TextureCanvas
from tests.desktop.harness import eventually, finish, pixels, saved_games
from tests.desktop.probe import Probe

if sys.platform != "linux":
    pytest.skip("needs Linux's desktops", allow_module_level=True)

from tests.desktop.gnome import Gnome
from tests.desktop.wayland import KWin, Sway

# At each size of its window it draws squares, a few at a time, and saves the picture.
DRAWS_SQUARES = """
import os, random, sys, time, pygame
from snakesaver.desktop.windows import display
display.start_video()
window, chance, size = display.open_window(None), random.Random(1), None
while True:
    window.update_state(pygame.event.get())
    if (surface := window.surface).size != size:
        size = surface.size
        window.show([surface.fill("navy")])
        for number in range(9):
            places = [(chance.randrange(size[0]), chance.randrange(size[1])) for _ in range(99)]
            squares = [(*place, 9, 9) for place in places[: 99 if number == 4 else 2]]
            window.show([surface.fill(chance.randrange(1 << 24), square) for square in squares])
        pygame.image.save(surface, f"{sys.argv[1]}/draft.png")
        os.replace(f"{sys.argv[1]}/draft.png", f"{sys.argv[1]}/picture.png")
    time.sleep(0.05)
"""


def assert_ended_by(action, saver):
    """The action is repeated, because a new window may not have been given the input yet."""
    assert saver.poll() is None
    eventually(lambda: action() or saver.poll() is not None, "input had ended it")
    assert finish(saver)[0] == 0


def test_a_texture_keeps_its_picture_and_takes_each_part_in_its_place(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    window = pygame.Window("Test", (40, 30))
    canvas = TextureCanvas(window)
    surface = canvas.surface()
    canvas.show([surface.fill("navy")])
    canvas.show([surface.fill("red", (5, 6, 7, 8)), Rect(50, 50, 5, 5)])
    surface.fill("gold", overhanging := Rect(30, 20, 20, 20))
    canvas.show([overhanging])
    shown = pixels(canvas._renderer.to_surface())
    del canvas
    pygame.display.quit()
    assert shown == pixels(surface)


def test_it_covers_every_monitor_at_its_full_resolution_until_a_key_ends_it(home):
    with Sway(["640x480", "800x600"], "output HEADLESS-2 scale 2") as sway:
        saver = Probe(sway, "--screensaver")
        for name, size in (("HEADLESS-1", (640, 480)), ("HEADLESS-2", (800, 600))):
            sway.screenshot_command = "grim", "-t", "ppm", "-o", name, "-"
            sway.wait_until_covered(((0, 0), size))
            sway.wait_for_play()
        assert_ended_by(sway.press_key, saver.process)
    assert len(saved_games(home)) == 2


@pytest.mark.parametrize("scale", [1, 2])
def test_the_screen_shows_exactly_what_was_drawn_part_by_part(tmp_path, scale):
    with Sway(["640x480"], f"output HEADLESS-1 scale {scale}") as sway:
        sway.start([sys.executable, "-c", DRAWS_SQUARES, tmp_path])
        drawn = eventually(lambda: next(tmp_path.glob("picture.png"), None), "it had drawn")

        def matches():
            return pixels(sway.screenshot()) == pixels(pygame.image.load(drawn))

        eventually(matches, "the screen showed it")
        sway.run("swaymsg", "output", "HEADLESS-1", "resolution", "400x300")
        eventually(lambda: sway.screenshot().width == 400 and matches(), "it followed the screen")


def test_it_sends_only_what_changed_and_nothing_while_paused():
    with Sway(["640x480"]) as sway:
        saver = Probe(sway, "--seed", "1")
        sway.wait_until_covered((0, 0, 640, 480))

        def sends_little():
            frames, sent = saver.counts.frames, saver.counts.pixels
            saver.wait_until_playing()
            return saver.counts.pixels - sent < (saver.counts.frames - frames) * 640 * 480 / 10

        eventually(sends_little, "it had faded in")

        def sends_nothing():
            sway.run("wtype", "-s", 300, "-k", "period")
            time.sleep(0.5)  # For the one step that this key makes.
            frames, looks = saver.counts.frames, saver.counts.looks
            eventually(lambda: saver.counts.looks > looks + 5, "it had woken")
            return saver.counts.frames == frames

        eventually(sends_nothing, "it was still")


def test_a_game_is_resumed_although_the_window_starts_as_a_tile(home):
    def play():
        saver = Probe(sway, "--screensaver")
        sway.wait_until_covered((0, 0, 640, 480))
        saver.wait_until_playing()
        saver.end()
        return saved_games(home)[0]

    with Sway(["640x480"]) as sway:
        first = play()
        Probe(sway, "--window", "--theme", "ember").wait_until_playing()
        second = play()
    assert second["seed"] == first["seed"]
    assert second["steps"] > first["steps"]


def test_a_monitor_can_be_plugged_in():
    with Sway(["640x480"]) as sway:
        Probe(sway, "--screensaver").wait_until_playing()
        sway.run("swaymsg", "create_output")
        sway.run("swaymsg", "output", "HEADLESS-2", "resolution", "400x300", "position", 640, 0)
        for monitor in (0, 0, 640, 480), (640, 0, 400, 300):
            sway.wait_until_covered(monitor)
            sway.wait_for_play(monitor)


def test_it_leaves_quietly_with_its_compositor():
    with Sway(["640x480"]) as sway:
        saver = Probe(sway)
        saver.wait_until_playing()
        sway.server.kill()
        status, errors = finish(saver.process)
    assert status == 0
    assert "Traceback" not in errors


def test_it_plays_under_kwin_until_the_mouse_moves():
    with KWin() as kwin:
        saver = kwin.saver("--screensaver", env={"SDL_VIDEODRIVER": "wayland"})
        kwin.wait_until_covered((0, 0, 960, 540))
        kwin.wait_for_play()
        places = cycle([100, 300])
        assert_ended_by(lambda: kwin.host.xdotool("mousemove", next(places), 200), saver)


def test_under_xwayland_only_a_real_movement_ends_it():
    """A slow compositor tells XWayland late where the pointer is, and the pointer then jumps."""
    with Gnome(["800x600"]) as gnome:
        saver = Probe(gnome, "--screensaver")
        saver.wait_until_playing()
        gnome.run("xdotool", "sleep", MOUSE_SETTLES_AFTER, "mousemove", 700, 500)
        for _ in range(3):
            saver.wait_until_playing()
        assert_ended_by(lambda: gnome.move_pointer(9, 9), saver.process)


def test_it_gets_out_of_gnomes_overview_and_covers_every_monitor():
    with Gnome(["800x600", "640x480"]) as gnome:
        gnome.evaluate("Main.messageTray.bannerBlocked = true")
        for driver in ("x11", "wayland"):
            gnome.set_overview(True)
            saver = gnome.saver("--screensaver", "--seed", 1, env={"SDL_VIDEODRIVER": driver})
            for monitor in (0, 0, 800, 600), (800, 0, 640, 480):
                gnome.wait_until_covered(monitor)
                gnome.wait_for_play(monitor)
            assert_ended_by(gnome.press_key, saver)
