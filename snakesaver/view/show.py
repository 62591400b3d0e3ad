"""Game after game, with fades between them and messages over them. Every host shows this."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from typing import Any

from pygame import Rect, Surface

from snakesaver import memory
from snakesaver.errors import complain
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Sprite, Stage
from snakesaver.view.scenes.base import Scene
from snakesaver.view.scenes.solo import SoloScene
from snakesaver.view.theme import GOLD

LONGEST_FRAME = 0.25  # Seconds. Any more, as after a suspend, are not made up.
FADE_SECONDS = 0.4
FADE_LEVELS = 10
REFIT_SECONDS = 0.5  # How long a window's size must hold still before it gets a new board.
NOTICE_SECONDS = 8
MOST_NOTICES = 4
TOAST_SECONDS = 1.5
DIM_AFTER_PAUSED = 30
DIMMED = 0.3


class Show:
    def __init__(
        self,
        settings: Settings,
        screen: tuple[int, int],
        seed: int,
        skip_to: float = 0,
        *,
        board: Board | None = None,
        folder: Path | None = None,
        monitor: int | None = None,
        preview: bool = False,
    ) -> None:
        self.settings, self.paused = settings, False
        self.help: str | None = None
        self._screen, self._seed, self._skip_to = screen, seed, skip_to
        self._scenes: dict[str, Scene[Any]] = {}
        rotating = settings.scene == "rotate"
        self._order = cycle(("solo", "arena", "evolution") if rotating else (settings.scene,))
        self._stage: Stage | None = None
        self._now = self._touched = 0.0
        self._resized_at: float | None = None
        self._light, self._leaving = 0.0, False
        self._notice, self._toast = ("", 0.0), ("", 0.0)  # With the time at which each goes.
        self._start(next(self._order))

    def _start(self, name: str) -> None:
        if name not in self._scenes:
            self._scenes[name] = self._make_scene(name)
        self.scene_name, self.scene = name, self._scenes[name]
        self.scene.start(self._screen)
        if self._stage:
            memory.give_back()  # The screen is dark, so the pause does not show.
        self._leaving = False

    def _make_scene(self, name: str) -> Scene[Any]:
        """The other scenes are imported on demand, to keep the default's start quick."""
        seeds = count(self._seed)
        if name == "arena":
            from snakesaver.view.scenes.arena import ArenaScene

            return ArenaScene(self.settings, seeds)
        if name == "evolution":
            from snakesaver.view.scenes.evolution import EvolutionScene

            return EvolutionScene(self.settings, seeds)
        return SoloScene(self.settings, seeds, self._skip_to)

    def change(self, **changes: Any) -> None:
        """Apply settings that need no new game."""
        self.settings = replace(self.settings, **changes)
        for scene in self._scenes.values():
            scene.settings = self.settings

    def close(self) -> None:
        for scene in self._scenes.values():
            scene.close()

    def restart(self) -> None:
        """Fade to a new game of this scene. The one abandoned is not counted."""
        self._leaving, self.paused = True, False

    def notify(self, problems: Sequence[str]) -> None:
        lines = list(problems[:MOST_NOTICES])
        if len(problems) > MOST_NOTICES:
            lines.append(f"and {len(problems) - MOST_NOTICES} more")
        self._notice = "\n".join(lines), self._now + NOTICE_SECONDS

    def toast(self, text: str) -> None:
        self._toast, self._touched = (text, self._now + TOAST_SECONDS), self._now

    def invalidate(self) -> None:
        """The screen has lost its picture."""
        if self._stage:
            self._stage.invalidate()

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        self._now += seconds
        scene = self.scene
        if self._resized_at is not None and self._now > self._resized_at + REFIT_SECONDS:
            self._resized_at = None
            self._leaving |= scene.board_for(self._screen) != scene.floor.board
        if self._leaving or scene.finished:
            self._light -= seconds / FADE_SECONDS
            if self._light <= 0:
                self._light = 0
                self._start(next(self._order) if scene.ending else self.scene_name)
        elif self._light < 1:
            self._light = min(1, self._light + seconds / FADE_SECONDS)
        if not self.paused:
            self.scene.advance(seconds)
        if scene.notices:
            for notice in scene.notices:
                complain(notice)
            self.notify(scene.notices)
            scene.notices.clear()

    def draw(self, surface: Surface) -> list[Rect]:
        """Bring `surface` up to date, and return the rectangles that changed."""
        scene, screen = self.scene, surface.size
        if screen != self._screen:
            self._screen, self._resized_at = screen, self._now
        stage = self._stage_for(screen, scene.floor.board)
        light = max(1, math.ceil(self._light * FADE_LEVELS)) / FADE_LEVELS
        if (self.paused or self.help) and self._now > self._touched + DIM_AFTER_PAUSED:
            light, self.help = light * (DIMMED if self.paused else 1), None
        sprites = scene.sprites(stage) + self._messages(stage)
        return stage.present(surface, scene.floor, sprites, round(light * FULL_BRIGHTNESS))

    def _stage_for(self, screen: tuple[int, int], board: Board) -> Stage:
        if self._stage and (self._stage.screen != screen or self._stage.board != board):
            self._stage = None
            memory.give_back()  # Before the new caches fill, so that they can have the room.
        self._stage = self._stage or Stage(screen, board, self.scene.theme)
        return self._stage

    def _messages(self, stage: Stage) -> list[Sprite]:
        card, text, sprites = stage.lettering.card, stage.theme.text, []
        if self._now < self._notice[1] and self._notice[0]:
            sprites.append(stage.floating(card("Needs attention", GOLD, self._notice[0]), 0.2))
        if self._now < self._toast[1] and self._toast[0]:
            sprites.append(stage.floating(card(self._toast[0], text), 0.92))
        if self.help:
            sprites.append(stage.floating(card("Keys", text, self.help, 1.4)))
        return sprites
