"""Words, and the cards that messages stand on. Sizes are in ems."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from snakesaver.colours import WHITE, Colour, mix
from snakesaver.view.drawing.layout import em_size
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.store import Store
from snakesaver.view.drawing.style import Style
from snakesaver.view.drawing.typeface import PROBE_SIZE, Typeface

CARD_ALPHA = 240
THUMBNAIL_SIDE = 240
SQUARE_EMS_KEPT = 400  # Of lines of words: more than a screen ever shows.
MOST_LINES = 60
HEADLINE_RIM = 0.2  # Of the letters' size: room for a glow or an outline.
PIXEL_FONT_SIZE = 10  # The smallest at which the font is still legible without anti-aliasing.


class Lettering:
    """Makes images with premultiplied alpha, in one style and for one screen."""

    def __init__(self, screen: tuple[int, int], style: Style) -> None:
        self.screen, self.style, self.theme = screen, style, style.theme
        self.em = em_size(screen)
        self.is_thumbnail = min(screen) < THUMBNAIL_SIDE  # There is no room for small print.
        self.words = Store(SQUARE_EMS_KEPT * 4 * self.em**2).keeping(self._draw_words, False)
        self.paragraph = lru_cache(4)(self._draw_paragraph)
        self.card = lru_cache(8)(self._draw_card)
        self._typeface = lru_cache(16)(Typeface)

    def width(self, text: str, size: float, bold: bool) -> int:
        """Return how many pixels `words` would take, given room enough."""
        face, zoom = self._face_and_zoom(size, bold)
        return zoom * face.width(text)

    def headline(self, text: str, room: tuple[int, int]) -> Surface:
        """Return `text` in the style's manner, on one line or two, as large as fits in `room`."""
        words, probe = text.split(), self._typeface(PROBE_SIZE, True)
        breaks = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]

        def size_of(lines: list[str]) -> float:
            width = max(map(probe.width, lines)) / PROBE_SIZE + 2 * HEADLINE_RIM
            return min(room[0] / width, room[1] / (1.2 * len(lines) + 2 * HEADLINE_RIM))

        # A second line is worth having only if the letters grow well.
        lines = max([[" ".join(words)], *breaks], key=lambda each: size_of(each) / len(each) ** 0.2)
        size = size_of(lines)
        zoom = self.style.headline_zoom(size)
        face = Typeface(int(size / zoom), bold=True)
        letters = _stacked(face, lines, WHITE, round(1.2 * size / zoom), 0.5, smooth=zoom == 1)
        letters = pygame.transform.scale_by(letters.subsurface(letters.get_bounding_rect()), zoom)
        rim = int(HEADLINE_RIM * size)
        image = clear_surface((letters.width + 2 * rim, letters.height + 2 * rim))
        image.blit(letters, (rim, rim), None, OVER)
        image = self.style.dress_headline(image, size)
        return image.subsurface(
            Rect((0, 0), room).move_to(center=image.get_rect().center).clip(image.get_rect())
        )

    def _face_and_zoom(self, size: float, bold: bool) -> tuple[Typeface, int]:
        """Return a typeface, and how many of the screen's pixels each of its own takes."""
        pixels = size * self.em
        zoom = round(pixels / PIXEL_FONT_SIZE) if self.style.pixel_text else 1
        if zoom > 1:
            return self._typeface(PIXEL_FONT_SIZE, bold), zoom
        return self._typeface(round(pixels), bold), 1

    def _draw_words(self, text: str, colour: Colour, size: float, bold: bool, room: int) -> Surface:
        """Return one line, cut short with an ellipsis if it is wider than `room` pixels."""
        face, zoom = self._face_and_zoom(size, bold)
        return _block(face, [face.shortened(text, room / zoom)], colour, zoom)

    def _draw_paragraph(self, text: str, colour: Colour, size: float, room: int) -> Surface:
        """Return lines that are wrapped at `room` pixels, without spare space to their right."""
        (face, zoom), room = self._face_and_zoom(size, False), max(room, round(2 * size * self.em))
        lines = [
            line for part in text.split("\n") for line in face.wrapped(part, room / zoom) or [""]
        ]
        return _block(face, lines[:MOST_LINES], colour, zoom)

    def _draw_card(self, title: str, body: str = "", size: float = 1) -> Surface:
        """Return a heading and a `body` on a plate. A tab in a line starts a second column."""
        pad = round(0.55 * size * self.em)
        room = max(1, min(self.screen[0] - 5 * pad, round(56 * self.em)))
        heading = self.words(title, self.theme.text, size, True, room)
        rows = [self._table(part, room, 2 * pad) for part in body.split("\n\n") if part]
        width = max(image.width for image in (heading, *rows)) + 4 * pad
        card = self.plate(width, heading.height + sum(row.height + pad for row in rows) + pad)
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

    def plate(self, width: int, height: int) -> Surface:
        theme, large = self.theme, clear_surface((2 * width, 2 * height))
        radius = 0 if self.style.pixel_text else round(1.2 * self.em)
        rim = mix(theme.margin, theme.text, 0.25)
        pygame.draw.rect(large, (*theme.margin, CARD_ALPHA), large.get_rect(), 0, radius)
        pygame.draw.rect(large, (*rim, CARD_ALPHA), large.get_rect(), 2, radius)
        return pygame.transform.smoothscale(large.premul_alpha(), (width, height))


def _block(face: Typeface, lines: Sequence[str], colour: Colour, zoom: int) -> Surface:
    image = _stacked(face, lines, colour, face.line_height, 0, smooth=zoom == 1)
    return pygame.transform.scale_by(image, zoom) if zoom > 1 else image


def _stacked(
    face: Typeface, lines: Sequence[str], colour: Colour, pitch: int, align: float, smooth: bool
) -> Surface:
    """Return lines `pitch` pixels apart. `align` is 0 for left and 0.5 for centred."""
    rows = [face.render(line, colour, smooth) for line in lines]
    width = max(row.width for row in rows)
    image = clear_surface((width, pitch * (len(rows) - 1) + rows[-1].height))
    for number, row in enumerate(rows):
        image.blit(row, (round((width - row.width) * align), number * pitch))
    return image.premul_alpha()
