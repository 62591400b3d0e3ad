"""A sign that is a photo or a logo."""

import math
from itertools import product
from pathlib import Path

import pygame
from pygame import Mask, Rect, Surface

from snakesaver.colours import BLACK, WHITE, Colour, contrast
from snakesaver.errors import UserError
from snakesaver.grid.levels.blocks import all_blocks
from snakesaver.grid.levels.island import Shape, shape_round
from snakesaver.view.drawing.sketch import OVER, clear_surface, opaque_surface, polar
from snakesaver.view.drawing.stage import Stage
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.sign.base import SHORE, Sign
from snakesaver.view.sign.decoding import decode

FAINTEST_ALPHA = 8
SAMPLE_SIDE = 160  # Pixels of the small copy that is measured.
PIXEL_ART_SIDE = 64  # A picture this small is enlarged without smoothing.
PHOTO_ROUNDING = 0.16  # Cells.
BORDER = 0.06  # Cells, of the border that sets a logo off from an island of its own colour.
LIGHT_BORDER, DARK_BORDER = (226, 228, 232), (24, 26, 32)
LEAST_CONTRAST = 3
MOST_LOST = 0.15  # The share of a logo's edge that may have less contrast than that.


class PictureSign(Sign):
    share_of_board = 0.16

    def __init__(self, path: Path) -> None:
        super().__init__()
        picture = decode(path)
        if not (used := picture.get_bounding_rect(FAINTEST_ALPHA)):
            raise UserError(f"{path}: has nothing in it that can be drawn")
        self._picture = picture.subsurface(used).copy()
        sample = pygame.transform.smoothscale(self._picture, self._fitted((SAMPLE_SIDE,) * 2))
        self._ink = pygame.mask.from_surface(sample, 0)
        solid = pygame.mask.from_surface(sample, 127)
        self._is_opaque = solid.count() == sample.width * sample.height
        self._edge_colours = _edge_colours(sample, solid if solid.count() else self._ink)

    def size_in(self, width: float, height: float) -> float:
        return min(width / self._picture.width, height / self._picture.height)

    def shape(self, columns: int, rows: int) -> Shape:
        width, height = self._ink.get_size()
        block = max(width / (columns - SHORE), height / (rows - SHORE))  # In the mask's pixels.
        left, top = (width - columns * block) / 2, (height - rows * block) / 2
        near = Mask((math.ceil((1 + SHORE) * block),) * 2, fill=True)  # A block and its shore.
        inked = {
            (x, y)
            for x, y in all_blocks(columns, rows)
            if self._ink.overlap(
                near, (left + (x - SHORE / 2) * block, top + (y - SHORE / 2) * block)
            )
        }
        return shape_round(inked, columns, rows)

    def image(self, stage: Stage, room: tuple[int, int]) -> Surface:
        if self._is_opaque:
            rounding = 0 if stage.style.pixel_text else PHOTO_ROUNDING * stage.cell
            return _rounded(self._scaled(room), round(rounding))
        ground, border = _island_colour(stage), max(1, round(BORDER * stage.cell))
        logo = self._scaled((room[0] - 2 * border, room[1] - 2 * border))
        if self._share_lost(ground) <= MOST_LOST:
            return logo
        return _bordered(logo, min(LIGHT_BORDER, DARK_BORDER, key=self._share_lost), border)

    def _share_lost(self, ground: Colour) -> float:
        lost = sum(contrast(colour, ground) < LEAST_CONTRAST for colour in self._edge_colours)
        return lost / max(1, len(self._edge_colours))

    def _fitted(self, room: tuple[int, int]) -> tuple[int, int]:
        scale, (width, height) = self.size_in(*room), self._picture.size
        return max(1, round(width * scale)), max(1, round(height * scale))

    def _scaled(self, room: tuple[int, int]) -> Surface:
        if max(self._picture.size) <= PIXEL_ART_SIDE:
            return pygame.transform.scale(self._picture, self._fitted(room))
        return pygame.transform.smoothscale(self._picture, self._fitted(room))


def _edge_colours(picture: Surface, ink: Mask) -> list[Colour]:
    """Return the colours along the edges of the `ink`, which are what meet the island."""
    inside = ink
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        inside = inside.overlap_mask(ink, step)
    places = ((x, y) for y in range(picture.height) for x in range(picture.width))
    edge = [picture.get_at(at) for at in places if ink.get_at(at) and not inside.get_at(at)]
    return [(255 * r // a, 255 * g // a, 255 * b // a) for r, g, b, a in edge[::3]]


def _island_colour(stage: Stage) -> Colour:
    inland = opaque_surface((stage.cell, stage.cell))
    inland.fill(stage.style.theme.margin)
    inland.blit(stage.tiles.wall(Corner((True, True, True, True), True)), special_flags=OVER)
    red, green, blue, _ = pygame.transform.average_color(inland)
    return red, green, blue


def _bordered(logo: Surface, colour: Colour, border: int) -> Surface:
    """Return the logo as a sticker, with a border that follows its outline."""
    sticker = clear_surface((logo.width + 2 * border, logo.height + 2 * border))
    for step, reach in product(range(16), (0.5, 1)):
        x, y = polar(step * math.tau / 16, reach * border, (border, border))
        sticker.blit(logo, (round(x), round(y)), None, pygame.BLEND_RGBA_MAX)
    sticker.fill(BLACK, special_flags=pygame.BLEND_RGB_MULT)
    sticker.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    sticker.premul_alpha_ip().blit(logo, (border, border), None, OVER)
    return sticker


def _rounded(photo: Surface, radius: int) -> Surface:
    """Round the photo's corners, and return it."""
    radius = min(radius, photo.width // 2, photo.height // 2)
    large = clear_surface((8 * radius, 8 * radius))
    pygame.draw.circle(large, WHITE, large.get_rect().center, 4 * radius)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for x, y in all_blocks(2, 2):
        at = x * (photo.width - radius), y * (photo.height - radius)
        photo.blit(disc, at, Rect(x * radius, y * radius, radius, radius), pygame.BLEND_RGBA_MULT)
    return photo
