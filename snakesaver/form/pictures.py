"""The form's pictures: the live preview, and small ones of themes and levels."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface

from snakesaver.colours import mix
from snakesaver.errors import UserError
from snakesaver.files import ASSETS
from snakesaver.form import paint
from snakesaver.form.estimates import head_start
from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.settings.options import ROTATE
from snakesaver.settings.table import TABLE, Settings
from snakesaver.settings.themes import load_themes
from snakesaver.view.programme import alternating
from snakesaver.view.show import Show
from snakesaver.view.thumbnail import thumbnail

SETTLE_SECONDS = 0.25  # A dragged slider must rest for this long before a new game starts.
PATIENCE = 0.3  # Seconds for which an empty board needs no explanation.
THEME_BOARD = Board(8, 4)
LEVEL_BOARD = Board(32, 18)
LEVEL_SEED = 1
FLOOR = mix(paint.CONTROL, paint.ACCENT, 0.3)

Size = tuple[int, int]


class Preview:
    """A show that follows the choices on screen, and writes nothing."""

    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed = folder, seed
        self._show: Show | None = None
        self._wanted: tuple[Settings, Size] | None = None
        self._unchanged_for = self._played_for = 0.0
        self.surface = Surface((1, 1), depth=32)

    def advance(self, seconds: float, settings: Settings, size: Size) -> list[Rect]:
        """Play on with these settings, and return the parts of `surface` that changed."""
        self._unchanged_for += seconds
        self._played_for += seconds
        if (settings, size) != self._wanted:
            self._wanted, self._unchanged_for = (settings, size), 0
        if size != self.surface.size:
            self.surface = Surface(size, depth=32)
        show = self._show_for(settings)
        show.advance(seconds)
        return show.draw(self.surface)

    def rest(self, settings: Settings) -> float:
        """Return the seconds for which the picture will stay as it is."""
        if not self._show or self._show.settings != settings:
            return 0
        return max(self._show.rest(), 1 / settings.fps)

    @property
    def is_growing(self) -> bool:
        """Whether the board is empty because the snake's head start is still being played."""
        playback = self._show.playback if self._show else None
        return playback is not None and playback.step is None and self._played_for > PATIENCE

    def _show_for(self, settings: Settings) -> Show:
        if self._show:
            shown = vars(self._show.settings)
            changes = {
                name: value for name, value in vars(settings).items() if value != shown[name]
            }
            if live := {name: changes[name] for name in changes if not TABLE[name].restarts_game}:
                self._show.change(**live)
            if live == changes or self._unchanged_for < SETTLE_SECONDS:
                return self._show
        self.close()
        size, self._played_for = self.surface.size, 0
        self._show = Show(
            settings,
            size,
            self._seed,
            head_start(settings, size),
            folder=self._folder,
            preview=True,
        )
        return self._show

    def close(self) -> None:
        if self._show:
            self._show.close()
        self._show = None


class Thumbnails:
    """Small pictures, each made once for its size in pixels."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._themes = folder, load_themes(folder).by_name
        self._icon = pygame.image.load(ASSETS / "icon.png")
        self.theme = lru_cache(256)(self._draw_theme)
        self.level = lru_cache(32)(self._draw_level)
        self.icon = lru_cache(1)(self._draw_icon)

    def _draw_icon(self, size: Size) -> Surface:
        return pygame.transform.smoothscale(self._icon, size)

    def _draw_theme(self, name: str, size: Size) -> Surface:
        if name == ROTATE:
            dark = {name: theme for name, theme in self._themes.items() if theme.is_dark}
            return _quartered(self.theme, list(dict.fromkeys(alternating(dark)))[:4], size)
        if name not in self._themes:  # It may have been written since the window opened.
            self._themes = load_themes(self._folder).by_name
        if name not in self._themes:  # It has a mistake, which the form lists.
            return _blank(size)
        return thumbnail(self._themes[name], THEME_BOARD, size)

    def _draw_level(self, name: str, size: Size) -> Surface:
        if name == ROTATE:
            return _quartered(self.level, list(FAMILIES)[:4], size)
        picture = _blank(size)
        try:
            board = level_board(name, LEVEL_BOARD, LEVEL_SEED)
        except UserError:  # The file has gone since the window opened.
            return picture
        plan = _blank((board.width * 4, board.height * 4))
        plan.fill(FLOOR)
        for x, y in board.walls:
            plan.fill(paint.GROUND, (x * 4, y * 4, 4, 4))
        place = plan.get_rect().fit(picture.get_rect().scale_by(0.88))
        picture.blit(pygame.transform.smoothscale(plan, place.size), place)
        return picture


def _blank(size: Size) -> Surface:
    picture = Surface(size, depth=32)
    picture.fill(paint.GROUND)
    return picture


def _quartered(draw: Callable[[str, Size], Surface], names: list[str], size: Size) -> Surface:
    """Return four small pictures as one, to stand for a rotation."""
    picture, (width, height) = _blank(size), size
    for index, name in enumerate(names):
        row, column = divmod(index, 2)
        quarter = pygame.transform.smoothscale(draw(name, size), (width // 2, height // 2))
        picture.blit(quarter, (column * (width - width // 2), row * (height - height // 2)))
    return picture
