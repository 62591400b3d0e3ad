"""Redraw assets/icon.png with the saver's own snake: python packaging/draw_icon.py"""

import pygame

from snakesaver.files import ASSETS
from snakesaver.grid.board import Board, Direction
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.lights import GROWTHS
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Stage
from snakesaver.view.theme import load_theme, ramp

DRAWN, SAVED = 1024, 256
BODY = ((1, 3), (2, 3), (3, 3), (3, 2), (2, 2), (1, 2), (1, 1), (2, 1))

board, theme = Board(5, 5), load_theme("aurora")
side = DRAWN * 5 // 4
stage, floor = Stage((side, side), board, theme), Floor(board)
colours = ramp(theme.snake, 3)[len(BODY) - 1 :: -1]
snake = SnakeView(floor, [board.cell(*xy) for xy in BODY], Direction.RIGHT, colours)
food = stage.centred(stage.lights.food(0, GROWTHS), board.cell(3, 1))
picture = pygame.Surface((side, side))
stage.present(picture, floor, [food, snake.pose(stage, 0.5)], FULL_BRIGHTNESS)

icon = pygame.Surface((DRAWN, DRAWN), pygame.SRCALPHA)
pygame.draw.rect(icon, "white", icon.get_rect().inflate(-48, -48), border_radius=DRAWN // 5)
icon.blit(picture, ((DRAWN - side) // 2,) * 2, special_flags=pygame.BLEND_RGB_MULT)
pygame.image.save(pygame.transform.smoothscale(icon, (SAVED, SAVED)), ASSETS / "icon.png")
