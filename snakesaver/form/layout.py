"""Where everything is in the window: pages at the left, the preview and the status at the right."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from snakesaver import __version__
from snakesaver.colours import mix
from snakesaver.form import paint
from snakesaver.form.draft import Option
from snakesaver.form.model import Action, Dialog, FormModel, Tone
from snakesaver.form.paint import Painter
from snakesaver.form.pickers import Tabs
from snakesaver.form.pictures import Thumbnails
from snakesaver.form.rows import CONTROL_HEIGHT, Page, Places, Stack
from snakesaver.form.widgets import (
    Button,
    Drawing,
    Label,
    Link,
    Plate,
    Scrollbar,
    Stepper,
    Widget,
)
from snakesaver.settings.kinds import Number
from snakesaver.settings.table import Group
from snakesaver.wording import counted

SIZE = 1380, 760  # In points. A larger window enlarges everything.
SMALLEST = 1120, 624  # Down to here things only move closer; in less they shrink.
MARGIN = 24
HEADER = 64
FOOTER = 62
TABS = 42
PADDING = 18  # Inside the status card.
CARD_RADIUS = 12
DIALOG_WIDTH = 620
LOW_WINDOW = 700  # In less height, smaller pictures spare the user some scrolling.


def window_size(screen: tuple[int, int]) -> tuple[int, int]:
    """Return the size at which to open: larger on a dense screen, and never too large for it."""
    density = max(1, min(screen) / 1080)
    width, height = min(SIZE[0] * density, 0.97 * screen[0]), SIZE[1] * density
    return round(width), round(min(height, 0.88 * screen[1]))


def scale_for(pixels: tuple[int, int]) -> float:
    """Return the pixels to a point in a window of this size."""

    def fitting(size: tuple[int, int]) -> float:
        return min(pixels[0] / size[0], pixels[1] / size[1])

    return max(fitting(SIZE), min(1, fitting(SMALLEST)), 0.25)


class FormLayout:
    """The widgets for the model as it is now, in the order of drawing and of the Tab key."""

    def __init__(
        self,
        model: FormModel,
        painter: Painter,
        thumbnails: Thumbnails,
        places: Places,
    ) -> None:
        self._model, self._painter, self._scrolls = model, painter, places.scrolls
        self._thumbnails, self._places = thumbnails, places
        width, height = (length / painter.scale for length in painter.surface.size)
        self.window = FRect(0, 0, width, height)
        self.widgets: list[Widget] = []
        side = FRect(0, 0, min(520, width * 0.45), height - FOOTER)
        self._add_side(side)
        self._add_main(FRect(side.right + MARGIN, 0, width - side.width - 2 * MARGIN, side.height))
        self._add_footer(FRect(0, side.bottom, width, FOOTER))
        self.behind: list[Widget] = []  # What a dialog covers.
        if model.dialog:
            self.behind, self.widgets = self.widgets, []
            self._add_dialog(model.dialog)
        else:
            self._scrolls.pop("dialog", None)

    def named(self, name: str) -> Widget | None:
        return next((widget for widget in self.widgets if name and widget.name == name), None)

    def _add(self, *widgets: Widget) -> None:
        self.widgets += widgets

    def _add_scrolling(self, key: object, stack: Stack, viewport: FRect) -> None:
        """Add a stack that is seen through `viewport`, with a scrollbar if it is too tall."""
        hidden = max(0, stack.height - viewport.height)
        offset = self._scrolls[key] = min(max(self._scrolls.get(key, 0), 0), hidden)
        for widget in stack.widgets:
            widget.rect, widget.clip = widget.rect.move(0, viewport.y - offset), viewport
        self._add(*stack.widgets)
        if hidden >= 1:
            bar = FRect(viewport.right - 16, viewport.y + 4, 16, viewport.height - 8)
            scroll_to = partial(self._scrolls.__setitem__, key)
            self._add(Scrollbar(bar, viewport, stack.height, offset, scroll_to))

    def _buttons(self, actions: Sequence[Action], strip: FRect, align: float = 1) -> list[Button]:
        """Return buttons side by side, at the left (`align` 0) or the right (1) of `strip`."""
        widths = [
            max(96, self._painter.width_of(each.label, paint.STRONG) + 28) for each in actions
        ]
        left = strip.x + align * (strip.width - sum(widths) - 10 * (len(actions) - 1))
        buttons = []
        for action, width in zip(actions, widths, strict=True):
            place = FRect(left, strip.centery - CONTROL_HEIGHT / 2, width, CONTROL_HEIGHT)
            buttons.append(Button(place, action, name=action.label))
            left += width + 10
        return buttons

    def _add_side(self, side: FRect) -> None:
        model, inside = self._model, side.inflate(-2 * MARGIN, 0)
        icon = FRect(inside.x, 16, 34, 34)
        title = icon.move_to(x=icon.right + 12, w=self._painter.width_of("Snakesaver", paint.TITLE))
        version = title.move_to(x=title.right + 10, y=title.y + 2, w=120)
        pages = [Option(page, page.value) for page in model.pages]
        widths = [self._painter.width_of(page.label, paint.STRONG) for page in pages]
        tabs = inside.move_to(y=HEADER - 4, h=TABS).inflate(Tabs.GAP, 0)
        self._add(
            Plate(side, paint.PANEL),
            Plate(FRect(side.right, 0, 1, side.height), paint.HAIRLINE),
            Plate(FRect(0, tabs.bottom - 1, side.width, 1), paint.HAIRLINE),
            Drawing(icon, self._draw_icon),
            Label(title, ["Snakesaver"], paint.TITLE),
            Label(version, [__version__], paint.SMALL, paint.QUIET),
            Tabs(tabs, pages, model.page, model.turn_to, widths, name="page"),
        )
        columns = 5 if self.window.height < LOW_WINDOW else 4
        own_themes = Action("Make your own theme in the settings folder", model.open_folder)
        page = Page(
            self._painter,
            inside.x,
            inside.width,
            model.draft,
            self._thumbnails,
            columns,
            self._places,
            own_themes,
        )
        page.add_settings(model.draft.settings_in(model.page))
        self._add_scrolling(model.page, page, side.move_to(y=tabs.bottom, h=side.h - tabs.bottom))

    def _draw_icon(self, painter: Painter, rect: FRect) -> None:
        painter.surface.blit(self._thumbnails.icon(painter.pixels(rect).size), painter.pixels(rect))

    def _add_main(self, main: FRect) -> None:
        """Add the preview, as large as leaves room for the status card below it."""
        header = main.move_to(y=16, h=CONTROL_HEIGHT)
        self._add(Label(header, ["Preview"], paint.HEADING))
        self._add(*self._buttons([self._model.fullscreen_action], header))
        status = Stack(self._painter, main.x + PADDING, main.width - 2 * PADDING)
        self._write_status(status)
        room = main.height - HEADER - 2 * 16
        card_height = min(status.height + CONTROL_HEIGHT + 2 * PADDING + 6, room * 0.45)
        box = main.move_to(y=HEADER, h=room - card_height)
        self.preview = self._screen_shaped(box)
        card = main.move_to(y=self.preview.bottom + 16, h=room - self.preview.height)
        self._add_card(card, status)

    def _screen_shaped(self, box: FRect) -> FRect:
        """Return the largest place at the top of `box` that gets the same grid as the screen."""
        screen, scale = self._model.draft.screen, self._painter.scale
        fitted = FRect((0, 0), screen).fit(box)
        shorter = math.floor(min(fitted.size) * scale)
        # The longer side is rounded up, since a fraction of a pixel less could lose it two cells.
        width, height = (math.ceil(shorter * side / min(screen)) / scale for side in screen)
        return FRect(box.centerx - width / 2, box.y, width, height)

    def _write_status(self, stack: Stack) -> None:
        headline, tone = self._model.headline
        line = stack.take(24)
        light = FRect(line.x, line.centery - 5, 10, 10)
        stack.add(
            Plate(light, paint.TONES[tone], 5), Label(line.move(20, 0), [headline], paint.HEADING)
        )
        stack.take(2)
        stack.paragraph(self._model.status_text, paint.SMALL, paint.QUIET)
        for action in self._model.details_actions:
            width = self._painter.width_of(action.label, paint.SMALL)
            place = line.move_to(w=width).move_to(right=line.right)
            stack.add(Link(place, action, name=action.label))

    def _add_card(self, card: FRect, status: Stack) -> None:
        controls = FRect(status.left, 0, status.width, CONTROL_HEIGHT)
        controls.bottom = card.bottom - PADDING + 2
        self._add(Plate(card, paint.PANEL, CARD_RADIUS))
        top = card.y + PADDING - 4
        self._add_scrolling("status", status, card.move_to(y=top, h=controls.y - 10 - top))
        self._add_timing(controls)
        if buttons := self._buttons(self._model.install_actions, controls):
            buttons[-1].name = "install"  # The focus stays on it as its label changes.
            self._add(*buttons)

    def _add_timing(self, strip: FRect) -> None:
        """Add "Start after", with our setting or with the delay of the program that decides."""
        model, (setting,) = self._model, self._model.draft.settings_in(Group.STARTING)
        theirs = model.installation.their_timing
        text = f"{setting.label} {theirs}" if theirs else setting.label
        label = strip.move_to(w=self._painter.width_of(text, paint.BODY))
        rest = strip.move_to(x=label.right + 14)
        self._add(Label(label, [text]))
        if theirs:
            self._add(*self._buttons([Action("Change…", model.open_timing_dialog)], rest, align=0))
            return
        name, kind = setting.name, setting.kind
        assert isinstance(kind, Number)
        value, change = model.draft.value(name), partial(model.draft.choose, name)
        place = rest.move_to(w=136)
        self._add(Stepper(place, value, kind.least, kind.most, change, kind.units[0], name=name))

    def _add_footer(self, footer: FRect) -> None:
        model, inside = self._model, footer.inflate(-2 * MARGIN, 0)
        left = [Action("Restore defaults", model.restore_defaults)]
        if problems := len(model.problems):
            label = f"{counted(problems, 'problem')} in your files"
            left.append(Action(label, model.show_problems, Tone.WARNING))
        save = Action(
            "Save", model.save_and_close, Tone.GOOD if model.draft.changes else Tone.PLAIN
        )
        self._add(Plate(footer.move_to(h=1), paint.HAIRLINE))
        self._add(*self._buttons(left, inside, align=0))
        # With nothing to lose, "Cancel" would seem to undo an install.
        leave = Action("Cancel" if model.draft.edited else "Close", model.ask_to_close)
        buttons = self._buttons([leave, save], inside)
        buttons[0].name = "leave"
        self._add(*buttons)

    def _add_dialog(self, dialog: Dialog) -> None:
        box = FRect(0, 0, DIALOG_WIDTH, 0).move_to(centerx=self.window.centerx)
        words = Stack(self._painter, box.x + 76, box.width - 76 - MARGIN)
        for line in dialog.lines:
            words.take(8)
            words.paragraph(line, paint.BODY, mix(paint.QUIET, paint.TEXT, 0.7))
        top, bottom = 54, CONTROL_HEIGHT + 44 if dialog.actions else MARGIN
        box.height = min(top + words.height + bottom, self.window.height - 2 * MARGIN)
        box.centery = self.window.centery
        self._add(
            Plate(box, paint.PANEL, CARD_RADIUS, rim=paint.RAISED),
            Drawing(FRect(box.x + MARGIN, box.y + 22, 36, 36), partial(_draw_badge, dialog.tone)),
            Label(FRect(words.left, box.y + 26, words.width, 28), [dialog.title], paint.TITLE),
        )
        self._add_scrolling("dialog", words, box.move_to(y=box.y + top, h=box.h - top - bottom))
        strip = box.inflate(-2 * MARGIN, 0).move_to(y=box.bottom - bottom, h=bottom)
        self._add(*self._buttons(dialog.actions, strip))


def _draw_badge(tone: Tone, painter: Painter, rect: FRect) -> None:
    """Draw a tick for success, three dots for work in progress, or else an exclamation mark."""
    (x, y), colour = rect.center, paint.TONES[tone]
    painter.disc((x, y), rect.width / 2, mix(paint.PANEL, colour, 0.2))
    if tone is Tone.GOOD:
        painter.stroke([(x - 7, y + 1), (x - 2, y + 6), (x + 7, y - 5)], colour, 3)
    elif tone is Tone.PLAIN:
        for across in (-7, 0, 7):
            painter.disc((x + across, y), 2, colour)
    else:
        painter.stroke([(x, y - 8), (x, y + 1)], colour, 3)
        painter.disc((x, y + 7), 2, colour)
