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
LONGEST_WORD = 30  # Letters. A longer one, such as an address, may be broken.
WORTH_BREAKING = 1.3  # By how much that must enlarge the letters.
MOST_NAMED = 3
ALPHA_ON_DARK = 230  # Letters stand still, so against burn-in they are dimmer than the snake.


class TextSign(Sign):
    share_of_board = 0.13
    board_scales = 1, 0.94  # Its dark island leaves the outer lanes brightest, so they must move.

    def __init__(self, text: str) -> None:
        super().__init__()
        if missing := missing_letters(text):
            # The message is set in the same font, so it cannot show them.
            names = [unicodedata.name(each, f"U+{ord(each):04X}").lower() for each in missing]
            more = ["others"] if len(names) > MOST_NAMED else []
            raise UserError(f"The font lacks some letters ({', '.join(names[:MOST_NAMED] + more)})")
        self._text, self._breakable = text, _breakable(text)
        words, face = self._breakable.split(), Typeface(PROBE_SIZE, bold=True)
        halves = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
        two_lines = min((max(map(face.width, pair)) for pair in halves), default=face.width(text))
        self._ems = {1: face.width(text) / PROBE_SIZE, 2: two_lines / PROBE_SIZE}  # By lines.

    def size_in(self, width: float, height: float) -> float:
        return max(self._size(lines, width, height) for lines in self._ems)

    def image(self, stage: Stage, room: tuple[int, int]) -> Surface:
        breaks = self._size(2, *room) > WORTH_BREAKING * self._size(1, *room)
        image = stage.lettering.headline(self._breakable if breaks else self._text, room)
        if stage.style.theme.is_dark:
            image.fill((ALPHA_ON_DARK,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return image

    def _size(self, lines: int, width: float, height: float) -> float:
        rims = 2 * HEADLINE_RIM
        return min(width / (self._ems[lines] + rims), height / (LINE_PITCH * lines + rims))


def _breakable(text: str) -> str:
    """Return the text, with a space near its middle if a very long word lies across that."""
    if max(map(len, text.split()), default=0) <= LONGEST_WORD:
        return text
    middle_third = range(len(text) // 3, 2 * len(text) // 3)
    if any(text[at] == " " for at in middle_third):
        return text
    at = min(middle_third, key=lambda at: (text[at - 1].isalnum(), abs(at - len(text) / 2)))
    return f"{text[:at]} {text[at:]}"
