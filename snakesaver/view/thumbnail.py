"""Small stills of a theme or a level."""

from random import Random

from pygame import Surface

from snakesaver.grid.board import Board
from snakesaver.grid.cycles import maze_cycle
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.board_view import BoardView
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.layout import lay_out
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.snake import AT_REST
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Stage
from snakesaver.view.drawing.tiles import SEGMENTS_PER_COLOUR, Tiles
from snakesaver.view.steps import SnakeStep, Step
from snakesaver.view.styles import style_of

FOOD_AHEAD = 3
COLOURS_SHOWN = 3


def thumbnail(theme: Theme, board: Board, size: tuple[int, int], fill: float = 0.5) -> Surface:
    """Return `board`, whose sides are even, with `fill` of its floor under a snake."""
    style, view = style_of(theme), BoardView(board)
    layout = lay_out(size, board, style.cell_size)
    stage = Stage(size, board, Tiles(style, layout.cell), layout.board)
    if length := round(fill * board.area):
        cycle = maze_cycle(board, Random(1))
        body, ahead = cycle[length - 1 :: -1], (cycle + cycle)[length : length + FOOD_AHEAD]
        move = SnakeStep(SOLO_SEAT, board.direction(body[0], ahead[0]), False, body=body)
        view.begin_step(
            Step([move], ahead[-1:] if length + FOOD_AHEAD <= board.area else (), None), 1
        )
        for segment in view.snakes[SOLO_SEAT].segments:  # A short snake would show one colour.
            segment.serial *= max(1, COLOURS_SHOWN * SEGMENTS_PER_COLOUR // length) | 1
        view.effects.now = 1
    stage.update(view.floor, view.sprites(stage, AT_REST, False), FULL_BRIGHTNESS)
    picture = opaque_surface(size)
    stage.paint(picture, picture.get_rect())
    return picture
