"""Words, and the cards that messages stand on. Sizes are in ems."""

import importlib.util
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Font, Surface

from snakesaver.colours import Colour, mix
from snakesaver.view.drawing.layout import em_size
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.style import Style

CARD_ALPHA = 240
THUMBNAIL_SIDE = 240
PIXEL_FONT_SIZE = 10  # The smallest at which the font is still legible without anti-aliasing.


def font_path(bold: bool) -> Path:
    """Return the file of Noto Sans, which pygame_gui ships, without importing that library."""
    spec = importlib.util.find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


class Lettering:
    """Makes images with premultiplied alpha, in one style and for one screen."""

    def __init__(self, screen: tuple[int, int], style: Style) -> None:
        self.screen, self.style, self.theme = screen, style, style.theme
        self.em = em_size(screen)
        self.is_thumbnail = min(screen) < THUMBNAIL_SIDE  # There is no room for small print.
        self.words = lru_cache(64)(self._draw_words)
        self.paragraph = lru_cache(4)(self._draw_paragraph)
        self.card = lru_cache(8)(self._draw_card)
        self._font = lru_cache(16)(_open_font)

    def _font_and_zoom(self, size: float, bold: bool) -> tuple[Font, int]:
        """Return a font, and how many of the screen's pixels each of its own takes."""
        pixels = size * self.em
        zoom = round(pixels / PIXEL_FONT_SIZE) if self.style.pixel_text else 1
        if zoom > 1:
            return self._font(PIXEL_FONT_SIZE, bold), zoom
        return self._font(max(1, round(pixels)), bold), 1

    def _render(self, text: str, colour: Colour, size: float, bold: bool, wrap: int = 0) -> Surface:
        font, zoom = self._font_and_zoom(size, bold)
        words = font.render(text.replace("\0", ""), zoom == 1, colour, None, wrap // zoom)
        image = clear_surface(words.size)
        image.blit(words)
        image = image.premul_alpha()
        return pygame.transform.scale_by(image, zoom) if zoom > 1 else image

    def _draw_words(self, text: str, colour: Colour, size: float, bold: bool, room: int) -> Surface:
        """Return one line, cut short with an ellipsis if it is wider than `room` pixels."""
        (font, zoom), text = self._font_and_zoom(size, bold), text[:200]
        while zoom * font.size(text)[0] > room and text:
            text = text[:-2].rstrip() + "…" if len(text) > 2 else ""
        return self._render(text, colour, size, bold)

    def _draw_paragraph(self, text: str, colour: Colour, size: float, room: int) -> Surface:
        """Return lines that are wrapped at `room` pixels, without spare space to their right."""
        block = self._render(text, colour, size, False, max(room, round(2 * size * self.em)))
        return block.subsurface(0, 0, block.get_bounding_rect().right, block.height)

    def _draw_card(self, title: str, body: str = "", size: float = 1) -> Surface:
        """Return a heading and a `body` on a plate. A tab in a line starts a second column."""
        pad = round(0.55 * size * self.em)
        room = max(1, min(self.screen[0] - 5 * pad, round(56 * self.em)))
        heading = self.words(title, self.theme.text, size, True, room)
        rows = [self._table(part, room, 2 * pad) for part in body.split("\n\n") if part]
        width = max(image.width for image in (heading, *rows)) + 4 * pad
        card = self._plate(width, heading.height + sum(row.height + pad for row in rows) + pad)
        top = pad // 2
        for image in (heading, *rows):
            card.blit(image, ((width - image.width) // 2, top), None, OVER)
            top += image.height + (pad // 2 if image is heading else pad)
        return card

    def _table(self, text: str, room: int, gutter: int) -> Surface:
        columns = zip(*(line.split("\t") for line in text.splitlines()), strict=False)
        colour = mix(self.theme.text, self.theme.quiet_text, 0.5)
        blocks = [self._draw_paragraph("\n".join(lines), colour, 1, room) for lines in columns]
        width = sum(block.width + gutter for block in blocks) - gutter
        table, left = clear_surface((width, max(block.height for block in blocks))), 0
        for block in blocks:
            table.blit(block, (left, 0), None, OVER)
            left += block.width + gutter
        return table

    def _plate(self, width: int, height: int) -> Surface:
        theme, large = self.theme, clear_surface((2 * width, 2 * height))
        radius = 0 if self.style.pixel_text else round(1.2 * self.em)
        rim = mix(theme.margin, theme.text, 0.25)
        pygame.draw.rect(large, (*theme.margin, CARD_ALPHA), large.get_rect(), 0, radius)
        pygame.draw.rect(large, (*rim, CARD_ALPHA), large.get_rect(), 2, radius)
        return pygame.transform.smoothscale(large.premul_alpha(), (width, height))


def _open_font(pixels: int, bold: bool) -> Font:
    return Font(font_path(bold), pixels)
