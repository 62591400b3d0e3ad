"""The controls that pick one option from several."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pygame
from pygame import FRect, Surface, Vector2

from snakesaver.colours import mix
from snakesaver.form import paint
from snakesaver.form.draft import Option
from snakesaver.form.paint import Painter, Point, TextStyle
from snakesaver.form.widgets import RADIUS, SIDEWAYS, Label, Widget
from snakesaver.settings.options import ROTATE

UPRIGHT = {pygame.K_UP: -1, pygame.K_DOWN: 1}


@dataclass
class Picker(Widget, ABC):
    """Options in rows of equal cells. It is one stop for Tab, and the arrow keys pick."""

    options: Sequence[Option]
    chosen: Any
    change: Callable[[Any], object]

    @property
    def columns(self) -> int:
        return len(self.options)

    @property
    def _index(self) -> int:
        return [option.value for option in self.options].index(self.chosen)

    def cell(self, index: int) -> FRect:
        """Return the place of an option."""
        rows = -(-len(self.options) // self.columns)
        width, height = self.rect.width / self.columns, self.rect.height / rows
        row, column = divmod(index, self.columns)
        return FRect(self.rect.x + column * width, self.rect.y + row * height, width, height)

    @property
    def focus_ring(self) -> FRect:
        return self.cell(self._index)

    def part_at(self, point: Point) -> int | None:
        indexes = range(len(self.options))
        return next((index for index in indexes if self.cell(index).collidepoint(point)), None)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        hovered = self.part_at(pointer) if pointer else None
        for index, option in enumerate(self.options):
            chosen = option.value == self.chosen
            self.draw_option(painter, option, self.cell(index), chosen, index == hovered)

    @abstractmethod
    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None: ...

    def press(self, point: Point) -> None:
        if (index := self.part_at(point)) is not None:
            self.change(self.options[index].value)

    def key(self, key: int) -> bool:
        if key in SIDEWAYS:
            index = (self._index + SIDEWAYS[key]) % len(self.options)
        elif key in UPRIGHT:
            index = self._index + UPRIGHT[key] * self.columns
        else:
            return False
        if not 0 <= index < len(self.options):
            return False  # Past the top or bottom row, the key moves the focus instead.
        self.change(self.options[index].value)
        return True


@dataclass
class Tabs(Picker):
    """The titles of pages. `widths` are those of their labels."""

    widths: Sequence[float]

    GAP = 28

    def cell(self, index: int) -> FRect:
        left = self.rect.x + sum(self.widths[:index]) + index * self.GAP
        return self.rect.move_to(x=left, w=self.widths[index] + self.GAP)

    @property
    def focus_ring(self) -> FRect:
        return super().focus_ring.inflate(-8, -12)

    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None:
        ink = paint.TEXT if chosen or hovered else paint.QUIET
        painter.write(option.label, cell, paint.STRONG if chosen else paint.BODY, ink, 0.5)
        if chosen:
            underline = cell.inflate(-self.GAP, 0).move_to(y=cell.bottom - 3, h=3)
            painter.fill(underline, paint.ACCENT, 1.5)


class Segments(Picker):
    """A few short options, side by side."""

    @property
    def focus_ring(self) -> FRect:
        return self.rect.inflate(6, 6)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        painter.fill(self.rect, paint.CONTROL, RADIUS)
        super().draw(painter, pointer)

    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None:
        if chosen:
            painter.fill(cell.inflate(-6, -6), mix(paint.RAISED, paint.TEXT, 0.08), RADIUS - 2)
        ink = paint.TEXT if chosen or hovered else paint.QUIET
        painter.write(option.label, cell, paint.STRONG if chosen else paint.BODY, ink, 0.5)


class RadioList(Picker):
    """Options one above another, each with its description."""

    INDENT = 42

    @property
    def columns(self) -> int:
        return 1

    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None:
        behind = paint.PANEL
        if chosen or hovered:
            behind = (
                mix(paint.PANEL, paint.ACCENT, 0.1) if chosen else mix(behind, paint.TEXT, 0.04)
            )
            painter.fill(cell.inflate(0, -2), behind, RADIUS)
        centre = cell.x + 21, cell.centery
        painter.disc(centre, 9, paint.ACCENT if chosen else paint.FAINT)
        painter.disc(centre, 4 if chosen else 7.4, behind)
        room = cell.move_to(x=cell.x + self.INDENT, w=cell.width - self.INDENT - 6)
        for label in captioned(painter, option.label, paint.BODY, option.description, room):
            label.draw(painter, None)


@dataclass
class Gallery(Picker):
    """Options as pictures. `picture_of` takes an option's value and a size in pixels."""

    picture_of: Callable[[Any, tuple[int, int]], Surface]
    pictures_across: int

    GAP = 10
    CAPTION = 24

    @property
    def columns(self) -> int:
        return self.pictures_across

    @classmethod
    def row_height(cls, cell_width: float) -> float:
        return (cell_width - cls.GAP) * 0.6 + cls.GAP + cls.CAPTION

    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None:
        frame = cell.inflate(-self.GAP, -self.GAP)
        frame.height -= self.CAPTION
        picture = self.picture_of(option.value, painter.pixels(frame).size)
        painter.picture(picture, frame, 7, paint.PANEL)
        if option.value == ROTATE:
            _draw_rotation_badge(painter, frame.center)
        if chosen:
            painter.outline(frame.inflate(8, 8), paint.ACCENT, 11, 2)
        else:
            painter.outline(frame, paint.QUIET if hovered else paint.RAISED, 7)
        caption = FRect(frame.x, frame.bottom + 4, frame.width, self.CAPTION - 2)
        ink = paint.TEXT if chosen or hovered else paint.QUIET
        painter.write(option.label, caption, paint.SMALL, ink, 0.5)

    @property
    def focus_ring(self) -> FRect:
        return super().focus_ring.inflate(5, 3).move(0, -1)


def _draw_rotation_badge(painter: Painter, centre: Point) -> None:
    """Draw an arrow that goes round in a circle."""
    painter.disc(centre, 16, paint.RAISED)
    painter.disc(centre, 15, paint.PANEL)
    arc = [Vector2(7, 0).rotate(degrees) + centre for degrees in range(25, 341, 15)]
    tip = arc[-1]
    head = [tip + Vector2(-4.5, -0.5), tip, tip + Vector2(1.5, -4.5)]
    for line in (arc, head):
        painter.stroke([(point.x, point.y) for point in line], paint.TEXT, 1.8)


def captioned(
    painter: Painter, title: str, style: TextStyle, note: str, rect: FRect
) -> list[Label]:
    """Return a title over a quieter note, which may wrap, together halfway down `rect`."""
    lines = painter.wrap(note, paint.SMALL, rect.width)
    top = rect.centery - caption_height(painter, note, rect.width) / 2
    first = rect.move_to(y=top, h=paint.BODY.line_height)
    rest = rect.move_to(y=first.bottom, h=len(lines) * paint.SMALL.line_height)
    return [Label(first, [title], style), Label(rest, lines, paint.SMALL, paint.QUIET)]


def caption_height(painter: Painter, note: str, width: float) -> float:
    lines = painter.wrap(note, paint.SMALL, width)
    return paint.BODY.line_height + len(lines) * paint.SMALL.line_height
