"""Draw a picture once, and have it in any colour.

A style mixes a snake's colour with fixed colours, so each pixel is `base + gain * colour`.
Drawing the picture once in black and once in white gives both terms.
"""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Surface

from snakesaver.colours import BLACK, WHITE, Colour
from snakesaver.view.drawing.sketch import OVER


class Tintable(NamedTuple):
    base: Surface  # The picture in black.
    gain: Surface  # How much of the colour each pixel takes.

    @classmethod
    def drawn_by(cls, draw: Callable[[Colour], Surface]) -> "Tintable":
        base, gain = draw(BLACK), draw(WHITE)
        gain.blit(base, special_flags=pygame.BLEND_RGB_SUB)
        return cls(base, gain)

    def transformed(self, transform: Callable[[Surface], Surface]) -> "Tintable":
        return Tintable(transform(self.base), transform(self.gain))

    def tinted(self, colour: Colour) -> Surface:
        picture = self.gain.copy()
        picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(self.base, special_flags=pygame.BLEND_RGB_ADD)
        return picture

    def stencil(self, ground: Surface) -> Surface:
        """Return what to blit over a flat colour to get the picture in it, lying on `ground`."""
        stencil = ground.copy()
        stencil.blit(self.base, special_flags=OVER)
        gain = pygame.image.tobytes(self.gain, "BGRA")
        holes = bytearray(len(gain))
        holes[3::4] = gain[1::4]
        alpha = pygame.image.frombuffer(holes, ground.size, "BGRA")
        stencil.blit(alpha, special_flags=pygame.BLEND_RGBA_SUB)
        return stencil
