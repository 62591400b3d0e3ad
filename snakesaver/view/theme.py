"""Themes, and mixing their colours."""

from collections.abc import Sequence
from dataclasses import dataclass

from snakesaver.settings.table import THEMES

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
GOLD: Colour = (255, 188, 44)
ALARM: Colour = (255, 92, 92)
ASH: Colour = (120, 126, 142)


@dataclass(frozen=True)
class Theme:
    margin: Colour
    board: Colour
    dots: Colour
    snake: tuple[Colour, ...]
    food: Colour
    path: Colour
    text: Colour
    rivals: tuple[Colour, ...]

    @property
    def quiet_text(self) -> Colour:
        return mix(self.text, self.board, 0.3)


def load_theme(name: str) -> Theme:
    def colour(text: str) -> Colour:
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue

    entry = THEMES[name]
    single = {key: colour(value) for key, value in entry.items() if isinstance(value, str)}
    snake, rivals = (tuple(map(colour, entry[key])) for key in ("snake", "rivals"))
    return Theme(snake=snake, rivals=rivals, **single)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ramp(stops: Sequence[Colour], steps_between: int) -> list[Colour]:
    """A closed loop of colours through `stops`."""
    return [
        mix(start, end, step / steps_between)
        for start, end in zip(stops, [*stops[1:], stops[0]], strict=True)
        for step in range(steps_between)
    ]
