"""The controls for each kind of setting, laid out one below another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pygame import FRect

from snakesaver.colours import Colour, mix
from snakesaver.form import paint
from snakesaver.form.draft import Draft, Option
from snakesaver.form.model import Action, Tone
from snakesaver.form.paint import Painter, TextStyle
from snakesaver.form.pickers import (
    Gallery,
    RadioList,
    Segments,
    caption_height,
    captioned,
)
from snakesaver.form.pictures import Thumbnails
from snakesaver.form.text_field import TextField
from snakesaver.form.widgets import RADIUS, Label, Link, Plate, Slider, Stepper, Toggle, Widget
from snakesaver.settings.kinds import Favourites, Number, Roster, Sign, Switch
from snakesaver.settings.table import Setting

CONTROL_HEIGHT = 34
ROW_GAP = 14
MOST_SEGMENTS = 4
GAME_LENGTH_AFTER = "grid_size"  # It and the speed, just above it, decide how long a game lasts.


@dataclass
class Places:
    """Where the user is in the window. It outlives each layout."""

    focus: str = "page"
    scrolls: dict[object, float] = field(default_factory=dict)
    cursors: dict[str, int | None] = field(default_factory=dict)  # In a text, or among options.
    is_dragging: bool = False
    game_length: str = ""  # It is slow to work out, so it waits for a drag to end.


class Stack:
    """Widgets added from the top down, between `left` and `left + width`."""

    def __init__(self, painter: Painter, left: float, width: float) -> None:
        self.painter, self.left, self.width = painter, left, width
        self.widgets: list[Widget] = []
        self.height = 0.0

    def take(self, height: float) -> FRect:
        """Return the next free strip."""
        self.height += height
        return FRect(self.left, self.height - height, self.width, height)

    def add(self, *widgets: Widget) -> None:
        self.widgets += widgets

    def paragraph(self, text: str, style: TextStyle, colour: Colour) -> None:
        lines = self.painter.wrap(text, style, self.width)
        self.add(Label(self.take(len(lines) * style.line_height), lines, style, colour))

    def caption(
        self, title: str, note: str, room: float = 0, style: TextStyle = paint.STRONG
    ) -> FRect:
        """Add a title and a note, and return a place `room` wide for a control at their right."""
        width = self.width - room - 12
        strip = self.take(max(CONTROL_HEIGHT, caption_height(self.painter, note, width)))
        self.add(*captioned(self.painter, title, style, note, strip.move_to(w=width)))
        return FRect(0, 0, room, CONTROL_HEIGHT).move_to(midright=strip.midright)


class Page(Stack):
    """The rows of some settings. `columns` is the number of pictures to a row."""

    def __init__(
        self,
        painter: Painter,
        left: float,
        width: float,
        draft: Draft,
        thumbnails: Thumbnails,
        columns: int,
        places: Places,
        own_themes: Action,
    ) -> None:
        super().__init__(painter, left, width)
        self._places, self._own_themes = places, own_themes
        self._draft, self._thumbnails, self._columns = draft, thumbnails, columns

    def add_settings(self, settings: Sequence[Setting]) -> None:
        for index, setting in enumerate(settings):
            self.take(ROW_GAP)
            if index:
                self.add(Plate(self.take(1), paint.HAIRLINE))
                self.take(ROW_GAP)
            self._add_setting(setting)
            if setting.name == "theme":
                self._add_link(self._own_themes)
            if setting.name == GAME_LENGTH_AFTER:
                self._add_game_length()
            if problem := self._draft.problem(setting.name):
                self._add_callout(problem, Tone.WARNING)
        self.take(ROW_GAP + 4)

    def _add_setting(self, setting: Setting) -> None:
        kind, options = setting.kind, self._draft.options(setting.name)
        if isinstance(kind, Switch):
            self._add_toggle(setting)
        elif isinstance(kind, Number):
            self._add_slider(setting, kind)
        elif isinstance(kind, Roster):
            self._add_roster(setting, kind)
        elif isinstance(kind, Sign):
            self._add_text_field(setting)
        elif setting.name in ("theme", "level"):
            self._add_gallery(setting)
        elif len(options) <= MOST_SEGMENTS:
            self._add_segments(setting)
        else:
            self._add_radio_list(setting)

    def _note(self, setting: Setting) -> str:
        """Return the chosen option's description, or else the setting's."""
        value, options = self._draft.value(setting.name), self._draft.options(setting.name)
        if isinstance(value, tuple):
            return f"The {len(value)} that are ticked take turns"
        about = next(option.description for option in options if option.value == value)
        return about or setting.help

    def _picking(self, setting: Setting) -> dict[str, Any]:
        """Return the arguments that every picker takes."""
        name, cursors = setting.name, self._places.cursors
        has_boxes = isinstance(setting.kind, Favourites)
        return {
            "options": self._draft.options(name),
            "chosen": self._draft.value(name),
            "change": partial(self._draft.choose, name),
            "name": name,
            "cursor": cursors.get(name),
            "move_cursor": partial(cursors.__setitem__, name) if has_boxes else None,
        }

    def _add_toggle(self, setting: Setting) -> None:
        name = setting.name
        row = self.caption(setting.label, setting.help, 44).move_to(x=self.left, w=self.width)
        self.add(Toggle(row, self._draft.value(name), partial(self._draft.choose, name), name=name))

    def _add_slider(self, setting: Setting, kind: Number) -> None:
        name, value = setting.name, self._draft.value(setting.name)
        number, change = self._draft.number(name), partial(self._draft.choose, name)
        text = f"{number}{kind.units[0] if kind.units else ''}"
        if kind.word:
            either = [Option(kind.word, kind.word.capitalize()), Option(number, text)]
            place = self.caption(setting.label, setting.help, 140)
            self.add(Segments(place, either, value, change, name=f"{name} {kind.word}"))
        else:
            place = self.caption(setting.label, setting.help, 60)
            self.add(Label(place, [text], paint.STRONG, align=1))
        self.take(4)
        place = self.take(24)
        self.add(Slider(place, number, kind.least, kind.most, change, value == number, name=name))

    def _add_text_field(self, setting: Setting) -> None:
        name, text, cursors = setting.name, self._draft.typed(setting.name), self._places.cursors
        self.caption(setting.label, setting.help)
        self.take(8)
        self.add(
            TextField(
                self.take(CONTROL_HEIGHT),
                text,
                cursors.get(name, len(text)) if self._places.focus == name else None,
                "Type a few words, or drop a picture on this window",
                partial(self._draft.type_in, name),
                partial(cursors.__setitem__, name),
                partial(self.painter.width_of, style=paint.BODY),
                name=name,
            )
        )

    def _add_game_length(self) -> None:
        if not self._places.is_dragging:
            self._places.game_length = self._draft.game_length()
        if self._places.game_length:
            self._add_callout(self._places.game_length, Tone.GOOD)

    def _add_link(self, action: Action) -> None:
        self.take(4)
        place = self.take(24).move_to(w=self.painter.width_of(action.label, paint.SMALL))
        self.add(Link(place, action, name=action.label))

    def _add_segments(self, setting: Setting) -> None:
        options = self._draft.options(setting.name)
        if any(option.description for option in options):
            self.caption(setting.label, self._note(setting))
            self.take(8)
            place = self.take(CONTROL_HEIGHT)
        else:
            place = self.caption(setting.label, setting.help, 80 * len(options))
        self.add(Segments(place, **self._picking(setting)))

    def _add_radio_list(self, setting: Setting) -> None:
        options = self._draft.options(setting.name)
        self.caption(setting.label, setting.help)
        self.take(8)
        width = self.width - RadioList.INDENT - 6
        row = 12 + max(caption_height(self.painter, each.description, width) for each in options)
        self.add(RadioList(self.take(row * len(options)), **self._picking(setting)))

    def _add_gallery(self, setting: Setting) -> None:
        options = self._draft.options(setting.name)
        self.caption(setting.label, self._note(setting))
        self.take(8)
        rows = math.ceil(len(options) / self._columns)
        place = self.take(rows * Gallery.row_height((self.width + Gallery.GAP) / self._columns))
        place.inflate_ip(Gallery.GAP, 0)
        picture_of = self._thumbnails.theme if setting.name == "theme" else self._thumbnails.level
        picking = self._picking(setting)
        self.add(Gallery(place, **picking, picture_of=picture_of, pictures_across=self._columns))
        self.take(-4)  # The captions leave room of their own.

    def _add_roster(self, setting: Setting, kind: Roster) -> None:
        name, bots = setting.name, self._draft.value(setting.name)
        note = "{}: {} to {} snakes".format(setting.help, *kind.limits)
        total = self.caption(setting.label, note, 80)
        self.add(Label(total, [f"{len(bots)} snakes"], paint.STRONG, align=1))
        for bot, label, description in self._draft.options(name):
            self.take(12)
            place = self.caption(label, description, 96, paint.BODY).inflate(0, -4)
            fewest, most = self._draft.seats_allowed(name, bot)
            change = partial(self._draft.set_seats, name, bot)
            self.add(Stepper(place, bots.count(bot), fewest, most, change, name=f"{name} {bot}"))

    def _add_callout(self, text: str, tone: Tone) -> None:
        self.take(10)
        lines = self.painter.wrap(text, paint.SMALL, self.width - 24)
        place = self.take(len(lines) * paint.SMALL.line_height + 16)
        colour = paint.TONES[tone]
        self.add(Plate(place, mix(paint.PANEL, colour, 0.1), RADIUS))
        self.add(Label(place.inflate(-24, -16), lines, paint.SMALL, mix(colour, paint.TEXT, 0.5)))
