"""An explanation's words: its sentence, and the labels on the board."""

from collections.abc import Collection, Sequence

import pygame
from pygame import Rect, Surface

from snakesaver.colours import Colour, mix
from snakesaver.grid.thoughts import Label
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.thinking.marks import colour_of, pen_of

SENTENCE_SIZES = (1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)  # Ems.
LABEL_SIZE = 1.35


def sentence(stage: Stage, line: Rect | None, clauses: Sequence[str], read: float) -> Sprite:
    """Return the sentence on a plate that hides the HUD's `line`, or else lies on the board.

    Clause n brightens as `read` goes from n to n + 1.
    """
    lettering, theme = stage.lettering, stage.style.theme
    pad = 0 if line else round(lettering.em)
    room = (line or stage.area).width - 2 * pad
    texts = [f"{words} " if words else "" for words in clauses]
    fitting = (
        s for s in SENTENCE_SIZES if sum(lettering.width(t, s, False) for t in texts) <= room
    )
    size = next(fitting, SENTENCE_SIZES[-1])
    unread = mix(theme.margin, theme.text, 0.4)
    parts = [
        lettering.words(text, mix(unread, theme.text, min(1, max(0, read - n))), size, False, room)
        for n, text in enumerate(texts)
        if text
    ]
    width = sum(part.width for part in parts)
    if line:
        plate = clear_surface(line.size)
        plate.fill(theme.margin)
    else:
        plate = lettering.plate(width + 2 * pad, parts[0].height + pad // 2)
        line = plate.get_rect(midbottom=stage.area.move(0, -pad // 2).midbottom)
    left = (plate.width - width) // 2
    for part in parts:
        plate.blit(part, (left, (plate.height - part.height) // 2), None, OVER)
        left += part.width
    return plate, line.topleft


def tag(stage: Stage, label: Label, avoided: Collection[Rect]) -> Sprite:
    """Return a label that points at its cell, from whichever side hides least of `avoided`."""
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
        overlaps = (place.clip(rect) for rect in (*avoided, *[cell] * 50))
        return sum(overlap.width * overlap.height for overlap in overlaps)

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
