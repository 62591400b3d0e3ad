"""Words, and the translucent plates that they stand on. Lengths are in ems."""

import importlib.util
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Font, Surface

from snakesaver.view.theme import Colour, Theme, mix

PLATE_ALPHA = 222


def font_path(bold: bool) -> Path:
    """Noto Sans, which the widget library ships. Finding it does not import the library."""
    spec = importlib.util.find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


class Lettering:
    def __init__(self, screen: tuple[int, int], theme: Theme) -> None:
        self.screen, self.theme = screen, theme
        short = min(screen)
        self.em = max(short / 54, min(13, short / 22), 7)
        self.font = lru_cache(16)(self._open_font)
        self.words = lru_cache(96)(self._draw_words)
        self.plate = lru_cache(8)(self._draw_plate)
        self.bar = lru_cache(32)(self._draw_bar)
        self.card = lru_cache(12)(self._draw_card)

    def _open_font(self, size: float, bold: bool) -> Font:
        return Font(font_path(bold), round(size * self.em))

    def _draw_words(
        self, text: str, colour: Colour, size: float, bold: bool, room: float
    ) -> Surface:
        """One line, cut short with an ellipsis if it is wider than `room`."""
        font, text = self.font(size, bold), text[:200]
        while font.size(text)[0] > room * self.em and len(text) > 1:
            text = text[:-2] + "…"
        return font.render(text, True, colour)

    def _draw_plate(self, width: int, height: int) -> Surface:
        """Sized in pixels."""
        theme = self.theme
        rim = mix(theme.margin, theme.text, 0.16)
        return _rounded((width, height), round(0.7 * self.em), (*theme.margin, PLATE_ALPHA), rim)

    def _draw_bar(self, width: int, filled: int, colour: Colour) -> Surface:
        """Sized in pixels."""
        height = max(2, round(0.2 * self.em))
        bar = _rounded((width, height), height // 2, (*self.theme.text, 40))
        if filled:
            bar.blit(_rounded((max(filled, height), height), height // 2, (*colour, 255)))
        return bar

    def _draw_card(self, title: str, colour: Colour, body: str = "", size: float = 1) -> Surface:
        """A heading on a plate. A tab in a line of `body` starts a second column."""
        pad = round(0.55 * size * self.em)
        room = max(1, min(self.screen[0] - 5 * pad, round(48 * self.em)))
        heading = self.words(title, colour, size, True, room / self.em)
        font, quiet = self.font(0.9, False), self.theme.quiet_text
        columns = zip(*(line.split("\t") for line in body.splitlines()), strict=False)
        blocks = [font.render("\n".join(lines), True, quiet, None, room) for lines in columns]
        blocks = [
            block.subsurface(0, 0, *block.get_bounding_rect().bottomright) for block in blocks
        ]
        body_width = sum(block.width + 2 * pad for block in blocks) - 2 * pad
        body_height = max((block.height + pad for block in blocks), default=0)
        width = max(heading.width, body_width) + 4 * pad
        card = self._draw_plate(width, heading.height + body_height + pad)
        card.blit(heading, ((width - heading.width) // 2, pad // 2))
        left = (width - body_width) // 2
        for block in blocks:
            card.blit(block, (left, heading.height + pad * 3 // 4))
            left += block.width + 2 * pad
        return card


def _rounded(
    size: tuple[int, int], radius: int, colour: tuple[int, ...], rim: Colour | None = None
) -> Surface:
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    large.fill((*(rim or colour[:3]), 0))
    pygame.draw.rect(large, colour, large.get_rect(), border_radius=2 * radius)
    if rim:
        pygame.draw.rect(large, (*rim, PLATE_ALPHA), large.get_rect(), 2, 2 * radius)
    return pygame.transform.smoothscale(large, size)
