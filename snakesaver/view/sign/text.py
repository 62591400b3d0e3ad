"""A sign of words."""

import unicodedata

import pygame
from pygame import Surface

from snakesaver.errors import UserError
from snakesaver.view.drawing.stage import Stage
from snakesaver.view.drawing.text import HEADLINE_RIM
from snakesaver.view.drawing.typeface import PROBE_SIZE, Typeface, missing_letters
from snakesaver.view.sign.base import Sign

LINE_PITCH = 1.2  # Ems.
MOST_NAMED = 3
ALPHA_ON_DARK = 200  # Letters stand still, so they must be dimmer than the snake.


class TextSign(Sign):
    share_of_board = 0.13

    def __init__(self, text: str) -> None:
        super().__init__()
        if missing := missing_letters(text):
            # The message is set in the same font, so it cannot show them.
            names = [unicodedata.name(each, f"U+{ord(each):04X}").lower() for each in missing]
            more = ["others"] if len(names) > MOST_NAMED else []
            listed = ", ".join(names[:MOST_NAMED] + more)
            raise UserError(
                f"The font lacks some of its letters ({listed}); a picture can show any"
            )
        self._text, words, face = text, text.split(), Typeface(PROBE_SIZE, bold=True)
        halves = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
        two_lines = min((max(map(face.width, pair)) for pair in halves), default=face.width(text))
        self._ems = {1: face.width(text) / PROBE_SIZE, 2: two_lines / PROBE_SIZE}  # By lines.

    def size_in(self, width: float, height: float) -> float:
        rims = 2 * HEADLINE_RIM
        return max(
            min(width / (ems + rims), height / (LINE_PITCH * lines + rims))
            for lines, ems in self._ems.items()
        )

    def image(self, stage: Stage, room: tuple[int, int]) -> Surface:
        image = stage.lettering.headline(self._text, room)
        if stage.style.theme.is_dark:
            image.fill((ALPHA_ON_DARK,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return image
