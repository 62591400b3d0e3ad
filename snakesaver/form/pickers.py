"""The controls that pick one option, or several to take turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import pygame
from pygame import Event, FRect, Surface, Vector2

from snakesaver.colours import mix
from snakesaver.form import paint
from snakesaver.form.draft import Option
from snakesaver.form.paint import Painter, Point, TextStyle
from snakesaver.form.widgets import RADIUS, SIDEWAYS, Label, Widget
from snakesaver.settings.options import AUTO, ROTATE

UPRIGHT = {pygame.K_UP: -1, pygame.K_DOWN: 1}
KEEPING_THE_CHOICE = pygame.KMOD_SHIFT | pygame.KMOD_CTRL
BOX = 18  # The side of a tick box. The mouse may miss it by half as much again.


@dataclass
class Picker(Widget, ABC):
    """Options in rows of equal cells. It is one stop for Tab, and the arrow keys pick.

    With `move_cursor`, options have tick boxes, and `chosen` is a tuple if several are ticked.
    The arrow keys then move only the `cursor`, as they do with Shift or Ctrl, and Space ticks.
    """

    options: Sequence[Option]
    chosen: Any
    change: Callable[[Any], object]
    _: KW_ONLY
    cursor: int | None = None
    move_cursor: Callable[[int | None], object] | None = None

    @property
    def columns(self) -> int:
        return len(self.options)

    @property
    def _ticked(self) -> tuple[Any, ...]:
        return self.chosen if isinstance(self.chosen, tuple) else (self.chosen,)

    @property
    def _index(self) -> int:
        if self.cursor is not None and self.cursor < len(self.options):
            return self.cursor
        return [option.value for option in self.options].index(self._ticked[0])

    def has_box(self, option: Option) -> bool:
        return self.move_cursor is not None and option.value not in (ROTATE, AUTO)

    def box(self, cell: FRect) -> FRect:
        """Return the place of the tick box in an option's cell."""
        return FRect(cell.x + 12, cell.centery - BOX / 2, BOX, BOX)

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
            cell, chosen = self.cell(index), option.value in self._ticked
            self.draw_option(painter, option, cell, chosen, index == hovered)
            if self.has_box(option):
                _draw_box(painter, self.box(cell), chosen, index == hovered)

    @abstractmethod
    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None: ...

    def press(self, point: Point) -> None:
        if (index := self.part_at(point)) is None:
            return
        if self.box(self.cell(index)).inflate(BOX, BOX).collidepoint(point):
            self._tick(index)
        else:
            self._pick(index)

    def _pick(self, index: int) -> None:
        if self.move_cursor:
            self.move_cursor(None)
        self.change(self.options[index].value)

    def _tick(self, index: int) -> None:
        """Add an option to those that take turns, or take it out unless it is the last."""
        option = self.options[index]
        if not (self.move_cursor and self.has_box(option)):
            self._pick(index)
            return
        boxes = [each.value for each in self.options if self.has_box(each)]
        others = [value for value in self._ticked if value in boxes and value != option.value]
        ticked = others if others and option.value in self._ticked else [*others, option.value]
        self.move_cursor(index)
        self.change(tuple(ticked) if len(ticked) > 1 else ticked[0])

    def key(self, event: Event) -> bool:
        key = event.key
        if key == pygame.K_SPACE:
            self._tick(self._index)
            return True
        if key in SIDEWAYS:
            index = (self._index + SIDEWAYS[key]) % len(self.options)
        elif key in UPRIGHT:
            index = self._index + UPRIGHT[key] * self.columns
        else:
            return False
        if not 0 <= index < len(self.options):
            return False  # Past the top or bottom row, the key moves the focus instead.
        if self.move_cursor and (len(self._ticked) > 1 or event.mod & KEEPING_THE_CHOICE):
            self.move_cursor(index)
        else:
            self._pick(index)
        return True


def _draw_box(painter: Painter, box: FRect, ticked: bool, hovered: bool) -> None:
    painter.fill(box, paint.ACCENT if ticked else paint.PANEL, 5)
    if ticked:
        x, y = box.center
        painter.stroke([(x - 4, y), (x - 1, y + 3), (x + 4, y - 3)], paint.GROUND, 2)
    else:
        painter.outline(box, paint.QUIET if hovered else paint.FAINT, 5, 1.5)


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
        return super().focus_ring if self.move_cursor else self.rect.inflate(6, 6)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        painter.fill(self.rect, paint.CONTROL, RADIUS)
        super().draw(painter, pointer)

    def draw_option(
        self, painter: Painter, option: Option, cell: FRect, chosen: bool, hovered: bool
    ) -> None:
        if chosen:
            painter.fill(cell.inflate(-6, -6), mix(paint.RAISED, paint.TEXT, 0.08), RADIUS - 2)
        if self.has_box(option):
            cell = cell.move_to(x=cell.x + BOX + 6, w=cell.width - BOX - 6)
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
        if not self.has_box(option):
            centre = self.box(cell).center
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
    CAPTION = 26

    @property
    def columns(self) -> int:
        return self.pictures_across

    @classmethod
    def row_height(cls, cell_width: float) -> float:
        return (cell_width - cls.GAP) * 0.6 + cls.GAP + cls.CAPTION

    def box(self, cell: FRect) -> FRect:
        return FRect(cell.x + self.GAP / 2, cell.bottom - self.CAPTION + 2, BOX - 3, BOX - 3)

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
        caption = FRect(frame.x, frame.bottom + 4, frame.width, self.CAPTION - 4)
        if self.has_box(option):
            caption = caption.move_to(x=caption.x + BOX + 2, w=caption.width - BOX + 4)
        ink = paint.TEXT if chosen or hovered else paint.QUIET
        painter.write(option.label, caption, paint.SMALL, ink)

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
