"""The form as a whole: it takes the mouse and the keyboard, and draws itself."""

import math
from collections.abc import Sequence

import pygame
from pygame import Event, FRect, Rect, Surface

from snakesaver.form import paint
from snakesaver.form.layout import CARD_RADIUS, FormLayout, scale_for
from snakesaver.form.model import FormModel
from snakesaver.form.paint import Painter, Point
from snakesaver.form.pickers import UPRIGHT
from snakesaver.form.pictures import Preview, Thumbnails
from snakesaver.form.rows import Places
from snakesaver.form.widgets import ENTER, RADIUS, SIDEWAYS, Button, Scrollbar, Slider, Widget

WHEEL_POINTS = 60
PAGING = {pygame.K_PAGEUP: -0.9, pygame.K_PAGEDOWN: 0.9}  # Of what is in view.
CONTEXT = 64  # Points kept in view above and below the focus, so that its label shows.
GROWING = "Growing the snake…"
DIMMED = (110, 110, 110)  # What lies behind a dialog is multiplied by this.


class Form:
    """The picture of the window is `surface`. The positions in events are its pixels."""

    def __init__(
        self, model: FormModel, thumbnails: Thumbnails, preview: Preview, size: tuple[int, int]
    ) -> None:
        self._model, self._thumbnails, self._preview = model, thumbnails, preview
        self.painter = Painter()
        self._places = Places()
        self._focus_before_dialog = self._places.focus
        self._focus_is_shown = False  # Only people who use the keyboard need to see it.
        self._dialog = model.dialog
        self._pointer: Point | None = None
        self._pressed: Widget | None = None
        self._pressed_at: Point = (0, 0)
        self._digits = ""
        self._is_growing = False
        self.resize(size)

    @property
    def surface(self) -> Surface:
        return self.painter.surface

    def resize(self, size: tuple[int, int]) -> None:
        self.painter.surface, self.painter.scale = Surface(size, depth=32), scale_for(size)
        self.update()

    def update(self) -> None:
        """Lay the form out again, after the model has changed."""
        self._places.is_dragging = isinstance(self._pressed, Slider)
        self.layout = FormLayout(self._model, self.painter, self._thumbnails, self._places)
        self._is_stale = True
        dialog = self._model.dialog
        if dialog is self._dialog:
            return
        if not self._dialog:
            self._focus_before_dialog = self._places.focus
        if not dialog:
            self._places.focus = self._focus_before_dialog
        elif dialog.actions:
            self._places.focus = dialog.actions[0].label
        self._dialog = dialog

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._press_key(event)
        elif event.type == pygame.MOUSEMOTION and not self._pressed:
            self._hover(self._in_points(event.pos))
            return
        elif event.type == pygame.MOUSEMOTION:
            self._drag(self._in_points(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press_button(self._in_points(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release_button(self._in_points(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            self._turn_wheel(event.precise_y)
        elif event.type == pygame.TEXTINPUT and (focused := self.layout.named(self._places.focus)):
            focused.enter_text(event.text)
        elif event.type == pygame.DROPFILE and not self._dialog:
            self._take_picture(event.file)
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = None
        else:
            return
        self.update()

    def _take_picture(self, path: str) -> None:
        if self._model.take_picture(path):
            self._places.cursors.pop("sign", None)
            self._places.focus = "sign"
            self._show_focus()
            self._focus_is_shown = False

    def _in_points(self, pixel: Point) -> Point:
        return pixel[0] / self.painter.scale, pixel[1] / self.painter.scale

    def _control_at(self, point: Point) -> Widget | None:
        controls = (w for w in self.layout.widgets if w.name or isinstance(w, Scrollbar))
        return next((widget for widget in controls if widget.is_under(point)), None)

    def _scrollbars(self) -> list[Scrollbar]:
        return [widget for widget in self.layout.widgets if isinstance(widget, Scrollbar)]

    def _hover(self, point: Point) -> None:
        """Move the pointer. The form is drawn again only if something else lights up."""
        before, self._pointer = self._hovered(), point
        self._is_stale |= self._hovered() != before

    def _hovered(self) -> tuple[Widget, int | None] | None:
        if self._pointer and (control := self._control_at(self._pointer)):
            return control, control.part_at(self._pointer)
        return None

    def _drag(self, point: Point) -> None:
        self._pointer = point
        if isinstance(self._pressed, Scrollbar):
            self._pressed.slide(point[1] - self._pressed_at[1])
        elif self._pressed:
            self._pressed.drag(point)

    def _press_button(self, point: Point) -> None:
        self._pointer = self._pressed_at = point
        self._focus_is_shown, self._digits = False, ""
        control = self._control_at(point)
        if control and not isinstance(control, Button):  # A button acts when it is released.
            control.press(point)
            self.update()
        elif not self._dialog and self.layout.preview.collidepoint(point):
            control = Button(self.layout.preview, self._model.fullscreen_action)
        self._pressed = self._control_at(point) if isinstance(control, Scrollbar) else control
        self._places.focus = control.name if control and control.name else self._places.focus

    def _release_button(self, point: Point) -> None:
        pressed, self._pressed = self._pressed, None
        if isinstance(pressed, Button) and pressed.is_under(point):
            pressed.press(point)

    def _turn_wheel(self, notches: float) -> None:
        for bar in self._scrollbars():
            if self._dialog or (self._pointer and bar.viewport.collidepoint(self._pointer)):
                bar.scroll_to(bar.offset - notches * WHEEL_POINTS)

    def _press_key(self, event: Event) -> None:
        key, focused = event.key, self.layout.named(self._places.focus)
        self._digits = self._digits[-3:] + event.unicode if event.unicode.isdecimal() else ""
        if key == pygame.K_ESCAPE:
            self.go_back()
        elif key in PAGING:
            for bar in self._scrollbars():
                bar.scroll_to(bar.offset + PAGING[key] * bar.viewport.height)
        elif focused and self._digits:
            focused.enter_number(self._digits)
        elif focused and focused.key(event):
            self._show_focus()
        elif key == pygame.K_TAB:
            self._move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif key in UPRIGHT or key in SIDEWAYS:
            self._move_focus((UPRIGHT | SIDEWAYS)[key])
        elif key in ENTER and not self._dialog:
            self._model.save_and_close()

    def go_back(self) -> None:
        """Leave the dialog if there is one, or else the window."""
        if not self._dialog:
            self._model.ask_to_close()
        elif self._dialog.actions:
            self._dialog.actions[0].run()

    def _move_focus(self, step: int) -> None:
        if stops := [widget.name for widget in self.layout.widgets if widget.name]:
            place = stops.index(self._places.focus) + step if self._places.focus in stops else 0
            self._places.focus = stops[place % len(stops)]
            self._show_focus()

    def _show_focus(self) -> None:
        """Draw a ring round the focus from now on, and scroll it into view."""
        self._focus_is_shown = True
        self.update()
        focused = self.layout.named(self._places.focus)
        for bar in self._scrollbars():
            if focused and focused.clip == bar.viewport:
                wanted = focused.focus_ring.inflate(0, 2 * CONTEXT)
                bar.scroll_to(bar.offset + wanted.y - wanted.clamp(bar.viewport).y)

    def draw(self, seconds: float, is_seen: bool = True) -> list[Rect]:
        """Play `seconds` of the preview, and return the parts of `surface` that changed."""
        place, moved = self.painter.pixels(self.layout.preview), []
        if self._plays(is_seen):
            moved = self._preview.advance(seconds, self._model.draft.settings, place.size)
        if self._is_stale or self._is_growing != self._preview.is_growing:
            self._is_stale, self._is_growing = False, self._preview.is_growing
            self._draw_everything()
            return [self.surface.get_rect()]
        return self._copy_from_preview(moved, place)

    def rest(self, is_seen: bool) -> float:
        """Return the seconds for which nothing will need drawing, unless there is input."""
        if self._is_stale:
            return 0
        return self._preview.rest(self._model.draft.settings) if self._plays(is_seen) else math.inf

    def _plays(self, is_seen: bool) -> bool:
        return is_seen and not self._dialog  # A dialog may say that the program's files have gone.

    def _copy_from_preview(self, parts: Sequence[Rect], place: Rect) -> list[Rect]:
        """Copy just these parts of the preview, unless one touches what is drawn over it."""
        corner, rim = (2 * math.ceil(length * self.painter.scale) for length in (CARD_RADIUS, 1))
        wide, tall = place.inflate(-rim, -corner), place.inflate(-corner, -rim)
        rects = [part.move(place.topleft) for part in parts]
        if any(self._is_growing or not (wide.contains(r) or tall.contains(r)) for r in rects):
            self._draw_preview()
            return [place]
        for part, rect in zip(parts, rects, strict=True):
            self.surface.blit(self._preview.surface, rect, part)
        return rects

    def _draw_preview(self) -> None:
        painter, place = self.painter, self.layout.preview
        painter.picture(self._preview.surface, place, CARD_RADIUS, paint.GROUND)
        painter.outline(place, paint.HAIRLINE, CARD_RADIUS)
        if self._is_growing:
            note = FRect(0, 0, painter.width_of(GROWING, paint.BODY) + 32, 36)
            note.center = place.center
            painter.fill(note, paint.CONTROL, note.height / 2)
            painter.write(GROWING, note, paint.BODY, paint.TEXT, 0.5)

    def _draw_everything(self) -> None:
        self.surface.fill(paint.GROUND)
        self._draw_preview()
        if self._dialog:
            self._draw_widgets(self.layout.behind, None)
            self.surface.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        self._draw_widgets(self.layout.widgets, self._pointer)
        if self._focus_is_shown and (focused := self.layout.named(self._places.focus)):
            self._clip_to(focused.clip)
            self.painter.outline(focused.focus_ring, paint.TEXT, RADIUS + 3, 2)
            self._clip_to(None)

    def _draw_widgets(self, widgets: Sequence[Widget], pointer: Point | None) -> None:
        for widget in widgets:
            self._clip_to(widget.clip)
            widget.draw(self.painter, pointer if pointer and widget.is_under(pointer) else None)
        self._clip_to(None)

    def _clip_to(self, rect: FRect | None) -> None:
        self.surface.set_clip(self.painter.pixels(rect) if rect else None)
