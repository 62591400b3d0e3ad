"""The examples in docs/reference/architecture.md, added to the program as that page says."""

import importlib
import os
import re
import sys
import time
from pathlib import Path

import pygame
import pytest

from snakesaver.desktop.idle import sources
from snakesaver.grid.board import Board
from snakesaver.settings.table import SCENES, TABLE
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.thumbnail import thumbnail
from tests.view.frames import make_show, play_until

PAGE = Path(__file__).parents[1] / "docs/reference/architecture.md"
EXAMPLES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))


@pytest.fixture
def add_example(tmp_path, monkeypatch):
    def add(path):
        package_name, _, name = path.removesuffix(".py").replace("/", ".").rpartition(".")
        package = importlib.import_module(package_name)
        (tmp_path / f"{name}.py").write_text(EXAMPLES[path])
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])

    pygame.font.init()
    return add


def test_a_scene_is_one_file_and_one_name(add_example, monkeypatch, capsys):
    add_example("snakesaver/view/scenes/stroll.py")
    monkeypatch.setitem(SCENES, "stroll", "A walk")
    show = make_show((520, 300), scene=TABLE["scene"].kind.parse("stroll", Path()))
    first = show.playback
    play_until(show, (520, 300), lambda: first.view.finale)
    board, (snake,) = first.board, first.view.finale.snakes
    assert board.xy(snake.segments[0].cell) == (board.width - 1, 0)
    play_until(show, (520, 300), lambda: show.playback is not first)
    assert first.finished and not capsys.readouterr().err


def test_a_style_is_one_file(add_example):
    add_example("snakesaver/view/styles/beads.py")
    theme = shipped_themes()["aurora"]._replace(style="beads", snake=((0, 255, 0),))
    picture = thumbnail(theme, Board(6, 4), (300, 200))

    def patches(colour):
        return pygame.mask.from_threshold(picture, colour, (9, 9, 9)).connected_components(9)

    assert len(patches((0, 255, 0))) > 12 and len(patches(theme.food)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a timer of its own")
def test_an_idle_source_is_one_file_and_one_name(add_example, tmp_path, monkeypatch):
    add_example("snakesaver/desktop/idle/sources/terminal.py")
    monkeypatch.setitem(sources.SOURCES, sys.platform, ["terminal:TerminalSource"])
    monkeypatch.delenv("SSH_TTY", raising=False)
    assert sources.open_source() is None
    terminal = tmp_path / "tty"
    terminal.touch()
    os.utime(terminal, (0, 0))
    monkeypatch.setenv("SSH_TTY", str(terminal))
    source = sources.open_source()
    source.restart(0)
    assert source.wait_for_idle(0) and not source.wait_for_input(0)
    os.utime(terminal, (time.time() + 1, 0))
    assert source.wait_for_input(0)
