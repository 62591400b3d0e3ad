"""The saver in windows of Wayland's own, with no XWayland, under a real sway."""

import pygame
from pygame import Rect

from snakesaver.desktop.canvas import TextureCanvas
from tests.desktop.harness import eventually, finish, pixels, saved_games
from tests.desktop.probe import Probe
from tests.desktop.wayland import Sway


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
        eventually(lambda: sway.press_key() or saver.process.poll() is not None, "a key ended it")
        assert finish(saver.process)[0] == 0
    assert len(saved_games(home)) == 2
