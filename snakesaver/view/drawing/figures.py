"""Figures made of snake, in any style: the clock's numerals and the HUD's swatches."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Surface

from snakesaver.grid.board import VECTORS
from snakesaver.view.drawing.markings import pattern_of
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.spine import Spine, oriented
from snakesaver.view.drawing.tiles import Tiles, rounded_end

Place = tuple[int, int]

END_ROUNDING = 0.34  # Cells.
END_AT = 0.15  # How far into its cell a stroke begins.


def _stroke_end() -> Spine:
    return Spine(False, END_AT, 1, lambda along: rounded_end((along - END_AT) / END_ROUNDING))


def draw_figure(
    tiles: Tiles, size: Place, strokes: Sequence[Sequence[Place]], seat: int, serial: int = 0
) -> Surface:
    """Return an image of `size` cells, with a snake's body along each stroke.

    A stroke is given by its corners, and is a loop if it ends where it began. The first segment
    has the colour of segment `serial` of the snake in `seat`.
    """
    image = clear_surface((size[0] * tiles.cell, size[1] * tiles.cell))
    colours = tiles.colours(seat)
    colour = colours[serial % len(colours)]
    drawn: set[Place] = set()
    for corners in strokes:
        places = _places(corners)
        moves = [VECTORS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(places)]
        is_loop = places[0] == places[-1]
        for index, (x, y) in enumerate(places[:-1] if is_loop else places):
            if is_loop or 0 < index < len(moves):
                entry, exit = moves[index - 1], moves[index]
                spine = Spine(entry != exit)
            elif (x, y) in drawn:  # It grows out of an earlier stroke.
                continue
            else:
                entry = exit = moves[0] if index == 0 else (moves[-1] + 2) % 4
                spine = _stroke_end()
            tile = tiles.body(spine, pattern_of(seat), colour)
            image.blit(oriented(tile, entry, exit), (x * tiles.cell, y * tiles.cell), None, OVER)
        drawn.update(places)
    return image


def _places(corners: Sequence[Place]) -> list[Place]:
    """Return every place on the straight lines between `corners`."""
    places = [corners[0]]
    for (x, y), (end_x, end_y) in pairwise(corners):
        steps = abs(end_x - x) + abs(end_y - y)
        across, down = (end_x - x) // steps, (end_y - y) // steps
        places += [(x + across * step, y + down * step) for step in range(1, steps + 1)]
    return places
