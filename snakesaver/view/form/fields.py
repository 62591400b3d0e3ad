"""A widget for each kind of setting, worked by mouse or by keyboard."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Event, Rect
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UIHorizontalSlider, UILabel, UITextEntryLine

from snakesaver.settings.kinds import Choice, Number, Switch
from snakesaver.settings.table import Setting


class Field(ABC):
    def __init__(self, setting: Setting, rect: Rect) -> None:
        self.setting, self.rect = setting, rect

    @abstractmethod
    def show(self, value: Any) -> None: ...

    @abstractmethod
    def value(self) -> object:
        """Raises WrongValueError if what is entered cannot be used."""

    @abstractmethod
    def handle(self, event: Event, focused: bool) -> None: ...


def _nudge(event: Event, focused: bool) -> int:
    if focused and event.type == pygame.KEYDOWN:
        return {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(event.key, 0)
    return 0


class ButtonRow(Field):
    def __init__(
        self, setting: Setting, rect: Rect, manager: UIManager, options: dict[str, object]
    ) -> None:
        super().__init__(setting, rect)
        self._values, self._chosen = list(options.values()), 0
        gap = rect.height // 8
        pitch = (rect.width + gap) / len(options)
        self._buttons = [
            UIButton(rect.move_to(x=rect.x + round(i * pitch), w=round(pitch) - gap), text, manager)
            for i, text in enumerate(options)
        ]

    def show(self, value: Any) -> None:
        self._buttons[self._chosen].unselect()
        self._chosen = self._values.index(value)
        self._buttons[self._chosen].select()

    def value(self) -> object:
        return self._values[self._chosen]

    def handle(self, event: Event, focused: bool) -> None:
        if event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._buttons:
            self.show(self._values[self._buttons.index(event.ui_element)])
        space = focused and event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE
        if step := _nudge(event, focused) or space:
            self.show(self._values[(self._chosen + step) % len(self._values)])


class Slider(Field):
    def __init__(self, setting: Setting, rect: Rect, manager: UIManager, kind: Number) -> None:
        super().__init__(setting, rect)
        self._kind, self._typed = kind, ""
        number = rect.move_to(w=rect.height * 5 // 4).move_to(right=rect.right)
        track = rect.move_to(w=rect.width - number.width - rect.height // 3)
        self._number = UILabel(number, "", manager)
        self._slider = UIHorizontalSlider(
            track.inflate(0, -rect.height * 2 // 5), kind.least, (kind.least, kind.most), manager
        )

    def show(self, value: Any) -> None:
        self._slider.set_current_value(min(max(value, self._kind.least), self._kind.most))
        self._number.set_text(str(self.value()))

    def value(self) -> int:
        return round(self._slider.get_current_value())

    def handle(self, event: Event, focused: bool) -> None:
        track, kind = self._slider.rect, self._kind
        if event.type == pygame.MOUSEBUTTONDOWN and track.collidepoint(event.pos):
            handle = self._slider.sliding_button
            if handle and not handle.rect.collidepoint(event.pos):
                share = (event.pos[0] - track.x - handle.rect.w / 2) / (track.w - handle.rect.w)
                self.show(round(kind.least + share * (kind.most - kind.least)))
        elif event.type == pygame_gui.UI_HORIZONTAL_SLIDER_MOVED:
            self._number.set_text(str(self.value()))
        elif event.type == pygame.KEYDOWN:
            digit = event.unicode if focused and event.unicode.isdecimal() else ""
            longer = self._typed + digit
            self._typed = longer if digit and int(longer) <= kind.most else digit
            if digit or _nudge(event, focused):
                self.show(int(self._typed) if digit else self.value() + _nudge(event, focused))


class NameList(Field):
    def __init__(self, setting: Setting, rect: Rect, manager: UIManager, folder: Path) -> None:
        super().__init__(setting, rect)
        self._folder = folder
        self.entry = UITextEntryLine(rect, manager)

    def show(self, value: Any) -> None:
        self.entry.set_text(", ".join(value))

    def value(self) -> object:
        return self.setting.kind.parse(self.entry.get_text(), self._folder)

    def handle(self, event: Event, focused: bool) -> None:
        if focused and not self.entry.is_focused:
            self.entry.focus()
        elif self.entry.is_focused and not focused:
            self.entry.unfocus()


def field_for(setting: Setting, rect: Rect, manager: UIManager, folder: Path) -> Field:
    match setting.kind:
        case Choice(options):
            return ButtonRow(setting, rect, manager, {option: option for option in options})
        case Switch():
            return ButtonRow(setting, rect, manager, {"on": True, "off": False})
        case Number() as kind:
            return Slider(setting, rect, manager, kind)
        case _:
            return NameList(setting, rect, manager, folder)
