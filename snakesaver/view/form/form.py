"""The settings window: every setting beside a live preview."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Event, Font, Rect, Surface
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UILabel

from snakesaver.settings.kinds import Roster, WrongValueError
from snakesaver.settings.table import TABLE, Settings
from snakesaver.view.drawing.text import font_path
from snakesaver.view.form.fields import field_for
from snakesaver.view.form.style import ACCENT, GROUND, HOVER, THEME, widget_manager
from snakesaver.view.show import Show
from snakesaver.view.theme import GOLD, Colour

SIZE = 1180, 600  # Before scaling, as are all the lengths below.
PREVIEW = Rect(640, 84, 512, 288)
NOTE = Rect(640, 386, 512, 138)
KEYS_HINT = "Tab moves, the arrow keys change, Enter saves, Esc cancels."
LIVELY_SECONDS = 0.6  # The widgets are redrawn for this long after any input.
SETTLE_SECONDS = 0.2  # A dragged slider must rest for this long before the preview restarts.
NEEDING_NO_NEW_GAME = ("speed", "show_path", "show_hud", "fps", "monitors")


class Form:
    def __init__(
        self,
        settings: Settings,
        folder: Path,
        scale: float,
        seed: int,
        actions: Mapping[str, Callable[[], object]],
    ) -> None:
        """`actions` are the buttons by their labels; the last two are Cancel and Save."""
        self._scale, self._seed, self._actions = scale, seed, actions
        self._manager = manager = widget_manager(self._scaled(0, 0, *SIZE).size, scale)
        self._fields = []
        for row, setting in enumerate(TABLE.values()):
            top = 84 + 44 * row
            UILabel(self._scaled(28, top, 96, 32), setting.label, manager)
            rect = self._scaled(128, top, 484, 32)
            self._fields.append(field_for(setting, rect, manager, folder))
        self._buttons = []
        for index, label in enumerate(actions):
            from_right = len(actions) - index
            left = 1164 - 124 * from_right if from_right <= 2 else 28 + 124 * index
            style = ObjectID(None, "@primary" if from_right == 1 else None)
            rect = self._scaled(left, 540, 112, 36)
            self._buttons.append(UIButton(rect, label, manager, object_id=style))
        self._stops = [each.rect for each in self._fields] + [Rect(b.rect) for b in self._buttons]
        self._focus = 0
        self._title_font = Font(font_path(True), round(26 * scale))
        self._font = Font(font_path(False), round(14 * scale))
        self._preview_rect = self._scaled(*PREVIEW)
        self._preview_surface = Surface(self._preview_rect.size)
        self._preview = Show(settings, self._preview_rect.size, seed)
        self._note = self._complaint = ""
        self._idle, self._preview_is_stale = 0.0, False
        self.show(settings)

    def _scaled(self, *lengths: int) -> Rect:
        return Rect([round(length * self._scale) for length in lengths])

    def show(self, settings: Settings) -> None:
        for field in self._fields:
            field.show(getattr(settings, field.setting.name))

    def tell(self, note: str) -> None:
        self._note = note

    def settings(self) -> Settings:
        """Raises WrongValueError, with a whole sentence, if a field cannot be used."""
        values: dict[str, Any] = {}
        for field in self._fields:
            try:
                values[field.setting.name] = field.value()
            except WrongValueError as error:
                raise WrongValueError(f"{field.setting.label} {error}.") from error
        return Settings(**values)

    def handle(self, event: Event) -> None:
        self._idle, self._preview_is_stale, focus = 0, True, self._focus
        self._manager.process_events(event)
        if event.type == pygame.KEYDOWN:
            self._press(event)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            clicked = Rect(event.pos, (1, 1)).collidelist(self._stops)
            self._focus = clicked if clicked >= 0 else self._focus
        elif event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._buttons:
            self._actions[event.ui_element.text]()
        if self._focus != focus:
            self._note = ""
        for index, field in enumerate(self._fields):
            field.handle(event, index == self._focus)

    def _press(self, event: Event) -> None:
        *_, cancel, save = self._actions.values()
        button = self._focus - len(self._fields)
        enter = event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        if event.key in (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN):
            backwards = event.key == pygame.K_UP or event.mod & pygame.KMOD_SHIFT
            self._focus = (self._focus + (-1 if backwards else 1)) % len(self._stops)
        elif event.key == pygame.K_ESCAPE:
            cancel()
        elif button >= 0 and (enter or event.key == pygame.K_SPACE):
            self._actions[self._buttons[button].text]()
        elif enter:
            save()

    def invalidate(self) -> None:
        self._idle = 0

    def advance(self, seconds: float) -> None:
        self._idle += min(seconds, SETTLE_SECONDS / 2)
        if self._idle < LIVELY_SECONDS:
            self._manager.update(seconds)
        if self._preview_is_stale and self._idle >= SETTLE_SECONDS:
            self._preview_is_stale = False
            self._update_preview()
        self._preview.advance(seconds)

    def _update_preview(self) -> None:
        try:
            wanted = self.settings()
        except WrongValueError as error:
            self._complaint = str(error)
            return
        self._complaint = ""
        self._preview.change(**{name: getattr(wanted, name) for name in NEEDING_NO_NEW_GAME})
        if wanted != self._preview.settings:
            self._preview = Show(wanted, self._preview_rect.size, self._seed)

    def draw(self, surface: Surface) -> list[Rect]:
        changed = self._preview.draw(self._preview_surface)
        place = self._preview_rect
        if self._idle >= LIVELY_SECONDS:
            inside = [rect.clip(self._preview_surface.get_rect()) for rect in changed]
            return [surface.blit(self._preview_surface, r.move(place.topleft), r) for r in inside]
        surface.fill(GROUND)
        surface.blit(self._title_font.render("Snakesaver", True, THEME.text), self._at(28, 26))
        ring = self._stops[self._focus].inflate(self._at(8, 8))
        pygame.draw.rect(surface, ACCENT, ring, round(self._scale), round(9 * self._scale))
        pygame.draw.rect(surface, HOVER, place.inflate(2, 2))
        surface.blit(self._preview_surface, place)
        self._manager.draw_ui(surface)
        self._write_notes(surface)
        return [surface.get_rect()]

    def _at(self, x: int, y: int) -> tuple[int, int]:
        return self._scaled(x, y, 0, 0).topleft

    def _write_notes(self, surface: Surface) -> None:
        notes: list[tuple[str, Colour]] = [(self._note or self._complaint, GOLD)]
        if not (self._note or self._complaint):
            notes = [(KEYS_HINT, THEME.quiet_text)]
            if self._focus < len(self._fields):
                setting = self._fields[self._focus].setting
                typed = f": {setting.kind.allowed}" if isinstance(setting.kind, Roster) else ""
                notes.insert(0, (f"{setting.help}{typed}.", THEME.text))
        room = self._scaled(*NOTE)
        for text, colour in notes:
            words = self._font.render(text, True, colour, None, room.width)
            surface.blit(words, room, ((0, 0), room.size))
            room.top += words.height + self._font.get_height() // 2
