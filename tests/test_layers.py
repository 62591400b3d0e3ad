"""Imports run one way, and only `view`, `desktop` and `form` import pygame."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "grid": set(),
    "solo": {"grid"},
    "arena": {"grid"},
    "settings": {"grid", "solo", "arena"},
    "lab": {"grid", "solo", "arena"},
    "view": {"grid", "solo", "arena", "settings", "pygame"},
    "desktop": {"grid", "solo", "arena", "settings", "view", "pygame"},
    "form": {"grid", "solo", "arena", "settings", "view", "desktop", "pygame"},
    "cli": {"grid", "solo", "arena", "settings", "lab", "desktop", "form"},
}
WATCHED = {*MAY_IMPORT, "pygame"}
LISTS_MODULES_AFTER_ONE_FRAME = """
import sys, pygame
from snakesaver import __main__
from snakesaver.desktop.windows.window import Window
Window.show = lambda *_: pygame.event.post(pygame.Event(pygame.QUIT))
assert __main__.main(["--screensaver"]) == 0
print(*sys.modules)
"""


def layers_imported(source, package):
    """Return the layers that a module of `package` imports, anywhere in its source."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {name.removeprefix("snakesaver.").split(".")[0] for name in names} & WATCHED


@pytest.mark.parametrize(
    "line",
    [
        "import os, snakesaver.view.show",
        "from snakesaver import errors, view",
        "from snakesaver.view.show import Show",
        "from ... import view",
        "from ...view.show import Show",
        "def late(): from snakesaver import view as pictures",
    ],
)
def test_every_spelling_of_an_import_is_seen(line):
    assert layers_imported(line, "snakesaver.solo.players") == {"view"}


def test_imports_run_one_way():
    """The modules at the top of the package serve every layer, and so may import none."""
    wrong = {}
    for path in (ROOT / "snakesaver").rglob("*.py"):
        parts = path.relative_to(ROOT).parts
        layer = "cli" if parts[1] == "__main__.py" else parts[1]
        allowed = {layer} if layer.endswith(".py") else {layer, *MAY_IMPORT[layer]}
        imported = layers_imported(path.read_text(encoding="utf-8"), ".".join(parts[:-1]))
        if imported - allowed:
            wrong["/".join(parts)] = imported - allowed
    assert not wrong


def test_the_default_saver_loads_nothing_that_only_other_commands_need(monkeypatch):
    """Each of these would delay the first frame, and stay in memory."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    command = [sys.executable, "-c", LISTS_MODULES_AFTER_ONE_FRAME]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "snakesaver.view.scenes.solo" in loaded
    assert not loaded & {"rich", "multiprocessing", "numpy", "pygame_gui", "snakesaver.arena.bots"}
