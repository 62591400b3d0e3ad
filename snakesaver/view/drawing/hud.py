"""A panel that lives in a corner and keeps out of the way."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.theme import Colour

REFRESH_SECONDS = 0.2
SLIDE_SECONDS = 0.16
LONGEST_STAY = 25  # Seconds, against burn-in.
SMALLEST_SIDES = 280, 500  # Pixels: the shorter and the longer.
SMALLEST_CELL = 9
PADDING = 0.8


class Panel:
    """A HUD's contents, placed in ems from the top left inside its padding."""

    def __init__(self, stage: Stage, width: float, height: float) -> None:
        self.lettering, self.theme, self.width = stage.lettering, stage.theme, width
        self.size = self.pixels(width + 2 * PADDING), self.pixels(height + 2 * PADDING)
        self.sprites: list[Sprite] = [(self.lettering.plate(*self.size), (0, 0))]

    def pixels(self, ems: float) -> int:
        return round(ems * self.lettering.em)

    def put(self, image: Surface, x: float, y: float, anchor: float = 0) -> None:
        """`y` is the image's middle; `anchor` 0 puts its left at `x`, and 1 its right."""
        left = self.pixels(x + PADDING) - round(anchor * image.width)
        self.sprites.append((image, (left, self.pixels(y + PADDING) - image.height // 2)))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour | None = None,
        *,
        size: float = 0.8,
        bold: bool = False,
        anchor: float = 0,
        room: float | None = None,
    ) -> None:
        colour, room = colour or self.theme.quiet_text, room or self.width
        self.put(self.lettering.words(text, colour, size, bold, room), x, y, anchor)

    def paragraph(self, text: str, y: float, most_lines: int, colour: Colour) -> None:
        """Wrapped at spaces; what is too long for the last line is cut short."""
        font, lines = self.lettering.font(0.7, False), [""]
        for word in text.split():
            longer = f"{lines[-1]} {word}".lstrip()
            if font.size(longer)[0] > self.pixels(self.width) and len(lines) < most_lines:
                lines.append(word)
            else:
                lines[-1] = longer
        for number, line in enumerate(lines):
            self.write(line, 0, y + 0.95 * number, colour, size=0.7)

    def bar(self, x: float, y: float, width: float, share: float, colour: Colour) -> None:
        self.put(self.lettering.bar(self.pixels(width), self.pixels(width * share), colour), x, y)


class Hud:
    def __init__(self, shortest_stay: float) -> None:
        self.shortest_stay = shortest_stay
        self._corner, self._moved = 0, 0.0
        self._screen = 0, 0
        self._refreshed = -REFRESH_SECONDS
        self._size = 0, 0
        self._corners: list[tuple[Rect, int]] = []  # With the mask of the cells beneath.
        self._contents: list[Sprite] = []
        self._placed: list[Sprite] = []
        self._offset: tuple[int, int] | None = None

    def refresh(self) -> None:
        self._refreshed = -REFRESH_SECONDS

    def sprites(
        self,
        stage: Stage,
        now: float,
        write: Callable[[Stage], Panel],
        busy: Callable[[], tuple[Sequence[int], int]],
    ) -> list[Sprite]:
        """`busy` gives a mask of cells to avoid for each coming step, and how many are imminent."""
        short, long = SMALLEST_SIDES
        if min(stage.screen) < short or max(stage.screen) < long or stage.cell < SMALLEST_CELL:
            return []
        if stage.screen != self._screen or now >= self._refreshed + REFRESH_SECONDS:
            panel = write(stage)
            if stage.screen != self._screen or panel.size != self._size:
                self._screen, self._size = stage.screen, panel.size
                self._corners = _corners(stage, panel.size)
            self._contents, self._refreshed, self._offset = panel.sprites, now, None
            self._choose_corner(now, *busy())
        rect = self._corners[self._corner][0]
        outside = round(rect.height * max(0, 1 - (now - self._moved) / SLIDE_SECONDS) ** 2)
        offset = rect.x, rect.y + (outside if self._corner >= 2 else -outside)
        if offset != self._offset:
            self._offset = left, top = offset
            self._placed = [(image, (left + x, top + y)) for image, (x, y) in self._contents]
        return self._placed

    def _choose_corner(self, now: float, masks: Sequence[int], imminent: int) -> None:
        stayed, beneath = now - self._moved, self._corners[self._corner][1]
        in_the_way = any(mask & beneath for mask in masks[:imminent])
        if stayed < LONGEST_STAY and not (in_the_way and (stayed >= self.shortest_stay or not now)):
            return
        costs = {
            corner: sum((mask & cells).bit_count() / (2 + wait) for wait, mask in enumerate(masks))
            for corner, (_, cells) in enumerate(self._corners)
        }
        here = costs.pop(self._corner)
        best = min(costs, key=lambda corner: (costs[corner], (corner - self._corner) % 4))
        if stayed >= LONGEST_STAY or costs[best] < 0.6 * here:
            self._corner, self._moved = best, now


def _corners(stage: Stage, size: tuple[int, int]) -> list[tuple[Rect, int]]:
    inside = stage.area.inflate(-round(stage.lettering.em), -round(stage.lettering.em))
    corners = []
    for name in ("topleft", "topright", "bottomright", "bottomleft"):
        rect = Rect((0, 0), size).move_to(**{name: getattr(inside, name)})
        beneath = rect.collidedictall(stage.rects, True)
        corners.append((rect, stage.board.mask(cell for cell, _ in beneath)))
    return corners
