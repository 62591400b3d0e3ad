"""The saver in windows of Wayland's own, with no XWayland, under real compositors."""

import sys
import time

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
from tests.desktop.wayland import Sway

pytestmark = pytest.mark.desktop
KEY_O, KEY_FULL_STOP = 24, 52

# It draws squares, a few at a time, and saves the picture.
DRAWS_SQUARES = """
import os, random, sys, time, pygame
from snakesaver.desktop.windows import display
display.start_video()
pygame.mouse.set_visible(False)
window, chance = display.open_window(None), random.Random(1)
surface, (width, height) = window.surface, window.surface.size
window.show([surface.fill("navy")])
for number in range(9):
    places = [(chance.randrange(width), chance.randrange(height)) for _ in range(99)]
    squares = [(*place, 9, 9) for place in places[: 99 if number == 4 else 2]]
    window.show([surface.fill(chance.randrange(1 << 24), square) for square in squares])
pygame.image.save(surface, f"{sys.argv[1]}/draft.png")
os.replace(f"{sys.argv[1]}/draft.png", f"{sys.argv[1]}/picture.png")
while True:
    pygame.event.get()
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


@pytest.mark.parametrize("how", ["scale 1", "scale 2", "scale 1.25", "transform 90"])
def test_the_screen_shows_exactly_what_was_drawn_part_by_part(tmp_path, how):
    with Sway(["640x480"], f"output HEADLESS-1 {how}") as sway:
        sway.start([sys.executable, "-c", DRAWS_SQUARES, tmp_path])
        drawn = eventually(lambda: next(tmp_path.glob("picture.png"), None), "it had drawn")
        picture = pygame.image.load(drawn)
        assert sorted(picture.size) == [480, 640]
        eventually(lambda: pixels(sway.screenshot()) == pixels(picture), "the screen showed it")


def test_it_is_a_layer_whatever_driver_the_user_has_named_and_a_window_can_follow_it():
    with Sway(["640x480"]) as sway:
        saver = sway.saver(env={"SDL_VIDEODRIVER": "x11"})
        sway.wait_until_covered((0, 0, 640, 480))
        assert b"snakesaver" not in sway.run("swaymsg", "-t", "get_tree")
        sway.press_key(KEY_O)
        eventually(lambda: b"Settings" in sway.run("swaymsg", "-t", "get_tree"), "they had opened")
        sway.wait_for_play()
        assert saver.poll() is None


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
            sway.press_key(KEY_FULL_STOP)
            time.sleep(0.5)  # For the one step that this key makes.
            frames, looks = saver.counts.frames, saver.counts.looks
            eventually(lambda: saver.counts.looks > looks + 5, "it had woken")
            return saver.counts.frames == frames

        eventually(sends_nothing, "it was still")


def test_monitors_can_go_to_the_last_and_come_back_without_costing_the_game(home):
    with Sway(["640x480", "400x300"]) as sway:
        saver = Probe(sway, "--speed", "5")
        saver.wait_until_playing()
        sway.run("swaymsg", "output HEADLESS-2 disable; output HEADLESS-1 disable")
        eventually(lambda: len(saved_games(home)) == 2, "the games were saved")
        before = [game["seed"] for game in saved_games(home)]
        sway.run("swaymsg", "output HEADLESS-1 enable; output HEADLESS-2 enable")
        for monitor in (0, 0, 640, 480), (640, 0, 400, 300):
            sway.wait_until_covered(monitor)
            sway.wait_for_play(monitor)
        saver.end()
    assert [game["seed"] for game in saved_games(home)] == before


def test_it_leaves_quietly_with_its_compositor():
    with Sway(["640x480"]) as sway:
        saver = Probe(sway)
        saver.wait_until_playing()
        sway.server.kill()
        status, errors = finish(saver.process)
    assert status == 0
    assert "Traceback" not in errors


def test_on_gnome_it_gets_out_of_the_overview_and_only_a_real_movement_ends_it():
    """A slow compositor tells XWayland late where the pointer is, and the pointer then jumps."""
    with Gnome(["800x600", "640x480"]) as gnome:
        gnome.evaluate("Main.messageTray.bannerBlocked = true")
        for driver in ("wayland", "x11"):
            gnome.set_overview(True)
            saver = Probe(gnome, "--screensaver", "--fps", "20", env={"SDL_VIDEODRIVER": driver})
            for monitor in (0, 0, 800, 600), (800, 0, 640, 480):
                gnome.wait_until_covered(monitor)
            if driver == "x11":
                gnome.run("xdotool", "sleep", MOUSE_SETTLES_AFTER, "mousemove", 700, 500)
            for _ in range(3):
                saver.wait_until_playing()
            assert_ended_by(lambda: gnome.move_pointer(9, 9), saver.process)
