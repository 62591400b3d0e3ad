"""Draw a picture once, and have it in any colour.

A style mixes a snake's colour with fixed colours, so each pixel is `base + gain * colour`.
Drawing the picture once in black and once in white gives both terms.
"""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Surface

from snakesaver.colours import BLACK, WHITE, Colour
from snakesaver.view.drawing.sketch import OVER, clear_surface


class Tintable(NamedTuple):
    base: Surface  # The picture in black.
    gain: Surface  # How much of the colour each pixel takes.

    @classmethod
    def drawn_by(cls, draw: Callable[[Colour], Surface]) -> "Tintable":
        base, gain = draw(BLACK), draw(WHITE)
        gain.blit(base, special_flags=pygame.BLEND_RGB_SUB)
        return cls(base, gain)

    def tinted(self, colour: Colour) -> Surface:
        picture = self.gain.copy()
        picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(self.base, special_flags=pygame.BLEND_RGB_ADD)
        return picture

    def stencil(self, ground: Surface) -> Surface:
        """Return what to blit over a flat colour to get the picture in it, lying on `ground`."""
        stencil = clear_surface(ground.size)
        stencil.blit(ground)
        stencil.blit(self.base, special_flags=OVER)
        stencil.fill(BLACK, special_flags=pygame.BLEND_RGBA_MAX)  # Wholly opaque, despite rounding.
        # The gain is grey. Moved on by a byte, its red stands where alpha does.
        holes = bytearray(1) + self.gain.get_buffer().raw[:-1]
        alpha = pygame.image.frombuffer(holes, ground.size, "BGRA")
        alpha.fill(BLACK, special_flags=pygame.BLEND_RGB_MIN)
        stencil.blit(alpha, special_flags=pygame.BLEND_RGBA_SUB)
        return stencil
