"""The time, in numerals made of snake."""

import time

from pygame import Rect

from snakesaver.view.drawing.figures import draw_figure
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import Tiles

WIDTH, HEIGHT = 3, 5  # A numeral's, in cells.
GAP = 0.35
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
    minutes_at = (0, HEIGHT + 1) if stacked else (pair + 1.2, 0)
    width, height = minutes_at[0] + pair, minutes_at[1] + HEIGHT + (1.4 if suffix else 0)
    cell = stage.style.cell_size(int(min(room.width / width, room.height / height)))
    if cell < 2:
        return []
    tiles = Tiles(stage.style, cell)
    left, top = room.centerx - cell * width / 2, room.centery - cell * height / 2
    serial = 7 * int(minutes)  # The colours change each minute, against burn-in.
    if len(hours) == 1 and not stacked:
        left -= cell * (WIDTH + GAP) / 2
    sprites: list[Sprite] = []
    for number, (x, y) in ((hours, (0, 0)), (minutes, minutes_at)):
        for column, numeral in enumerate(number):
            serial += COLOUR_STRIDE
            image = draw_figure(tiles, (WIDTH, HEIGHT), NUMERALS[numeral], SOLO_SEAT, serial)
            across = x + (column + (2 - len(number)) * (0.5 if stacked else 1)) * (WIDTH + GAP)
            sprites.append((image, (round(left + cell * across), round(top + cell * y))))
    lettering, quiet = stage.lettering, stage.style.theme.quiet_text
    if not stacked:
        colon = lettering.words(":", quiet, 2.6 * cell / lettering.em, True, round(1.2 * cell))
        middle = left + cell * (pair + 0.6), top + cell * (HEIGHT / 2 - 0.2)
        sprites.append((colon, colon.get_rect(center=middle).topleft))
    if suffix:
        words = lettering.words(suffix, quiet, 0.9 * cell / lettering.em, True, room.width)
        corner = left + cell * (width - 0.15), top + cell * (minutes_at[1] + HEIGHT) + 1
        sprites.append((words, words.get_rect(topright=corner).topleft))
    return sprites
