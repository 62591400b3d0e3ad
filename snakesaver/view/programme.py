"""Choose each game's scene and theme, and carry on when a game fails."""

import math
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from snakesaver.settings.options import ROTATE, Picked, favourites
from snakesaver.settings.table import SCENES, Settings
from snakesaver.settings.themes import Theme, load_themes, shipped_themes
from snakesaver.solo.players import PLAYERS
from snakesaver.view.playback import Playback
from snakesaver.view.scenes import make_scene
from snakesaver.view.scenes.base import Context, Scene

FAILURES_BEFORE_DEFAULTS = 3
THEMES_BETWEEN_MONITORS = 3  # Odd, so that neighbours open in different styles.


class Programme:
    """The games of one show. `folder` holds the user's themes."""

    def __init__(self, context: Context, folder: Path | None) -> None:
        self.context = context
        self.scenes: dict[str, Scene[Any]] = {}
        self.themes, problems = load_themes(folder)
        context.notices += problems
        self.scene_name = self._scene_names()[0]
        self._at_launch = context.settings  # Keys replace a list with one of its favourites.
        self._number: int | None = None  # The current game's place in the rotation.
        self._scene_is_chosen = False  # By a key, for the next game.
        self._failures = 0  # Since a game last reached its end.

    @property
    def theme_name(self) -> str:
        names = self._theme_names()
        return names[(self._number or 0) % len(names)]

    @property
    def theme(self) -> Theme:
        return self.themes[self.theme_name]

    def next_game(self, last_one_ended: bool) -> Playback:
        """Return a new game. A rotation of scenes moves on only if the `last_one_ended`."""
        names = self._scene_names()
        if (last_one_ended and not self._scene_is_chosen) or self.scene_name not in names:
            self.scene_name = following(names, self.scene_name)
        self._scene_is_chosen = False
        if last_one_ended:
            self._failures = 0
        if self.scene_name not in self.scenes:
            self.scenes[self.scene_name] = make_scene(self.scene_name, self.context)
        playback = Playback(self.scenes[self.scene_name], self.context.screen)
        self._number = self._opening(playback.scene) if self._number is None else self._number + 1
        return playback

    def change_scene(self) -> None:
        """Make the next game one of the following scene."""
        names = self._scene_names()
        self.scene_name = following(names if len(names) > 1 else _all_scenes(), self.scene_name)
        self._scene_is_chosen = True
        if len(names) == 1:
            self.context.settings = replace(self.context.settings, scene=self.scene_name)

    def following_theme(self) -> str:
        """Return the theme after the one on show, among any favourites or else among all."""
        return following(_several(self._at_launch.theme) or list(self.themes), self.theme_name)

    def following_player(self) -> str:
        """Return the player after the one on show, among any favourites or else among all."""
        player = self.context.settings.strategy
        if not isinstance(player, str) or player not in PLAYERS:
            player = self.scenes["solo"].player_name if "solo" in self.scenes else ""
        return following(_several(self._at_launch.strategy) or list(reversed(PLAYERS)), player)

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

    def _scene_names(self) -> Sequence[str]:
        scene = self.context.settings.scene
        return _all_scenes() if scene == ROTATE else favourites(scene)

    def _theme_names(self) -> list[str]:
        chosen = self.context.settings.theme
        if chosen == ROTATE:  # Nobody should get a bright screen at night unasked.
            names = alternating({name: each for name, each in self.themes.items() if each.is_dark})
        else:
            names = [name for name in favourites(chosen) if name in self.themes]
        return names or [next(iter(self.themes))]

    def _opening(self, scene: Scene[Any]) -> int:
        """Return the first game's place among the themes, clear of each earlier monitor's.

        A host may run a process for each monitor, so each works out what the others will do.
        """
        names, taken = self._theme_names(), list[str]()
        for monitor in range(self.context.monitor + 1):
            is_mine = monitor == self.context.monitor
            start = scene.first_number if is_mine else scene.first_number_on(monitor)
            start += THEMES_BETWEEN_MONITORS * monitor
            free = (
                n for n in range(start, start + len(names)) if names[n % len(names)] not in taken
            )
            number = next(free, start)
            taken.append(names[number % len(names)])
        return number


def following(names: Sequence[str], name: str) -> str:
    """Return the name after `name`, going round. The first follows one that is not there."""
    return names[(names.index(name) + 1) % len(names)] if name in names else names[0]


def alternating(themes: Mapping[str, Theme]) -> list[str]:
    """Return a round of the themes in which the commonest style takes every other turn."""
    styles = [theme.style for theme in themes.values()]
    commonest = max(styles, key=styles.count, default="")
    common = [name for name, theme in themes.items() if theme.style == commonest]
    others = [name for name in themes if name not in common]
    if not others:
        return common
    turns = range(math.lcm(len(common), len(others)))
    return [names[turn % len(names)] for turn in turns for names in (common, others)]


def _several(value: Picked) -> Sequence[str]:
    return () if isinstance(value, str) else value


def _all_scenes() -> list[str]:
    return [name for name in SCENES if name != ROTATE]
