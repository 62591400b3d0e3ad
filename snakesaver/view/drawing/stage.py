"""Put a floor and its sprites on a screen, repainting only what has changed."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from snakesaver.grid.board import Board
from snakesaver.view.drawing.floor import Floor, Purpose, Stretch
from snakesaver.view.drawing.markings import pattern_of
from snakesaver.view.drawing.sketch import OVER, opaque_surface
from snakesaver.view.drawing.text import Lettering
from snakesaver.view.drawing.tiles import HAZARD_GROUND, ODD_GROUND, CentredImage, Tiles
from snakesaver.view.drawing.walls import paint_walls

# An image and its top left corner on the screen. An image is never altered once it is shown.
Sprite = tuple[Surface, tuple[int, int]]

FULL_BRIGHTNESS = 255
MOST_RECTANGLES = 200


class Stage:
    """One board in one style, filling `area` of a screen.

    Of a board that spans monitors, this screen shows only the walls and whole cells in `seen`.
    """

    def __init__(
        self,
        screen: tuple[int, int],
        board: Board,
        tiles: Tiles,
        area: Rect,
        seen: Rect | None = None,
    ) -> None:
        self.screen, self.board, self.tiles, self.area = screen, board, tiles, area
        self.seen = seen or area.inflate(tiles.cell, tiles.cell)
        self.style, self.cell = tiles.style, tiles.cell
        self.lettering = Lettering(screen, self.style)
        self.rects = self._cell_rects()
        self._grounds = {  # Of the cells that are seen.
            cell: self._ground_at(*board.xy(cell))
            for cell, rect in self.rects.items()
            if self.seen.contains(rect)
        }
        # All but the sprites, so that a sprite is erased by a copy.
        self._canvas = opaque_surface(screen)
        self._canvas.fill(self.style.theme.margin)
        self._canvas.set_clip(self.seen)
        for x, y in board.shut_in:
            at = area.x + x * self.cell, area.y + y * self.cell
            self._canvas.blit(tiles.ground(self._ground_at(x, y)), at)
        paint_walls(self._canvas, area, board, tiles.wall)
        self._canvas.set_clip(None)
        self._floor: Floor | None = None
        self._sprites: list[Sprite] = []
        self._captions: list[Sprite] = []
        self._damage: list[Rect] = []
        self._brightness = FULL_BRIGHTNESS
        self._is_valid = False

    def placed(self, picture: CentredImage, cell: int) -> Sprite:
        """Return `picture` centred on `cell`."""
        rect = self.rects[cell]
        return picture.image, (rect.x + picture.left, rect.y + picture.top)

    def decorate(self, image: Surface, at: tuple[int, int]) -> None:
        """Paint something on the walls for good. It moves with the board."""
        self._canvas.blit(image, at, None, OVER)
        self.invalidate()

    def invalidate(self) -> None:
        self._is_valid = False

    def move_board(self, topleft: tuple[int, int]) -> None:
        """Move the board and its frame, and clear the captions."""
        self.set_captions([])
        canvas, shift = self._canvas, (topleft[0] - self.area.x, topleft[1] - self.area.y)
        canvas.set_clip(self.seen.union(self.seen.move(shift)))
        canvas.scroll(*shift)  # In place, since a copy would be as large as the screen.
        for strip in _outside(canvas.get_clip().move(shift), canvas.get_clip()):
            canvas.fill(self.style.theme.margin, strip)
        canvas.set_clip(None)
        self.area, self.seen = self.area.move(shift), self.seen.move(shift)
        self.rects = self._cell_rects()
        self.invalidate()

    def set_captions(self, captions: list[Sprite]) -> None:
        """Paint things that stand outside the board's frame and never overlap, such as the HUD."""
        canvas = self._canvas
        for image, at in self._captions:
            if (image, at) not in captions:
                rect = image.get_rect(topleft=at).clip(canvas.get_rect())
                self._damage.append(canvas.fill(self.style.theme.margin, rect))
        for image, at in captions:
            if (image, at) not in self._captions:
                self._damage.append(canvas.blit(image, at, None, OVER))
        self._captions = captions

    def update(self, floor: Floor, sprites: list[Sprite], brightness: int) -> list[Rect]:
        """Set the picture to `sprites`, in order, over `floor`. Return the parts that changed."""
        if floor is not self._floor:
            self._floor, self._is_valid = floor, False
            floor.changed.update(self.board.cells)
        damage, self._damage = self._damage, []
        for image, at in set(self._sprites).symmetric_difference(sprites):
            damage.append(Rect(at, image.size))
        self._sprites = sprites
        for cell in floor.changed:
            if cell in self._grounds:
                damage.append(self._paint_cell(floor, cell))
        floor.changed.clear()
        if brightness != self._brightness or not self._is_valid:
            self._brightness, self._is_valid = brightness, True
            return [self._canvas.get_rect()]
        if len(damage) > MOST_RECTANGLES:
            damage = [damage[0].unionall(damage)]
        return [seen for rect in _merged(damage) if (seen := rect.clip((0, 0), self.screen))]

    def paint(self, target: Surface, rect: Rect) -> None:
        """Paint one part of the picture onto `target`, which is of that part's size."""
        left, top = rect.topleft
        target.blit(self._canvas, (0, 0), rect)
        target.fblits([(image, (x - left, y - top)) for image, (x, y) in self._sprites], OVER)
        if self._brightness < FULL_BRIGHTNESS:
            target.fill((self._brightness,) * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _ground_at(self, x: int, y: int) -> int:
        return ODD_GROUND if self.style.chequered and (x + y) % 2 else 0

    def _cell_rects(self) -> dict[int, Rect]:
        size, (left, top), cells = self.cell, self.area.topleft, self.board.cells
        return {
            cell: Rect(left + x * size, top + y * size, size, size)
            for cell, (x, y) in zip(cells, map(self.board.xy, cells), strict=True)
        }

    def _paint_cell(self, floor: Floor, cell: int) -> Rect:
        rect, canvas, tiles = self.rects[cell], self._canvas, self.tiles
        ground = self._grounds[cell] | (HAZARD_GROUND if cell in floor.hazards else 0)
        if part := floor.segments.get(cell):
            pattern = pattern_of(part.seat)
            stencil = tiles.stencil(
                part.entry, part.exit, part.from_tip, part.neck, part.swell, pattern, ground
            )
            canvas.blit(tiles.flat(tiles.colour(part)), rect)
            canvas.blit(stencil, rect, None, OVER)
        else:
            canvas.blit(tiles.ground(ground), rect)
        for trail in floor.trails:
            exit: int | None
            if part and cell == trail.start and self.style.glides:
                entry, exit, stretch = part.entry, part.exit, Stretch.FIRST
            elif joint := trail.joints.get(cell):
                entry, exit = joint
                stretch = Stretch.LAST if exit is None else Stretch.WHOLE
                if part and part.from_tip >= 0:
                    stretch = Stretch.OVER_BODY
            else:
                continue
            if stretch is not Stretch.OVER_BODY or trail.purpose is not Purpose.TRACK:
                way_out = entry if exit is None else exit
                line = tiles.trail(trail.seat, trail.purpose, entry, way_out, stretch)
                canvas.blit(line, rect, None, OVER)
        for overlay in floor.overlays.get(cell, ()):
            canvas.blit(tiles.overlay(overlay), rect, None, OVER)
        return rect


def _outside(moved: Rect, whole: Rect) -> tuple[Rect, Rect]:
    """Return the two strips of `whole` that it leaves bare when it has `moved`."""
    across = moved.move(whole.width if moved.x < whole.x else -whole.width, whole.y - moved.y)
    down = moved.move(whole.x - moved.x, whole.height if moved.y < whole.y else -whole.height)
    return across.clip(whole), down.clip(whole)


def _merged(damage: Iterable[Rect]) -> list[Rect]:
    """Join rectangles that touch, where that paints few pixels for nothing."""
    rects: list[Rect] = []
    for rect in damage:
        index = rect.inflate(2, 2).collidelist(rects)
        if index >= 0:
            other = rects[index]
            both = rect.union(other)
            if both.w * both.h <= 1.25 * (rect.w * rect.h + other.w * other.h):
                rects[index] = both
                continue
        rects.append(rect)
    return rects
