"""The time, in numerals made of snake."""

import time

from pygame import Rect, Surface

from snakesaver.view.drawing.figures import draw_figure
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import Tiles

WIDTH, HEIGHT = 3, 5  # A numeral's, in cells.
GAP, COLON = 0.35, 1.3  # The room between two numerals, and for the colon.
# Each numeral's strokes, as the corners that they pass.
NUMERALS = {
    "0": [[(0, 0), (2, 0), (2, 4), (0, 4), (0, 0)]],
    "1": [[(1, 0), (1, 4)]],
    "2": [[(0, 0), (2, 0), (2, 2), (0, 2), (0, 4), (2, 4)]],
    "3": [[(0, 0), (2, 0), (2, 2), (1, 2)], [(1, 2), (2, 2), (2, 4), (0, 4)]],
    "4": [[(0, 0), (0, 2), (2, 2), (2, 0)], [(2, 0), (2, 4)]],
    "5": [[(2, 0), (0, 0), (0, 2), (2, 2), (2, 4), (0, 4)]],
    "6": [[(0, 2), (2, 2), (2, 4), (0, 4), (0, 2)], [(0, 3), (0, 0), (2, 0)]],
    "7": [[(0, 0), (2, 0), (2, 4)]],
    "8": [[(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)], [(0, 2), (2, 2), (2, 4), (0, 4), (0, 2)]],
    "9": [[(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)], [(2, 1), (2, 4), (0, 4)]],
}
COLOUR_STRIDE = 30  # Segments' worth of colour from one numeral to the next.


def clock_reading(form: str, now: time.struct_time) -> tuple[str, str, str]:
    """Return the hours, the minutes and any am or pm, for a `form` of 12h or 24h."""
    if form == "24h":
        return f"{now.tm_hour:02}", f"{now.tm_min:02}", ""
    return str(now.tm_hour % 12 or 12), f"{now.tm_min:02}", "am" if now.tm_hour < 12 else "pm"


def clock_sprites(stage: Stage, room: Rect, reading: tuple[str, str, str]) -> list[Sprite]:
    """Return the clock, as large as fits: hours above minutes in a tall room, or else beside."""
    hours, minutes, suffix = reading
    pair, stacked = 2 * WIDTH + GAP, room.height > room.width
    minutes_at = (COLON / 2, HEIGHT + 0.6) if stacked else (pair + COLON, 0)
    width = pair + COLON + (0 if stacked else pair)
    height = minutes_at[1] + HEIGHT + (1.4 if suffix else 0)
    cell = stage.style.cell_size(int(min(room.width / width, room.height / height)))
    if cell < 2:
        return []
    tiles = Tiles(stage.style, cell)
    left, top = room.centerx - cell * width / 2, room.centery - cell * height / 2
    lacking = (2 - len(hours)) * (WIDTH + GAP)  # One numeral of hours is still centred.
    hours_at = (lacking / 2 if stacked else lacking), 0
    left -= 0 if stacked else cell * lacking / 2

    def placed(image: Surface, x: float, y: float) -> Sprite:
        return image, (round(left + cell * x), round(top + cell * y))

    serial = 7 * int(minutes)  # The colours change each minute, against burn-in.
    sprites: list[Sprite] = []
    for number, (x, y) in ((hours, hours_at), (minutes, minutes_at)):
        for column, numeral in enumerate(number):
            serial += COLOUR_STRIDE
            image = draw_figure(tiles, (WIDTH, HEIGHT), NUMERALS[numeral], SOLO_SEAT, serial)
            sprites.append(placed(image, x + column * (WIDTH + GAP), y))
    lettering, quiet = stage.lettering, stage.style.theme.quiet_text
    dot = tiles.drawn(lambda sketch: sketch.disc(quiet, (0, 0), 0.3))
    colon = hours_at[0] + pair - lacking + (COLON - 1) / 2
    sprites += [placed(dot, colon, y) for y in (1.1, 2.9)]
    if suffix:
        words = lettering.words(suffix, quiet, 0.9 * cell / lettering.em, True, room.width)
        right = minutes_at[0] + pair - 0.15
        sprites.append(placed(words, right - words.width / cell, minutes_at[1] + HEIGHT + 1 / cell))
    return sprites
