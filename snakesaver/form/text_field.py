"""A line of text to type in."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, FRect

from snakesaver.form import paint
from snakesaver.form.paint import Painter, Point
from snakesaver.form.widgets import RADIUS, SIDEWAYS, Widget

PADDING = 12
LONGEST_TEXT = 1000  # Letters: any path fits, and a pasted book does not stall the window.
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI


@dataclass
class TextField(Widget):
    """`caret` counts the letters before it, and is None while the field lacks the focus."""

    text: str
    caret: int | None
    hint: str
    change: Callable[[str], object]
    move_caret: Callable[[int], object]
    width_of: Callable[[str], float]

    @property
    def clear_button(self) -> FRect:
        return self.rect.move_to(w=self.rect.height).move_to(right=self.rect.right)

    @property
    def _room(self) -> FRect:
        return self.rect.move_to(x=self.rect.x + PADDING, w=self.rect.w - self.rect.h - PADDING)

    @property
    def _at(self) -> int:
        return len(self.text) if self.caret is None else min(self.caret, len(self.text))

    @property
    def _first_shown(self) -> int:
        """The letters that have scrolled off to the left, to keep the caret in view."""
        first, room = self._at, self._room.width - self.width_of("……")
        while first and self.width_of(self.text[first - 1 : self._at]) <= room:
            first -= 1
        return first

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        room, first = self._room, self._first_shown
        painter.fill(self.rect, paint.CONTROL, RADIUS)
        ink = paint.TEXT if self.text else paint.QUIET
        painter.write(self.text[first:] or self.hint, room, paint.BODY, ink)
        if self.caret is not None:
            x = room.x + self.width_of(self.text[first : self._at])
            painter.fill(FRect(x - 1, room.centery - 9, 1.5, 18), paint.ACCENT)
        if self.text:
            x, y = self.clear_button.center
            ink = paint.TEXT if pointer and self.part_at(pointer) else paint.QUIET
            for slope in (-4, 4):
                painter.stroke([(x - 4, y - slope), (x + 4, y + slope)], ink, 1.7)

    def part_at(self, point: Point) -> int | None:
        return int(self.clear_button.collidepoint(point))

    def press(self, point: Point) -> None:
        if self.part_at(point):
            self._replace(0, len(self.text), "")
            return
        first, across = self._first_shown, point[0] - self._room.x
        places = range(first, len(self.text) + 1)
        self.move_caret(
            min(places, key=lambda at: abs(self.width_of(self.text[first:at]) - across))
        )

    def key(self, event: Event) -> bool:
        key, at, end = event.key, self._at, len(self.text)
        if key in SIDEWAYS:
            self.move_caret(min(max(at + SIDEWAYS[key], 0), end))
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move_caret(0 if key == pygame.K_HOME else end)
        elif key == pygame.K_BACKSPACE:
            self._replace(max(0, at - 1), at, "")
        elif key == pygame.K_DELETE:
            self._replace(at, at + 1, "")
        elif key == pygame.K_v and event.mod & SHORTCUT:
            self.enter_text(" ".join(pygame.scrap.get_text().split()))
        else:
            return False
        return True

    def enter_text(self, text: str) -> None:
        self._replace(self._at, self._at, text[: max(0, LONGEST_TEXT - len(self.text))])

    def _replace(self, start: int, end: int, letters: str) -> None:
        self.change(self.text[:start] + letters + self.text[end:])
        self.move_caret(start + len(letters))
