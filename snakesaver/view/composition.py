"""Compose the screen: the board, the HUD, the clock and a chart, and move them against burn-in."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect, Surface, Vector2

from snakesaver.grid.board import Board
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.chart import Chart, chart_sprites
from snakesaver.view.drawing.clock import clock_reading, clock_sprites
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.hud import Hud, Item
from snakesaver.view.drawing.layout import CLOCK_SHARE, Layout, has_room_for_hud, lay_out, spread
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Sprite, Stage
from snakesaver.view.drawing.tiles import Tiles
from snakesaver.view.span.relay import Relay
from snakesaver.view.styles import style_of

if TYPE_CHECKING:
    from snakesaver.view.sign import Sign
    from snakesaver.view.span.arrangement import Span

CHART_SHARE = 0.26  # Of the screen's longer side.
CLOCK_SHARE_OF_PANEL = 0.24  # When it shares the panel with a chart.
GLIDE_SECONDS = 0.5


class Contents(NamedTuple):
    """All that decides how the screen is divided and drawn."""

    screen: tuple[int, int]
    board: Board
    theme: Theme
    with_hud: bool
    with_chart: bool
    clock: str
    sign: "Sign | None" = None
    span: "Span | None" = None


class Composition:
    """One screen. For a board that spans monitors, the lead's makes and drives the others'.

    They are given their `index` in the span, and the `shared` tiles by size of cell.
    """

    def __init__(
        self,
        contents: Contents,
        arrangement: int,
        index: int = 0,
        shared: dict[int, Tiles] | None = None,
    ) -> None:
        self.contents, self._index, shared = contents, index, shared or {}
        self._style, span = style_of(contents.theme), contents.span
        self._span = span if span and span.fits(contents.board) else None
        scales = contents.sign.board_scales if contents.sign else (1,)
        self._scale = scales[int(spread(arrangement, 1) * len(scales))]
        self.layout = layout = self._lay_out(arrangement)
        tiles = shared.setdefault(layout.cell, Tiles(self._style, layout.cell))
        self.stage = self._stage(contents.screen, tiles, layout.board, layout.seen)
        self.gliding_from: tuple[tuple[int, int], float] | None = None  # A place and a time.
        self._hud = Hud(self.stage)
        self._chart: tuple[object, list[Sprite]] = None, []  # Each with what it was drawn from.
        self._clock: tuple[object, list[Sprite]] = None, []
        self._shown: tuple[Floor, list[Sprite]] | None = None
        self._others: list[Composition] = []
        self.relays: dict[int, Relay] = {}  # To the others, by their monitors' numbers.
        if self._span and index == 0:
            for other_index, monitor in enumerate(self._span.monitors[1:], 1):
                theirs = contents._replace(screen=monitor.screen.pixels)
                self._others.append(Composition(theirs, arrangement, other_index, shared))
                self.relays[monitor.number] = Relay(self.stage, self._others[-1].stage)

    @property
    def spans(self) -> bool:
        return self._span is not None

    def rearrange(self, arrangement: int, now: float | None = None) -> None:
        """Change to another arrangement: at once, or in a glide that starts `now`."""
        for other in self._others:
            other.rearrange(arrangement, now)
        self.layout = self._lay_out(arrangement)
        if now is None:
            self.gliding_from = None
            self.stage.move_board(self.layout.board.topleft)
        else:
            self.gliding_from = self.stage.area.topleft, now

    def glide(self, now: float) -> None:
        assert self.gliding_from
        for other in self._others:
            other.glide(now)
        start, began = self.gliding_from
        progress = min(1, (now - began) / GLIDE_SECONDS)
        x, y = Vector2(start).smoothstep(self.layout.board.topleft, progress)
        self.stage.move_board((round(x), round(y)))
        if progress == 1:
            self.gliding_from = None

    def update(
        self, floor: Floor, sprites: list[Sprite], cards: list[Sprite], brightness: int
    ) -> list[Rect]:
        """Set the picture to messages' `cards` over a game. Return the parts that changed."""
        self._shown = floor, sprites
        if cards:
            sprites = sprites + cards
        for relay in self.relays.values():
            relay.update(floor, sprites, brightness)
        return self.stage.update(floor, sprites, brightness)

    def picture(self) -> Surface | None:
        """Return the game as it was last shown, whole and without the HUD or messages."""
        if self._shown is None:
            return None
        area, screen, cell = self.stage.area, self.contents.screen, self.stage.cell
        if self._span:
            screen = area.inflate(2 * cell, 2 * cell).size
        clock = [] if self._span else self._clock[1]
        if not clock:
            area = area.move_to(center=Rect((0, 0), screen).center)
        relay = Relay(self.stage, self._stage(screen, self.stage.tiles, area))
        relay.stage.set_captions(clock)
        relay.update(*self._shown, FULL_BRIGHTNESS)
        picture = opaque_surface(screen)
        relay.draw(picture)
        return picture

    def write(self, items: Sequence[Item], chart: Chart | None) -> None:
        """Bring the HUD, the chart and the clock up to date."""
        if self.gliding_from:
            return
        for other in self._others:
            other.write((), None)
        line, panel = self.layout.line, self.layout.panel
        captions = self._hud.sprites(items, line) if line else []
        if panel:
            captions += self._panel_sprites(panel, chart if line else None)
        self.stage.set_captions(captions)

    def _panel_sprites(self, panel: Rect, chart: Chart | None) -> list[Sprite]:
        pad, is_tall = round(1.1 * self.stage.lettering.em), panel.height > panel.width
        room = panel.inflate(-2 * pad, 0) if is_tall else panel.inflate(0, -2 * pad)
        if min(room.size) < 4:
            return []
        clock_room, chart_room, sprites = room, room, []
        if chart and self.contents.clock != "off":
            clock_room, chart_room = _split(room, CLOCK_SHARE_OF_PANEL, pad)
        if chart:
            if self._chart[0] != (chart, chart_room):
                self._chart = (chart, chart_room), chart_sprites(self.stage, chart_room, chart)
            sprites += self._chart[1]
        if self.contents.clock != "off":
            reading = clock_reading(self.contents.clock, time.localtime())
            if self._clock[0] != (reading, clock_room):
                self._clock = (reading, clock_room), clock_sprites(self.stage, clock_room, reading)
            sprites += self._clock[1]
        return sprites

    def _stage(
        self, screen: tuple[int, int], tiles: Tiles, area: Rect, seen: Rect | None = None
    ) -> Stage:
        stage = Stage(screen, self.contents.board, tiles, area, seen)
        if self.contents.sign:
            self.contents.sign.paint(stage, self._span)
        return stage

    def _lay_out(self, arrangement: int) -> Layout:
        screen, board, _, with_hud, with_chart, clock, *_ = self.contents
        if self._span:
            layout = self._span.lay_out(self._index, board, self._style.cell_size, arrangement)
            return layout if with_hud else layout._replace(line=None)
        with_line = with_hud and has_room_for_hud(screen)
        share = CHART_SHARE if with_line and with_chart else 0 if clock == "off" else CLOCK_SHARE
        return lay_out(screen, board, self._cell_size, with_line, share, arrangement)

    def _cell_size(self, room: int) -> int:
        return self._style.cell_size(int(self._scale * room))


def _split(room: Rect, share: float, gap: int) -> tuple[Rect, Rect]:
    """Return the first `share` of a room's longer side, and what is left after a `gap`."""
    if room.height > room.width:
        first = Rect(room.topleft, (room.width, share * room.height))
        return first, room.clip(room.move(0, first.height + gap))
    first = Rect(room.topleft, (share * room.width, room.height))
    return first, room.clip(room.move(first.width + gap, 0))
