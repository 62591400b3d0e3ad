import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DRAW_EVERY_SCENE = """
import pygame, snakesaver
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show
start_video()
window = open_window((640, 360))
for scene, theme in (("solo", "python"), ("arena", "lcd"), ("evolution", "aurora")):
    show = Show(Settings(scene=scene, theme=theme), (640, 360), 0)
    while not show.playback.steps_shown:
        show.advance(0.1)
    assert show.draw(window.surface) and show.playback
print(snakesaver.__file__)
"""


def test_the_wheel_holds_all_that_the_scenes_need(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, "-c", DRAW_EVERY_SCENE]
    where = subprocess.check_output(command, cwd=tmp_path / "site", env=env, text=True)
    assert Path(where.splitlines()[-1]).is_relative_to(tmp_path)
