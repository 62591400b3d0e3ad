"""Choose each game's scene and theme, and carry on when a game fails."""

import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from snakesaver.settings.options import ROTATE
from snakesaver.settings.table import SCENES, Settings
from snakesaver.settings.themes import Theme, load_themes, shipped_themes
from snakesaver.view.playback import Playback
from snakesaver.view.scenes import make_scene
from snakesaver.view.scenes.base import Context, Scene

FAILURES_BEFORE_DEFAULTS = 3


class Programme:
    """The games of one show. `folder` holds the user's themes."""

    def __init__(self, context: Context, folder: Path | None) -> None:
        self.context = context
        self.scenes: dict[str, Scene[Any]] = {}
        self.themes, problems = load_themes(folder)
        context.notices += problems
        self.scene_name = _scene_names()[0]
        self._number: int | None = None  # The current game's place in the rotation.
        self._failures = 0  # Since a game last reached its end.

    @property
    def theme_name(self) -> str:
        name = self.context.settings.theme
        if name == ROTATE:
            # Nobody should get a bright screen at night unasked.
            dark = [name for name, theme in self.themes.items() if theme.is_dark]
            name = dark[(self._number or 0) % len(dark)] if dark else name
        return name if name in self.themes else next(iter(self.themes))

    @property
    def theme(self) -> Theme:
        return self.themes[self.theme_name]

    def next_game(self, screen: tuple[int, int], last_one_ended: bool) -> Playback:
        """Return a new game. A rotation of scenes moves on only if the `last_one_ended`."""
        if self.context.settings.scene != ROTATE:
            self.scene_name = self.context.settings.scene
        elif last_one_ended:
            self.scene_name = following(_scene_names(), self.scene_name)
        if last_one_ended:
            self._failures = 0
        if self.scene_name not in self.scenes:
            self.scenes[self.scene_name] = make_scene(self.scene_name, self.context)
        playback = Playback(self.scenes[self.scene_name], screen)
        self._number = playback.scene.first_number if self._number is None else self._number + 1
        return playback

    def change_scene(self) -> None:
        """Make the next game one of the following scene."""
        self.scene_name = following(_scene_names(), self.scene_name)
        if self.context.settings.scene != ROTATE:
            self.context.settings = replace(self.context.settings, scene=self.scene_name)

    def note_failure(self) -> None:
        """Count a game that raised an exception. After several, fall back on the defaults."""
        self._failures += 1
        if self._failures >= FAILURES_BEFORE_DEFAULTS:
            mine, self.themes = self.context.settings, dict(shipped_themes())
            self.context.settings = Settings(speed=mine.speed, brightness=mine.brightness)
            self.context.board = None

    def replay_command(self) -> str:
        """Return the command that shows the current game again, or "" if none can."""
        scene = self.scenes.get(self.scene_name)
        if not scene or not (flags := scene.replay_flags()):
            return ""
        words = ["snakesaver", "--scene", self.scene_name, *flags, "--theme", self.theme_name]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def following(names: list[str], name: str) -> str:
    """Return the name after `name`, going round from the last to the first."""
    return names[(names.index(name) + 1) % len(names)]


def _scene_names() -> list[str]:
    return [name for name in SCENES if name != ROTATE]
