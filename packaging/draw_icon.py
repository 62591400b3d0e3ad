"""Redraw assets/icon.png with the saver's own snake: python packaging/draw_icon.py"""

import pygame

from snakesaver.files import ASSETS
from snakesaver.grid.board import Board, Direction
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.drawing.board_view import BoardView
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.snake import AT_REST
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Stage
from snakesaver.view.drawing.tiles import Tiles
from snakesaver.view.steps import SnakeStep, Step
from snakesaver.view.styles import style_of

DRAWN, SAVED, CELL = 1024, 256, 256
BODY = ((2, 1), (1, 1), (1, 2), (2, 2), (3, 2), (3, 3), (2, 3), (1, 3))  # Head first.
FOOD = 3, 1

board, theme = Board(5, 5), shipped_themes()["aurora"]
area = pygame.Rect(0, 0, 5 * CELL, 5 * CELL)
stage = Stage(area.size, board, Tiles(style_of(theme._replace(dots=theme.board)), CELL), area)
view, body = BoardView(board), [board.cell(*xy) for xy in BODY]
move = SnakeStep(SOLO_SEAT, Direction.RIGHT, False, body=body)
view.begin_step(Step([move], [board.cell(*FOOD)], None), 1)
view.effects.now = 1  # The food has finished growing.
stage.update(view.floor, view.sprites(stage, AT_REST, False), FULL_BRIGHTNESS)
picture = opaque_surface((DRAWN, DRAWN))
stage.paint(picture, picture.get_rect(center=area.center))

icon = pygame.Surface((DRAWN, DRAWN), pygame.SRCALPHA)
pygame.draw.rect(icon, "white", icon.get_rect().inflate(-48, -48), border_radius=DRAWN // 5)
icon.blit(picture, special_flags=pygame.BLEND_RGB_MULT)
pygame.image.save(pygame.transform.smoothscale(icon, (SAVED, SAVED)), ASSETS / "icon.png")
