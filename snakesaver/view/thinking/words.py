"""An explanation's words: its sentence, and the labels on the board."""

from collections.abc import Collection, Sequence

import pygame
from pygame import Rect, Surface

from snakesaver.colours import Colour, mix
from snakesaver.grid.thoughts import Label
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.text import Lettering
from snakesaver.view.thinking.marks import colour_of, pen_of

# All in ems.
SENTENCE_SIZES = (1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)
SMALLEST_ON_ONE_ROW = 1.1
LABEL_SIZE = 1.35

ROW_PITCH = 1.25  # Of the letters' size.
UNREAD_SHARE = 0.42
OWN_CELL_WORTH = 50
Box = tuple[int, ...]  # A `Rect`, as a key.


def sentence(stage: Stage, line: Box | None, clauses: Sequence[str], read: float) -> Sprite:
    """Return the sentence on a plate that hides the HUD's `line`, or else lies on the board.

    Clause n brightens as `read` goes from n to n + 1.
    """
    lettering, theme = stage.lettering, stage.style.theme
    pad = round(lettering.em)
    room = stage.area.clip((0, 0), stage.screen).inflate(-3 * pad, -pad)
    if line:
        room = _room_round(stage, Rect(line))
    size, rows = _rows(lettering, clauses, room)
    pitch = round(ROW_PITCH * size * lettering.em)
    unread = mix(theme.margin, theme.text, UNREAD_SHARE)

    def image(number: int) -> Surface:
        colour = mix(unread, theme.text, min(1, max(0, read - number)))
        return lettering.words(f"{clauses[number]} ", colour, size, False, room.width)

    images = [[image(number) for number in row] for row in rows]
    widths, height = [sum(each.width for each in row) for row in images], len(rows) * pitch
    if line:
        box = Rect(line).union(room.move_to(height=height, centery=Rect(line).centery).clamp(room))
        plate = clear_surface(box.size)
        plate.fill(theme.margin)
    else:
        plate = lettering.plate(max(widths) + 2 * pad, height + pad)
        box = plate.get_rect(midbottom=room.midbottom)
    for index, (row, width) in enumerate(zip(images, widths, strict=True)):
        left, middle = (box.width - width) // 2, (box.height - height + pitch) // 2 + index * pitch
        for each in row:
            plate.blit(each, (left, middle - each.height // 2), None, OVER)
            left += each.width
    return plate, box.topleft


def _room_round(stage: Stage, line: Rect) -> Rect:
    """Return the HUD's line, and all between that and the nearer edge of the screen."""
    edge = 0 if line.centery < stage.area.centery else stage.screen[1]
    return line.union(Rect(line.left, edge, 0, 0))


def _rows(
    lettering: Lettering, clauses: Sequence[str], room: Rect
) -> tuple[float, list[list[int]]]:
    """Return the size of the letters, and the numbers of the clauses on each of one or two rows."""
    numbers = [number for number, words in enumerate(clauses) if words]

    def largest(rows: list[list[int]]) -> float:
        texts = ["".join(f"{clauses[number]} " for number in row) for row in rows]
        for size in SENTENCE_SIZES:
            is_low_enough = len(rows) * ROW_PITCH * size * lettering.em <= room.height
            if is_low_enough and all(lettering.width(t, size, False) <= room.width for t in texts):
                return size
        return SENTENCE_SIZES[-1]

    choices = [[numbers]]
    if largest([numbers]) < SMALLEST_ON_ONE_ROW:
        choices += [[numbers[:n], numbers[n:]] for n in reversed(range(1, len(numbers)))]
    rows = max(choices, key=largest)
    return largest(rows), rows


def tag(stage: Stage, label: Label, clutter: Collection[tuple[Rect, int]]) -> Sprite:
    """Return a label that points at its cell, from whichever side hides least `clutter`."""
    lettering, cell = stage.lettering, stage.rects[label.cell]
    rim, ground, ink = pen_of(stage.tiles).label_colours(colour_of(stage.tiles, label.tone))
    words = lettering.words(label.words, ink, LABEL_SIZE, True, stage.area.width)
    point = round(0.4 * lettering.em)
    box = words.get_rect().inflate(3 * point, point // 2)
    near = cell.inflate(2 * point - cell.width // 8, 2 * point - cell.height // 8)
    ends = (cell.centerx, cell.centerx - box.width // 3, cell.centerx + box.width // 3)
    places = [box.move_to(centerx=x, bottom=near.top) for x in ends]
    places += [box.move_to(centerx=x, top=near.bottom) for x in ends]
    places += [box.move_to(midleft=near.midright), box.move_to(midright=near.midleft)]

    def hidden(place: Rect) -> int:
        overlaps = ((place.clip(rect), worth) for rect, worth in (*clutter, (cell, OWN_CELL_WORTH)))
        return sum(worth * overlap.width * overlap.height for overlap, worth in overlaps)

    box = min((place.clamp(stage.area) for place in places), key=hidden)
    whole = box.inflate(2 * point, 2 * point)
    towards = pygame.Vector2(cell.center) - whole.topleft
    image = _bubble(stage, whole.size, point, towards, rim, ground)
    image.blit(words, words.get_rect(center=image.get_rect().center), None, OVER)
    return image, whole.topleft


def _bubble(
    stage: Stage,
    size: tuple[int, int],
    point: int,
    towards: pygame.Vector2,
    rim: Colour,
    ground: Colour,
) -> Surface:
    """Return a rounded box, with a `point` of that length on the side `towards` something."""
    large = clear_surface((2 * size[0], 2 * size[1]))
    box, radius = large.get_rect().inflate(-4 * point, -4 * point), 2 * point
    inner = box.inflate(-4 * radius + 2, -2 * radius)
    base = pygame.Vector2(Rect(2 * towards, (0, 0)).clamp(inner).topleft)
    x, y = 2 * towards
    if box.top <= y < box.bottom:
        base.x, out = (box.left, (-1, 0)) if x < box.centerx else (box.right - 1, (1, 0))
    else:
        base.y, out = (box.top, (0, -1)) if y < box.centery else (box.bottom - 1, (0, 1))
    arm = 2 * point * pygame.Vector2(out)
    pygame.draw.polygon(large, rim, [base + arm, base + arm.rotate(90), base - arm.rotate(90)])
    corner = 0 if stage.style.pixel_text else radius
    pygame.draw.rect(large, ground, box, 0, corner)
    pygame.draw.rect(large, rim, box, max(2, point // 2), corner)
    return pygame.transform.smoothscale(large, size)
