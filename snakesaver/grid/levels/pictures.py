"""The families whose walls show something: silhouettes and lettering."""

from collections.abc import Iterable
from random import Random

from snakesaver.grid.levels.blocks import Block, all_blocks

# In a sheet, sprites stand side by side, and an "o" is ink. For an even number of columns these are
# a heart, a fish and an alien; for an odd number, two hearts, a fish, an alien, a cat and a skull.
# Then come a key and, for tall boards, a ghost.
SILHOUETTES = """
.oo..oo. ..oooo...o .o....o.
oooooooo .oooooo.oo oooooooo
.oooooo. oo.ooooooo oo.oo.oo
..oooo.. .oooooo.oo oooooooo
...oo... ..oooo...o o.o..o.o

.oo.oo. oo.oo ..ooo...o .o...o. o...o .ooo.
ooooooo ooooo .ooooo.oo ooooooo ooooo ooooo
.ooooo. ooooo oo.oooooo oo.o.oo o.o.o o.o.o
..ooo.. .ooo. .ooooo.oo ooooooo ooooo ooooo
...o... ..o.. ..ooo...o o.o.o.o .ooo. .o.o.

ooo.......
o.oooooooo
ooo....o.o

.ooo.
ooooo
o.o.o
ooooo
ooooo
o.o.o
"""

ALPHABET = "CEFHILMNSTUWYZ24!?:-)"
GLYPHS = """
ooo ooo ooo o.o o o.. o...o o..o ooo ooo o.o o...o o.o ooo ooo o.o o ooo . ... o.
o.. o.. o.. o.o o o.. oo.oo oo.o o.. .o. o.o o...o o.o ..o ..o o.o o ..o o ... .o
o.. oo. oo. ooo o o.. o.o.o o.oo ooo .o. o.o o.o.o ooo .o. ooo ooo o .oo . ooo .o
o.. o.. o.. o.o o o.. o...o o..o ..o .o. o.o oo.oo .o. o.. o.. ..o . ... o ... .o
ooo ooo o.. o.o o ooo o...o o..o ooo .o. ooo o...o .o. ooo ooo ..o o .o. . ... o.
"""
WORDS = "? HI HI! 42 :-) ZZZ YUM YES FUN WIN HEY HISS NICE SMILE MUNCH TWIST LUNCH?"

Sprite = list[str]


def silhouette(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a picture."""
    return _floor_round_one(_sprites(SILHOUETTES), columns, rows, rng)


def lettering(columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a word."""
    glyphs, words = dict(zip(ALPHABET, _sprites(GLYPHS), strict=True)), []
    for word in WORDS.split():
        lines = list(zip(*map(glyphs.__getitem__, word), strict=True))
        words.append([".".join(line) for line in lines])
        # Where a wider last gap will not show as bad spacing, it can centre the word.
        if len(word) == 2 or word[-1] == "!":
            words.append([f"{'.'.join(line[:-1])}..{line[-1]}" for line in lines])
    return _floor_round_one(words, columns, rows, rng)


def _floor_round_one(sprites: Iterable[Sprite], columns: int, rows: int, rng: Random) -> set[Block]:
    """Return the floor round a sprite, chosen from those that fill the board well and centre."""
    fitting = []
    for sprite in sprites:
        if scale := min((columns - 2) // len(sprite[0]), (rows - 2) // len(sprite)):
            wide = ("".join(mark * scale for mark in row) for row in sprite)
            fitting.append([row for row in wide for _ in range(scale)])
    if not fitting:
        return set()
    largest = max(len(sprite) * len(sprite[0]) for sprite in fitting)
    large = [sprite for sprite in fitting if len(sprite) * len(sprite[0]) >= largest / 2]
    centred = [sprite for sprite in large if (columns - len(sprite[0])) % 2 == 0]
    sprite = rng.choice(centred if len(centred) > 1 else large)
    left, top = (columns - len(sprite[0])) // 2, (rows - len(sprite)) // 2
    ink = ((x, y) for y, row in enumerate(sprite) for x, mark in enumerate(row) if mark == "o")
    return all_blocks(columns, rows) - {(left + x, top + y) for x, y in ink}


def _sprites(sheet: str) -> list[Sprite]:
    """Return the sprites of a sheet, each as its rows."""
    bands = ([line.split() for line in band.splitlines()] for band in sheet.strip().split("\n\n"))
    return [list(rows) for band in bands for rows in zip(*band, strict=True)]
