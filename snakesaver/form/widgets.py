"""The simple controls. Each shows a value that it was given, and calls back to change it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import pygame
from pygame import Event, FRect

from snakesaver.colours import Colour, mix
from snakesaver.form import paint
from snakesaver.form.model import Action, Tone
from snakesaver.form.paint import Painter, Point, TextStyle

RADIUS = 8
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


@dataclass
class Widget:
    """Something drawn in `rect`. One with a `name` can take the keyboard's focus."""

    rect: FRect
    _: KW_ONLY
    name: str = ""
    clip: FRect | None = None  # The part of the window through which it is seen, if it scrolls.

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        """Draw it. `pointer` is given while the mouse is over it."""

    def part_at(self, point: Point) -> int | None:
        """Return which part lights up under the mouse, if it has several."""
        return None

    def press(self, point: Point) -> None:
        """Respond to the mouse's main button."""

    def drag(self, point: Point) -> None:
        """Respond to the mouse moving after a press that began here."""

    def key(self, event: Event) -> bool:
        """Respond to a key while it has the focus, and return whether the key was used."""
        return False

    def enter_number(self, digits: str) -> None:
        """Respond to the digits typed since the last other key."""

    def enter_text(self, text: str) -> None:
        """Respond to letters, as the keyboard's layout or an input method makes them."""

    @property
    def focus_ring(self) -> FRect:
        return self.rect.inflate(6, 6)

    def is_under(self, point: Point) -> bool:
        return self.rect.collidepoint(point) and (not self.clip or self.clip.collidepoint(point))


@dataclass
class Drawing(Widget):
    """Decoration, drawn by a function of the painter and its rectangle."""

    drawn_by: Callable[[Painter, FRect], object]

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        self.drawn_by(painter, self.rect)


@dataclass
class Plate(Widget):
    colour: Colour
    radius: float = 0
    rim: Colour | None = None

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        painter.fill(self.rect, self.colour, self.radius)
        if self.rim:
            painter.outline(self.rect, self.rim, self.radius)


@dataclass
class Label(Widget):
    """Lines of text, which share the rectangle's height."""

    lines: Sequence[str]
    style: TextStyle = paint.BODY
    colour: Colour = paint.TEXT
    align: float = 0

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        for index, text in enumerate(self.lines):
            height = self.rect.height / len(self.lines)
            line = self.rect.move_to(y=self.rect.y + index * height, h=height)
            painter.write(text, line, self.style, self.colour, self.align)


@dataclass
class Button(Widget):
    action: Action

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        tone = self.action.tone
        if tone is Tone.PLAIN:
            face, ink, style = paint.CONTROL, paint.TEXT, paint.BODY
        elif tone is Tone.WARNING:
            face, ink, style = (
                mix(paint.GROUND, paint.TONES[tone], 0.16),
                paint.TONES[tone],
                paint.BODY,
            )
        else:
            face, ink, style = paint.TONES[tone], paint.GROUND, paint.STRONG
        painter.fill(self.rect, mix(face, paint.TEXT, 0.12) if pointer else face, RADIUS)
        painter.write(self.action.label, self.rect, style, ink, 0.5)

    def press(self, point: Point) -> None:
        self.action.run()

    def key(self, event: Event) -> bool:
        if event.key not in (pygame.K_SPACE, *ENTER):
            return False
        self.action.run()
        return True


class Link(Button):
    """A button that looks like a link, since it leads out of the window."""

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        ink = mix(paint.ACCENT, paint.TEXT, 0.5) if pointer else paint.ACCENT
        painter.write(self.action.label, self.rect, paint.SMALL, ink)
        painter.fill(self.rect.move_to(y=self.rect.centery + 9, h=1), mix(paint.PANEL, ink, 0.45))


@dataclass
class Toggle(Widget):
    """A switch at the right of its rectangle, all of which can be clicked."""

    on: bool
    change: Callable[[bool], object]

    @property
    def _track(self) -> FRect:
        return FRect(0, 0, 42, 24).move_to(midright=self.rect.midright)

    @property
    def focus_ring(self) -> FRect:
        return self._track.inflate(8, 8)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        track, colour = self._track, paint.ACCENT if self.on else paint.RAISED
        painter.fill(track, mix(colour, paint.TEXT, 0.12) if pointer else colour, 12)
        x = track.right - 12 if self.on else track.left + 12
        painter.disc((x, track.centery), 9, paint.GROUND if self.on else paint.TEXT)

    def press(self, point: Point) -> None:
        self.change(not self.on)

    def key(self, event: Event) -> bool:
        if event.key not in (pygame.K_SPACE, *SIDEWAYS):
            return False
        self.change(not self.on)
        return True


@dataclass
class NumberControl(Widget):
    """A number from `least` to `most`, which the arrow keys change and digits replace."""

    value: int
    least: int
    most: int
    change: Callable[[int], object]

    def _set(self, value: int) -> None:
        self.change(min(max(value, self.least), self.most))

    def key(self, event: Event) -> bool:
        if event.key not in SIDEWAYS:
            return False
        self._set(self.value + SIDEWAYS[event.key])
        return True

    def enter_number(self, digits: str) -> None:
        while int(digits) > self.most and len(digits) > 1:
            digits = digits[1:]
        self._set(int(digits))


@dataclass
class Slider(NumberControl):
    """A knob on a track. Over a wide range the track is logarithmic, to give small values room."""

    in_force: bool = True  # If not, the saver chooses the number until the knob is moved.

    KNOB = 9

    def _share(self, value: int) -> float:
        """Return how far along the track a value is, from 0 to 1."""
        if self.most > 10 * self.least > 0:
            return math.log(value / self.least) / math.log(self.most / self.least)
        return (value - self.least) / (self.most - self.least)

    def _x_of(self, value: int) -> float:
        return self.rect.x + self.KNOB + self._share(value) * (self.rect.width - 2 * self.KNOB)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        track, x = self.rect.inflate(0, 4 - self.rect.height), self._x_of(self.value)
        painter.fill(track, paint.RAISED, 2)
        if self.in_force:
            painter.fill(track.move_to(w=x - track.x), paint.ACCENT, 2)
        ink = paint.TEXT if self.in_force or pointer else paint.FAINT
        painter.disc((x, track.centery), self.KNOB + 1 if pointer else self.KNOB, ink)

    def press(self, point: Point) -> None:
        if abs(point[0] - self._x_of(self.value)) > self.KNOB:  # Taking hold of it moves nothing.
            self.drag(point)

    def drag(self, point: Point) -> None:
        values = range(self.least, self.most + 1)
        self.change(min(values, key=lambda value: abs(self._x_of(value) - point[0])))


@dataclass
class Stepper(NumberControl):
    """A number between a minus and a plus, which take longer strides among large numbers."""

    unit: str = ""

    def end(self, direction: int) -> FRect:
        """Return the minus button for -1, and the plus button for 1."""
        square = self.rect.move_to(w=self.rect.height)
        return square if direction < 0 else square.move_to(right=self.rect.right)

    def part_at(self, point: Point) -> int | None:
        return next((side for side in (-1, 1) if self.end(side).collidepoint(point)), None)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        painter.fill(self.rect, paint.CONTROL, RADIUS)
        text, ink = f"{self.value} {self.unit}".strip(), paint.TEXT if self.value else paint.QUIET
        painter.write(text, self.rect, paint.STRONG if self.value else paint.BODY, ink, 0.5)
        for direction, limit in ((-1, self.least), (1, self.most)):
            end, enabled = self.end(direction), self.value != limit
            if enabled and pointer and end.collidepoint(pointer):
                painter.fill(end.inflate(-4, -4), paint.RAISED, RADIUS - 2)
            (x, y), ink = end.center, paint.TEXT if enabled else paint.FAINT
            painter.stroke([(x - 4.5, y), (x + 4.5, y)], ink, 1.7)
            if direction > 0:
                painter.stroke([(x, y - 4.5), (x, y + 4.5)], ink, 1.7)

    def press(self, point: Point) -> None:
        if self.end(1).collidepoint(point):
            stride = self._stride(self.value)
            self._set((self.value // stride + 1) * stride)
        elif self.end(-1).collidepoint(point):
            stride = self._stride(self.value - 1)
            self._set((self.value - 1) // stride * stride)

    @staticmethod
    def _stride(value: int) -> int:
        if value < 10:
            return 1
        return 5 if value < 60 else 30


@dataclass
class Scrollbar(Widget):
    """The bar beside `viewport`, through which content `height` tall is seen from `offset`."""

    viewport: FRect
    height: float
    offset: float
    scroll_to: Callable[[float], object]

    @property
    def _thumb(self) -> FRect:
        length = max(24, self.rect.height * self.viewport.height / self.height)
        share = self.offset / (self.height - self.viewport.height)
        return FRect(self.rect.centerx - 3, self.rect.y + share * (self.rect.h - length), 6, length)

    def draw(self, painter: Painter, pointer: Point | None) -> None:
        painter.fill(self._thumb, paint.QUIET if pointer else paint.FAINT, 3)

    def press(self, point: Point) -> None:
        if not self._thumb.top <= point[1] <= self._thumb.bottom:
            self.slide(point[1] - self._thumb.centery)

    def slide(self, distance: float) -> None:
        """Move the thumb down by `distance`."""
        travel = max(1, self.rect.height - self._thumb.height)
        self.scroll_to(self.offset + distance / travel * (self.height - self.viewport.height))
