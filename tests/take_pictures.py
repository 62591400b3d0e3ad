"""Retake docs/pictures from the real program on a virtual screen: python -m tests.take_pictures"""

import os
import subprocess
import tempfile
import time

from tests.desktop.harness import FROM_SOURCE, QUIET, ROOT, XDesktop

PICTURES = ROOT / "docs/pictures"
# Name, flags, and seconds to wait.
STRATEGIES = [
    ("wall", "", 3),
    ("random", "--skip-to 3 --speed 12", 2),
    ("greedy", "--skip-to 9 --speed 12", 2),
    ("search", "--skip-to 60", 3),
    ("cycle", "--skip-to 25", 2),
    ("planner", "--skip-to 50", 5),
]
SCENES = [("arena", 20), ("evolution", 75)]
THEMES = ("aurora", "ember", "meadow", "glacier", "black")


def still(desktop, path, words, seconds, window=None):
    saver = desktop.saver(*words.split(), **QUIET)
    time.sleep(seconds)
    desktop.run("import", "-window", desktop.window(window) if window else "root", "-strip", path)
    saver.terminate()
    saver.wait()
    return path


def film(desktop, path, words):
    saver = desktop.saver(*words.split(), **QUIET)
    time.sleep(3)
    grab = "-f", "x11grab", "-framerate", "25", "-t", "8", "-i", desktop.env["DISPLAY"]
    colours = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
    desktop.run("ffmpeg", "-y", *grab, "-vf", colours, path)
    saver.terminate()


def main(folder):
    PICTURES.mkdir(exist_ok=True)
    with XDesktop("840x490") as desktop:
        film(desktop, PICTURES / "snakesaver.gif", "--seed 3 --strategy planner --skip-to 30")
    with XDesktop("520x300") as desktop:
        for name, flags, seconds in STRATEGIES:
            words = f"--seed 3 --grid-size 12 --no-show-hud --strategy {name} {flags}"
            still(desktop, PICTURES / f"{name}.png", words, seconds)
    with XDesktop("240x240") as desktop:
        words = "--seed 3 --grid-size 8 --skip-to 45 --speed 3 --theme "
        tiles = [still(desktop, f"{folder}/{theme}.png", words + theme, 2) for theme in THEMES]
        desktop.run("convert", *tiles, "+append", "-strip", PICTURES / "themes.png")
    with XDesktop("1280x720") as desktop:
        for name, seconds in SCENES:
            still(desktop, PICTURES / f"{name}.png", f"--seed 3 --scene {name}", seconds)
        still(desktop, PICTURES / "settings.png", "settings", 14, "Snakesaver Settings")
    players = [f"--strategy={name}" for name in ("greedy", "cycle", "search", "planner")]
    plot = "--games=100", "--plot", PICTURES / "steps-per-food.png"
    subprocess.run([*FROM_SOURCE, "bench", *players, *plot], check=True)


with tempfile.TemporaryDirectory() as scratch:
    os.environ.update(XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
    main(scratch)
