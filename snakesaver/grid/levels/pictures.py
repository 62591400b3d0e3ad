"""The families that show something: silhouettes and lettering."""

from itertools import product
from math import floor
from random import Random

from snakesaver.grid.levels.blocks import Block, all_blocks

# In a sheet, sprites stand side by side, and an "o" is ink. These are a heart, a cat, a fish, a
# toadstool, a ghost and a butterfly; a house, a crown, a skull, a star and a duck; and, for narrow
# boards, a heart, a ghost, a cat, a fir tree, a rocket and a cup.
SILHOUETTES = """
.ooo..ooo. .oo......oo. ...oooo...o ...oooooo... ..oooooo.. ooo......ooo
oooooooooo .ooo....ooo. .ooooooo.oo .ooo.oo.ooo. .oooooooo. ooooo..ooooo
oooooooooo .oooooooooo. oo.oooooooo oooooooooooo oo..oo..oo oooooooooooo
oooooooooo .oo.oooo.oo. ooooooooooo oo.oooooo.oo oo..oo..oo .oooooooooo.
.oooooooo. oooooooooooo ooooooooooo oooooooooooo oooooooooo ...oooooo...
..oooooo.. .oooo..oooo. .ooooooo.oo ....oooo.... oooooooooo .oooo..oooo.
....oo.... ..oooooooo.. ...oooo...o ....oooo.... oo.o..o.oo .ooo....ooo.

.....oo..... o....oo....o .oooooooo. .....oo..... ..ooo.......
...oooooo... oo..oooo..oo oooooooooo ....oooo.... .oo.oo......
.oooooooooo. ooo.oooo.ooo o..oooo..o oooooooooooo oooooo.....o
oooooooooooo oooooooooooo o..oooo..o .oooooooooo. ...ooooooooo
.oo.oooo.oo. oooooooooooo oooo..oooo ...oooooo... ..oooooooooo
.oooo..oooo. .oooooooooo. .oooooooo. ..oooooooo.. ..ooooooooo.
.oooo..oooo. .oooooooooo. ..o.oo.o.. .ooo....ooo. ...ooooooo..

.oo.oo. ..ooo.. o.....o ...o... ...o... ooooooo
ooooooo .ooooo. oo...oo ..ooo.. ..ooo.. ooooooo
ooooooo oo.o.oo ooooooo .ooooo. ..o.o.. ooooooo
ooooooo ooooooo o.ooo.o ..ooo.. ..ooo.. .ooooo.
.ooooo. ooooooo ooooooo .ooooo. .ooooo. ..ooo..
..ooo.. ooooooo ooo.ooo ooooooo ooooooo ...o...
...o... o.o.o.o .ooooo. ...o... oo.o.oo .ooooo.
"""

# No letter encloses any floor, which the snake could not reach.
ALPHABET = "CEFHILMNSTUWYZ24!?:-)"
GLYPHS = """
ooo ooo ooo o.o o o.. o...o o..o ooo ooo o.o o...o o.o ooo ooo o.o o ooo . ... o.
o.. o.. o.. o.o o o.. oo.oo oo.o o.. .o. o.o o...o o.o ..o ..o o.o o ..o o ... .o
o.. oo. oo. ooo o o.. o.o.o o.oo ooo .o. o.o o.o.o ooo .o. ooo ooo o .oo . ooo .o
o.. o.. o.. o.o o o.. o...o o..o ..o .o. o.o oo.oo .o. o.. o.. ..o . ... o ... .o
ooo ooo o.. o.o o ooo o...o o..o ooo .o. ooo o...o .o. ooo ooo ..o o .o. . ... o.
"""
WORDS = "? HI HI! HM 42 ?! :-) ZZZ YUM YES FUN WIN HEY HISS NICE SMILE MUNCH TWIST LUNCH?"
LETTER_HEIGHT = 5

Sprite = list[str]


def _sprites(sheet: str) -> list[Sprite]:
    """Return the sprites of a sheet, each as its rows."""
    bands = ([line.split() for line in band.splitlines()] for band in sheet.strip().split("\n\n"))
    return [list(rows) for band in bands for rows in zip(*band, strict=True)]


def silhouette(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return a picture as floor, as large as fits, chosen from those that fill the board well."""

    def scale_of(sprite: Sprite) -> float:
        return min(columns / len(sprite[0]), rows / len(sprite))

    # A picture that is shrunk loses its features.
    sprites = [sprite for sprite in _sprites(SILHOUETTES) if scale_of(sprite) >= 1]
    if not sprites:
        return set()
    areas = [scale_of(sprite) ** 2 * len(sprite[0]) * len(sprite) for sprite in sprites]
    sprite = rng.choice(
        [s for s, area in zip(sprites, areas, strict=True) if area > 0.65 * max(areas)]
    )
    if rng.random() < 0.5:
        sprite = [row[::-1] for row in sprite]
    ink, scale = _ink(sprite), scale_of(sprite)
    if scale < 1.25:  # Too little to enlarge evenly.
        left, top = (columns - len(sprite[0])) // 2, (rows - len(sprite)) // 2
        return {(left + x, top + y) for x, y in ink}
    middle_x, middle_y = (len(sprite[0]) - 1) / 2, (len(sprite) - 1) / 2
    xs = [middle_x + (column + 0.5 - columns / 2) / scale for column in range(columns)]
    ys = [middle_y + (row + 0.5 - rows / 2) / scale for row in range(rows)]
    return {(c, r) for c, r in all_blocks(columns, rows) if _coverage(ink, xs[c], ys[r]) > 0.501}


def _coverage(ink: set[Block], x: float, y: float) -> float:
    """Return the ink at a point by bilinear interpolation, which rounds an enlarged outline."""
    nearby = product((floor(x), floor(x) + 1), (floor(y), floor(y) + 1))
    return sum((1 - abs(x - u)) * (1 - abs(y - v)) for u, v in nearby if (u, v) in ink)


def lettering(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a centred word, chosen from those that fill the board well."""
    glyphs = dict(zip(ALPHABET, _sprites(GLYPHS), strict=True))
    texts = []
    for word in WORDS.split():
        lines = [".".join(parts) for parts in zip(*map(glyphs.__getitem__, word), strict=True)]
        scale = min((columns - 2) // len(lines[0]), (rows - 2) // LETTER_HEIGHT)
        if scale > 0:
            widths = [scale] * len(lines[0])
            # Where a wider last gap will not show as bad spacing, it can centre the word.
            if (columns - sum(widths)) % 2 and (len(word) == 2 or word[-1] == "!"):
                widths[-1 - len(glyphs[word[-1]][0])] += 1
            texts.append(_enlarged(lines, widths, scale))
    if not texts:
        return set()
    largest = max(len(text) * len(text[0]) for text in texts)
    text = rng.choice([text for text in texts if len(text) * len(text[0]) >= largest / 2])
    left, top = (columns - len(text[0])) // 2, (rows - len(text)) // 2
    return all_blocks(columns, rows) - {(left + x, top + y) for x, y in _ink(text)}


def _enlarged(sprite: Sprite, widths: list[int], height: int) -> Sprite:
    """Return `sprite` with each column as wide as `widths` says, and each row `height` high."""
    wide = ("".join(mark * n for mark, n in zip(row, widths, strict=True)) for row in sprite)
    return [row for row in wide for _ in range(height)]


def _ink(sprite: Sprite) -> set[Block]:
    return {(x, y) for y, row in enumerate(sprite) for x, mark in enumerate(row) if mark == "o"}
