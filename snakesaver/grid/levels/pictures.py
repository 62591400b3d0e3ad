"""The families that show something: silhouettes and lettering."""

from itertools import product
from math import floor
from random import Random

from snakesaver.grid.levels.blocks import Block, all_blocks

# Side by side, with a blank column between each two. An "o" is part of the picture.
SILHOUETTES = """
.ooo..ooo. .oo......oo. ...oooo...o. ...oooooo... ..oooooo.. ooo......ooo oo..oooo..oo
oooooooooo .ooo....ooo. .ooooooo.oo. .ooo.oo.ooo. .oooooooo. ooooo..ooooo oo..oooo..oo
oooooooooo .oooooooooo. oo.oooooooo. oooooooooooo oo..oo..oo oooooooooooo oooooooooooo
oooooooooo .oo.oooo.oo. ooooooooooo. oo.oooooo.oo oo..oo..oo .oooooooooo. oooooooooooo
.oooooooo. oooooooooooo ooooooooooo. oooooooooooo oooooooooo ...oooooo... oo.oooooo.oo
..oooooo.. .oooo..oooo. .ooooooo.oo. ....oooo.... oooooooooo .oooo..oooo. ooooo..ooooo
....oo.... ..oooooooo.. ...oooo...o. ....oooo.... oo.o..o.oo .ooo....ooo. ooooo..ooooo

.....oo..... ....oo.... o....oo....o .oooooooo. .....oo..... ..oooooooo.. .ooo........
...oooooo... ..oooooo.. oo..oooo..oo oooooooooo ....oooo.... .oooooooooo. oo.oo.......
.oooooooooo. oooooooooo ooo.oooo.ooo o..oooo..o oooooooooooo oooooooooooo ooooo......o
oooooooooooo .oooooooo. oooooooooooo o..oooo..o .oooooooooo. .oooooooooo. ..oooooooooo
.oo.oooo.oo. .oooooooo. oooooooooooo oooo..oooo ...oooooo... ..oooooooo.. .ooooooooooo
.oooo..oooo. .ooo..ooo. .oooooooooo. .oooooooo. ..oooooooo.. ....oooo.... .oooooooooo.
.oooo..oooo. .ooo..ooo. .oooooooooo. ..o.oo.o.. .ooo....ooo. .....oo..... ..oooooooo..
"""

# No letter encloses any floor, which the snake could not reach.
ALPHABET = "CEFHILMNSTUWYZ24!?"
GLYPHS = """
ooo ooo ooo o.o o o.. o...o o..o ooo ooo o.o o...o o.o ooo ooo o.o o ooo
o.. o.. o.. o.o o o.. oo.oo oo.o o.. .o. o.o o...o o.o ..o ..o o.o o ..o
o.. oo. oo. ooo o o.. o.o.o o.oo ooo .o. o.o o.o.o ooo .o. ooo ooo o .oo
o.. o.. o.. o.o o o.. o...o o..o ..o .o. o.o oo.oo .o. o.. o.. ..o . ...
ooo ooo o.. o.o o ooo o...o o..o ooo .o. ooo o...o .o. ooo ooo ..o o .o.
"""
WORDS = "S HI HI! ZZ SS 42 ?! ZZZ SSS YUM YES FUN HEY HISS NICE MUNCH TWIST LUNCH? HISSSSS"
LETTER_HEIGHT = 5

Sprite = list[str]


def _sprites(sheet: str) -> list[Sprite]:
    """Return the sprites of a sheet, each as its rows."""
    bands = ([line.split() for line in band.splitlines()] for band in sheet.strip().split("\n\n"))
    return [list(rows) for band in bands for rows in zip(*band, strict=True)]


def silhouette(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a picture as floor, as large as fits."""
    sprite = rng.choice(_sprites(SILHOUETTES))
    if rng.random() < 0.5:
        sprite = [row[::-1] for row in sprite]
    scale = min(columns / len(sprite[0]), rows / len(sprite))
    if scale < 0.7:
        return set()
    ink = {(x, y) for y, row in enumerate(sprite) for x, mark in enumerate(row) if mark == "o"}
    left, top = len(sprite[0]) / 2 - 0.5, len(sprite) / 2 - 0.5
    xs = [left + (column + 0.5 - columns / 2) / scale for column in range(columns)]
    ys = [top + (row + 0.5 - rows / 2) / scale for row in range(rows)]
    return {(c, r) for c, r in all_blocks(columns, rows) if _coverage(ink, xs[c], ys[r]) > 0.501}


def _coverage(ink: set[Block], x: float, y: float) -> float:
    """Return the ink at a point by bilinear interpolation, which rounds an enlarged outline."""
    nearby = product((floor(x), floor(x) + 1), (floor(y), floor(y) + 1))
    return sum((1 - abs(x - u)) * (1 - abs(y - v)) for u, v in nearby if (u, v) in ink)


def lettering(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a centred word, chosen from those that fill the board best."""
    glyphs = dict(zip(ALPHABET, _sprites(GLYPHS), strict=True))
    settings = []
    for word, scale in product(WORDS.split(), range(1, (rows - 2) // LETTER_HEIGHT + 1)):
        text = _typeset([glyphs[letter] for letter in word], scale, columns, rows)
        if len(text[0]) <= columns - 2:
            settings.append(text)
    if not settings:
        return set()
    largest = max(len(text) * len(text[0]) for text in settings)
    text = rng.choice([text for text in settings if len(text) * len(text[0]) >= 0.55 * largest])
    left, top = (columns - len(text[0])) // 2, (rows - len(text)) // 2
    ink = {(x, y) for y, row in enumerate(text) for x, mark in enumerate(row) if mark == "o"}
    return all_blocks(columns, rows) - {(left + x, top + y) for x, y in ink}


def _typeset(glyphs: list[Sprite], scale: int, columns: int, rows: int) -> Sprite:
    """Return glyphs in a line, enlarged, and stretched by a block where that centres them."""
    lines = [".".join(parts) for parts in zip(*glyphs, strict=True)]
    widths, heights = [scale] * len(lines[0]), [scale] * LETTER_HEIGHT
    if (columns - sum(widths)) % 2:
        widths[1] += 1
    if (rows - sum(heights)) % 2:
        heights[-2] += 1
    wide = [
        "".join(mark * width for mark, width in zip(line, widths, strict=True)) for line in lines
    ]
    return [line for line, height in zip(wide, heights, strict=True) for _ in range(height)]
