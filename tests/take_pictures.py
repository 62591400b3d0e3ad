"""Retake the manual's screenshots: python -m tests.take_pictures [PART...]

The parts are styles, film, scenes, sign and settings.
"""

import os
import shlex
import sys
import tempfile
import time

import pygame

from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.grid.board import Board
from tests.desktop.harness import QUIET, ROOT, XDesktop
from tests.view.frames import STYLES, last_frame, make_show, play_until

PICTURES = ROOT / "docs/pictures"
PLAIN = "--seed 3 --theme aurora --level open"
# Name, flags, and seconds to wait.
SCENES = [("arena", "--rules royale --seed 2", 36), ("evolution", "", 15)]
GENERATIONS = 20
LEVELS = ("open", "pillars", "islands", "ring", "rooms")  # One for each style.
TILE, GAP = (576, 336), 6


def still(desktop, path, words, seconds, window=None):
    saver = desktop.saver(*shlex.split(words), **QUIET)
    time.sleep(seconds)
    desktop.run("import", "-window", desktop.window(window) if window else "root", "-strip", path)
    saver.terminate()
    saver.wait()


def film():
    """It shows play, and then an explanation that begins after 16 seconds."""
    game = "--strategy planner --board 16x10 --level open --speed 14 --skip-to 20 --seed 29"
    with XDesktop("840x540") as desktop:
        desktop.saver("--theme", "aurora", *game.split(), **QUIET)
        time.sleep(12)
        grab = "-f", "x11grab", "-framerate", "25", "-t", "15", "-i", desktop.env["DISPLAY"]
        colours = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
        desktop.run("ffmpeg", "-y", *grab, "-vf", colours, PICTURES / "snakesaver.gif")


def scenes():
    learner = LiveEvolution(3)
    learner.board = Board(24, 14)
    while learner.generation < GENERATIONS:
        learner.work()
    learner.close()
    with XDesktop("1280x720") as desktop:
        for name, flags, seconds in SCENES:
            still(desktop, PICTURES / f"{name}.png", f"{PLAIN} --scene {name} {flags}", seconds)


def sign():
    with XDesktop("960x540") as desktop:
        game = "--seed 3 --theme neon --level open --strategy planner --grid-size 10 --skip-to 35"
        still(desktop, PICTURES / "sign.png", f"{game} --sign 'Back at 3'", 4)


def settings():
    with XDesktop("1920x1080") as desktop:
        still(desktop, PICTURES / "settings.png", "settings", 6, "Snakesaver Settings")


def early_late_and_finale(theme, level):
    size = 2 * TILE[0], 2 * TILE[1]
    show = make_show(size, 3, theme=theme, level=level, strategy="planner", grid_size=10)

    lengths = []

    def step_at(share):
        """Whether it is this full, and on a long route to food that has had time to grow."""
        step = show.playback.step
        lengths.append(step.facts.length)
        is_under_way = lengths[-6:] == 6 * lengths[-1:] and len(step.snakes[0].route) > 5
        return is_under_way and lengths[-1] > share * show.playback.board.area

    yield play_until(show, size, lambda: step_at(0.14))
    yield play_until(show, size, lambda: step_at(0.62))
    play_until(show, size, lambda: show.playback.view.finale)
    yield last_frame(show, size, 7.6)


def styles():
    pygame.font.init()
    width, height = TILE[0] + GAP, TILE[1] + GAP
    sheet = pygame.Surface((3 * width - GAP, len(STYLES) * height - GAP))
    sheet.fill("gray40")
    for row, (theme, level) in enumerate(zip(STYLES, LEVELS, strict=True)):
        for column, frame in enumerate(early_late_and_finale(theme, level)):
            sheet.blit(pygame.transform.smoothscale(frame, TILE), (column * width, row * height))
    pygame.image.save(sheet, PICTURES / "styles.png")


PARTS = {part.__name__: part for part in (styles, film, scenes, sign, settings)}

with tempfile.TemporaryDirectory() as scratch:
    os.environ.update(XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
    for part_name in sys.argv[1:] or PARTS:
        PARTS[part_name]()
