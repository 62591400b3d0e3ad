"""The Linux executable holds all that it needs, including what is imported only when it is used."""

import json
import sys

import pygame
import pytest

from snakesaver.grid.levels import FAMILIES
from tests.desktop.harness import ROOT, Desktop, XDesktop, eventually, finish
from tests.desktop.test_install import APP

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is built for Linux")

SIZE_LIMIT = 20e6
NO_PYTHON = {"PATH": "/nowhere", "PYTHONPATH": ""}
SIGN_COLOUR = 255, 0, 255


def write_sign(path):
    if path.suffix == ".svg":
        square = '<rect width="64" height="64" fill="magenta"/>'
        path.write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{square}</svg>'
        )
    else:
        (picture := pygame.Surface((64, 64))).fill(SIGN_COLOUR)
        pygame.image.save(picture, path)
    return path


def wait_for_sign(desktop):
    def shown():
        return pygame.mask.from_threshold(desktop.screenshot(), SIGN_COLOUR, (60, 60, 60)).count()

    eventually(lambda: shown() > 400, "the sign showed")


@pytest.mark.parametrize("ending", ["jpg", "svg"])
def test_it_shows_a_picture_as_a_sign(public_home, ending):
    sign = write_sign(public_home / f"sign.{ending}")
    with XDesktop() as desktop:
        desktop.start([public_home / "snakesaver", "--theme=aurora", "--sign", sign], NO_PYTHON)
        wait_for_sign(desktop)


def test_it_is_small_and_holds_every_module(public_home):
    from PyInstaller.archive.readers import pkg_archive_contents

    assert (public_home / "snakesaver").stat().st_size <= SIZE_LIMIT
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("snakesaver/**/*.py"))
    modules = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    assert modules - set(pkg_archive_contents(public_home / "snakesaver")) == set()


def test_it_installs_itself_with_its_notices_and_runs_each_command(public_home):
    with XDesktop() as desktop:

        def run(*words, program=public_home / APP / "snakesaver"):
            process = desktop.start([program, *words], NO_PYTHON, cwd=public_home)
            printed, errors = process.communicate()
            assert process.returncode == 0, errors
            return printed

        try:
            run("install", program=public_home / "snakesaver")
            assert json.loads(run("status", "--json"))["will_start"]
            notices = (public_home / APP / "_internal/NOTICES.txt").read_text()
            for name in ("Python", "pygame-ce", "SDL2", "python-xlib", "jeepney", "NotoSans"):
                assert f"\n{name}" in notices or f"[{name}" in notices
            level = next(iter(FAMILIES))
            assert "cycle" in run("bench", "--strategy=cycle", f"--level={level}", "--jobs=2")
            assert "evolved" in run("tournament", "evolved", "futures", "--games=1", "--budget=99")
        finally:
            run("uninstall")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["serve"], "pip install"),
        (["bench", "--games=1", "--plot=chart.png"], "pip install"),
        (["tournament", "hungry", "https://127.0.0.1"], "install with pip"),
    ],
)
def test_what_it_leaves_out_is_refused_in_one_line(public_home, words, cause):
    with Desktop() as desktop:
        code, errors = finish(desktop.start([public_home / "snakesaver", *words], cwd=public_home))
    assert (code, errors.count("\n")) == (2, 1)
    assert cause in errors


def test_it_plays_every_scene_and_style_and_opens_the_settings(public_home):
    (public_home / ".config/snakesaver").mkdir(parents=True)
    (public_home / ".config/snakesaver/themes.toml").write_text('[mine]\nfood = "hotpink"\n')
    runs = [
        ["--scene=solo", "--theme=mine", "--clock=24h"],
        ["--scene=solo", "--theme=lcd"],
        ["--scene=solo", "--theme=garden"],
        ["--scene=arena", "--theme=neon"],
        ["--scene=evolution", "--theme=python"],
        ["settings"],
    ]
    with XDesktop() as desktop:
        for words in runs:
            process = desktop.start([public_home / "snakesaver", *words], NO_PYTHON, cwd="/")
            desktop.wait_for_play()
            desktop.xdotool("key", "Escape")
            assert finish(process) == (0, "")
