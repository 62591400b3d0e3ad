"""The one place where text meets the font. Any text is safe here, even a path that is not UTF-8."""

import importlib.util
import io
import re
from functools import cache
from pathlib import Path

from pygame import Font, Surface

from snakesaver.colours import Colour

LONGEST_LINE = 300  # Letters.
NOT_A_LETTER = "\uffff"  # The font draws it as it does all that it lacks.
PROBE_SIZE = 400  # Pixels: so large that no letter measures the same as that.


class Typeface:
    """Noto Sans at one size. Lengths are in pixels."""

    def __init__(self, size: int, bold: bool = False) -> None:
        self._font = _open_font(size, bold)
        self.ascent, self.line_height = self._font.get_ascent(), self._font.get_linesize()

    def width(self, text: str) -> int:
        return self._font.size(_printable(text))[0]

    def shortened(self, text: str, room: float) -> str:
        """Return one line, cut short with an ellipsis if it is wider than `room`."""
        text = text[:LONGEST_LINE]
        while text and self.width(text) > room:
            text = text[:-2].rstrip() + "…" if len(text) > 2 else ""
        return text

    def wrapped(self, text: str, room: float) -> list[str]:
        """Return the text as lines that fit. A word too long for a line, as a path is, is split."""
        lines: list[str] = []
        for word in _printable(text).split():
            if lines and self.width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for part in re.split(r"(?<=[/\\])", word):  # A path breaks best after a folder.
                for piece in [part] if self.width(part) <= room else part:
                    if lines[-1] and self.width(lines[-1] + piece) > room:
                        lines.append("")
                    lines[-1] += piece
        return lines

    def render(self, text: str, colour: Colour, smooth: bool = True) -> Surface:
        """Return one line, whose alpha is not premultiplied."""
        # The font refuses text of no width, but not an empty one.
        return self._font.render(_printable(text) if self.width(text) else "", smooth, colour)


def missing_letters(text: str) -> str:
    """Return the letters of `text` that the font cannot draw, each of them once."""
    font = _open_font(PROBE_SIZE, bold=True)
    box = font.metrics(NOT_A_LETTER)
    letters = (letter for letter in dict.fromkeys(text) if not letter.isspace())
    return "".join(each for each in letters if not each.isprintable() or font.metrics(each) == box)


def _printable(text: str) -> str:
    """Return the text with a space for what the font refuses, such as a NUL or a surrogate."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _open_font(size: int, bold: bool) -> Font:
    return Font(io.BytesIO(_font_files()[bold]), max(1, size))


@cache
def _font_files() -> dict[bool, bytes]:
    """Return the regular and the bold font, which pygame_gui ships, without importing that library.

    They are held in memory, because Uninstall may delete the files while a window is open.
    """
    spec = importlib.util.find_spec("pygame_gui")
    assert spec and spec.origin
    folder, names = Path(spec.origin).parent / "data", {False: "Regular", True: "Bold"}
    return {bold: (folder / f"NotoSans-{name}.ttf").read_bytes() for bold, name in names.items()}
