"""Put a floor and its sprites on a screen, repainting only what has changed."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from snakesaver.grid.board import Board
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.heads import Heads
from snakesaver.view.drawing.lights import Lights
from snakesaver.view.drawing.text import Lettering
from snakesaver.view.drawing.tiles import Tiles
from snakesaver.view.theme import BLACK, Theme

# A picture that floats over the floor, and its top left corner. Pictures are never altered.
Sprite = tuple[Surface, tuple[int, int]]

FULL_BRIGHTNESS = 255
MOST_RECTANGLES = 400
THUMBNAIL_SIDE = 240


class Stage:
    """Everything that depends on the screen's size, the board's size or the theme."""

    def __init__(self, screen: tuple[int, int], board: Board, theme: Theme) -> None:
        self.screen, self.board, self.theme = screen, board, theme
        self.cell = size = max(1, min(screen[0] // board.width, screen[1] // board.height))
        self.area = Rect(0, 0, board.width * size, board.height * size)
        self.area.center = screen[0] // 2, screen[1] // 2
        self.rects = {
            cell: Rect(self.area.x + x * size, self.area.y + y * size, size, size)
            for cell, (x, y) in zip(board.cells, map(board.xy, board.cells), strict=True)
        }
        self.is_thumbnail = min(screen) < THUMBNAIL_SIDE  # No room for small print.
        self.tiles = Tiles(size, theme)
        self.heads = Heads(size)
        self.lights = Lights(size, theme.food)
        self.lettering = Lettering(screen, theme)
        self._canvas = Surface(screen)  # The floor alone, so that a sprite is erased by a copy.
        self._canvas.fill(theme.margin)
        self._floor: Floor | None = None
        self._sprites: set[Sprite] = set()
        self._brightness: int | None = None

    def centred(self, image: Surface, cell: int, x: float = 0.5, y: float = 0.5) -> Sprite:
        """`image` with its centre at a point measured in cells from the top left of `cell`."""
        rect, size = self.rects[cell], self.cell
        left, top = rect.x + x * size - image.width / 2, rect.y + y * size - image.height / 2
        return image, (round(left), round(top))

    def floating(self, image: Surface, height: float = 0.5) -> Sprite:
        """`image` in the middle of the screen's width, `height` of the way down."""
        spare_width, spare_height = self.screen[0] - image.width, self.screen[1] - image.height
        return image, (spare_width // 2, max(0, round(spare_height * height)))

    def invalidate(self) -> None:
        self._brightness = None

    def present(
        self, surface: Surface, floor: Floor, sprites: list[Sprite], brightness: int
    ) -> list[Rect]:
        """Draw `sprites` in order over `floor`, and return the rectangles that changed."""
        if floor is not self._floor:
            self._floor, self._brightness = floor, None
            floor.changed.update(self.board.cells)
        damage = [image.get_rect(topleft=at) for image, at in self._sprites ^ set(sprites)]
        damage += map(self._paint_cell, floor.changed)
        floor.changed.clear()
        self._sprites = set(sprites)
        if brightness != self._brightness:
            self._brightness, damage = brightness, [self._canvas.get_rect()]
        elif len(damage) > MOST_RECTANGLES:
            damage = [damage[0].unionall(damage)]
        rects = _merged(damage)
        for rect in rects:
            surface.set_clip(rect)
            surface.blit(self._canvas, rect, rect)
            surface.fblits(sprites)
            if brightness < FULL_BRIGHTNESS:
                surface.fill((brightness,) * 3, surface.get_clip(), pygame.BLEND_RGB_MULT)
        surface.set_clip(None)
        return rects

    def _paint_cell(self, cell: int) -> Rect:
        floor, rect, canvas = self._floor, self.rects[cell], self._canvas
        assert floor
        if body := floor.bodies.get(cell):
            colour, shape = body
            # A plain fill bypasses the processor's cache, which slows the next blit severalfold.
            inside = rect.clip(canvas.get_rect())
            canvas.fill(BLACK, inside, pygame.BLEND_RGB_MIN)
            canvas.fill(colour, inside, pygame.BLEND_RGB_MAX)
            canvas.blit(self.tiles.body(*shape), rect)
        else:
            canvas.blit(self.tiles.bare, rect)
        strokes = floor.strokes[cell]
        for style, before, after in sorted(strokes) if strokes and floor.shows_lines(cell) else ():
            entry = self.board.direction(before, cell)
            exit = self.board.direction(cell, after) if after else None
            canvas.blit(self.tiles.line(style, entry, exit), rect)
        return rect


def _merged(damage: Iterable[Rect]) -> list[Rect]:
    """Join overlapping rectangles where that paints few pixels for nothing."""
    rects: list[Rect] = []
    for rect in damage:
        index = rect.collidelist(rects)
        if index >= 0:
            other = rects[index]
            both = rect.union(other)
            if both.w * both.h <= 1.2 * (rect.w * rect.h + other.w * other.h):
                rects[index] = both
                continue
        rects.append(rect)
    return rects
