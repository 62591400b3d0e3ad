"""The HUD: one line of facts beside the board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from snakesaver.colours import Colour, mix
from snakesaver.view.drawing.figures import draw_figure
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.sketch import clear_surface
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import Tiles

LARGEST_TEXT, SMALLEST_TEXT = 0.88, 0.7  # Ems.
SHORTEST_WORDS = 1.5  # In less room than this, nothing could be read.
SPACE = 0.35  # Between the parts of an item.
LOW_SHARE = 0.25
SWATCH_CELLS = 3  # Enough to show a snake's marking.
BETWEEN_PARTS = " · "


class Item(NamedTuple):
    """One fact: a few strong words, and then quiet ones."""

    strong: str
    quiet: str
    width: float  # In letters. It is fixed, so that the items do not jostle while their words fit.
    share: float | None = None  # Shown as a bar underneath.
    seat: int = SOLO_SEAT  # Any other seat's snake is shown before the words.


def parted(*parts: str) -> str:
    """Return quiet words in parts, of which the last are left out where room is short."""
    return BETWEEN_PARTS.join(filter(None, parts))


class Hud:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._theme, self._lettering = stage, stage.style.theme, stage.lettering
        self._swatch = lru_cache(16)(self._draw_swatch)
        self._bar = lru_cache(16)(self._draw_bar)

    def sprites(self, items: Sequence[Item], line: Rect) -> list[Sprite]:
        """Return the items spread along `line`, the last of them at its right end."""
        letter = line.width / max(1, sum(item.width for item in items))
        size = min(LARGEST_TEXT, max(SMALLEST_TEXT, 2 * letter / self._lettering.em))
        gap = size * self._lettering.em
        widths = [item.width * letter for item in items]
        for wanted in (items, map(_briefest, items)):
            widths = _shared(widths, [self._need(item, size) + gap for item in wanted])
        sprites, left = [], float(line.left)
        for item, width in zip(items, widths, strict=True):
            is_last = len(items) > 1 and item is items[-1]
            room = Rect(left, line.top, width - (0 if is_last else gap), line.height)
            sprites += self._item(item, room, size, is_last)
            left += width
        return sprites

    def _need(self, item: Item, size: float) -> float:
        """Return the pixels that an item takes in full."""
        lettering = self._lettering
        swatch = 0 if item.seat == SOLO_SEAT else self._swatch(item.seat, size).width
        words = lettering.width(item.strong, size, True) + lettering.width(item.quiet, size, False)
        return swatch + words + 2 * round(SPACE * size * lettering.em) + 2

    def _item(self, item: Item, room: Rect, size: float, to_the_right: bool) -> list[Sprite]:
        theme, lettering = self._theme, self._lettering
        space, middle = round(SPACE * size * lettering.em), room.top + round(0.42 * room.height)
        images = [] if item.seat == SOLO_SEAT else [self._swatch(item.seat, size)]
        strong = mix(theme.text, theme.quiet_text, 0.4)
        for text, colour, bold in (
            (item.strong, strong, True),
            (item.quiet, theme.quiet_text, False),
        ):
            spare = room.width - sum(image.width + space for image in images)
            least = text if bold else _briefest(item).quiet
            while text != least and lettering.width(text, size, bold) > spare:
                text = text.rpartition(BETWEEN_PARTS)[0]
            if text and spare > SHORTEST_WORDS * size * lettering.em:
                images.append(lettering.words(text, colour, size, bold, spare))
        left = room.left
        if to_the_right:
            left = room.right + space - sum(image.width + space for image in images)
        sprites: list[Sprite] = []
        for image in images:
            sprites.append((image, (left, middle - image.height // 2)))
            left += image.width + space
        if item.share is not None and room.width > 0:
            colour = self._stage.tiles.colours(item.seat)[0]
            if item.seat != SOLO_SEAT and item.share < LOW_SHARE:
                colour = theme.hazard
            bar = self._bar(room.width, round(room.width * item.share), colour)
            sprites.append((bar, (room.left, room.top + round(0.86 * room.height))))
        return sprites

    def _draw_swatch(self, seat: int, size: float) -> Surface:
        tiles = Tiles(self._stage.style, 6 * max(1, round(size * self._lettering.em / 6)))
        return draw_figure(tiles, (SWATCH_CELLS, 1), [[(0, 0), (SWATCH_CELLS - 1, 0)]], seat)

    def _draw_bar(self, width: int, filled: int, colour: Colour) -> Surface:
        margin = self._theme.margin
        bar = clear_surface((width, max(1, round(0.12 * self._lettering.em))))
        bar.fill(mix(margin, self._theme.text, 0.12))
        bar.fill(mix(margin, colour, 0.75), (0, 0, filled, bar.height))
        return bar


def _briefest(item: Item) -> Item:
    """Return the item without the parts that may be left out. A snake needs only its name."""
    is_named = item.strong and item.seat != SOLO_SEAT
    return item._replace(quiet="" if is_named else item.quiet.partition(BETWEEN_PARTS)[0])


def _shared(usual: Sequence[float], needs: Sequence[float]) -> list[float]:
    """Return the usual widths, once those with room to spare have given to those that lack it."""
    spares = [width - need for width, need in zip(usual, needs, strict=True)]
    spare = sum(each for each in spares if each > 0)
    lack = -sum(each for each in spares if each < 0)
    moved = min(spare, lack)
    return [
        width - each * moved / (spare if each > 0 else lack) if moved else width
        for width, each in zip(usual, spares, strict=True)
    ]
