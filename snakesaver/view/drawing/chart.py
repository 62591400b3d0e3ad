"""A large chart for the side panel, under a title and above a sentence."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from snakesaver.colours import mix
from snakesaver.view.drawing.sketch import OVER, Point, clear_surface, opaque_surface
from snakesaver.view.drawing.stage import Sprite, Stage

ZOOM = 2


class Chart(NamedTuple):
    """Points run from (0, 0) at the bottom left to (1, 1)."""

    title: str
    main_label: str
    main: tuple[Point, ...]
    other_label: str
    other: tuple[Point, ...]
    caption: str  # What the curves measure.
    sentence: str


def chart_sprites(stage: Stage, room: Rect, chart: Chart) -> list[Sprite]:
    """Return the chart. In a wide room, the words stand beside the curves."""
    lettering, theme, em = stage.lettering, stage.style.theme, stage.lettering.em
    image = clear_surface(room.size)
    image.fill(theme.margin)
    words, plot = image.get_rect(), image.get_rect()
    is_wide = room.width > 1.5 * room.height
    if is_wide:
        words.width, plot.width = round(0.46 * room.width), room.width // 2
        plot.right = room.width
    size = min(1, words.width / (20 * em), room.height / ((14 if is_wide else 26) * em))
    title = lettering.words(chart.title, theme.text, 2.2 * size, True, words.width)
    sentence = lettering.paragraph(chart.sentence, theme.text, 1.2 * size, words.width)
    caption = lettering.words(chart.caption, theme.quiet_text, max(0.7, size), False, plot.width)
    labels = [
        lettering.words(text, colour, 1.4 * size, True, plot.width // 2)
        for text, colour in (
            (chart.main_label, theme.rivals[0]),
            (chart.other_label, theme.quiet_text),
        )
    ]
    gap = round(0.8 * size * em)
    image.blit(title, (0, 0), None, OVER)
    if not is_wide:
        plot.top = title.height + gap
        plot.height = min(round(1.15 * plot.width), round(0.72 * room.height) - plot.top)
    image.blit(sentence, (0, title.height + gap if is_wide else plot.bottom + 2 * gap), None, OVER)
    image.blit(labels[0], plot.topleft, None, OVER)
    image.blit(labels[1], (plot.right - labels[1].width, plot.top), None, OVER)
    image.blit(caption, (plot.left, plot.bottom - caption.height), None, OVER)
    top = plot.top + labels[0].height + gap // 2
    curves = plot.width, plot.bottom - caption.height - gap // 2 - top
    if min(curves) > 0:
        image.blit(_curves(stage, curves, chart), (plot.left, top))
    return [(image, room.topleft)]


def _curves(stage: Stage, size: tuple[int, int], chart: Chart) -> Surface:
    theme = stage.style.theme
    large = opaque_surface((ZOOM * size[0], ZOOM * size[1]))
    large.fill(theme.margin)
    stroke = max(2, round(0.28 * ZOOM * stage.lettering.em))
    inside = large.get_rect().inflate(-3 * stroke, -3 * stroke)
    main, other = (
        [(inside.left + inside.width * x, inside.bottom - inside.height * y) for x, y in points]
        for points in (chart.main, chart.other)
    )
    if len(main) > 1:
        under = [*main, (main[-1][0], inside.bottom), (main[0][0], inside.bottom)]
        pygame.draw.polygon(large, mix(theme.margin, theme.rivals[0], 0.14), under)
    for share in (0, 0.5, 1):
        y, rule = inside.bottom - inside.height * share, mix(theme.margin, theme.text, 0.2)
        pygame.draw.line(large, rule, (inside.left, y), (inside.right, y), ZOOM)
    for points, colour, width in (
        (other, theme.quiet_text, stroke // 2),
        (main, theme.rivals[0], stroke),
    ):
        if len(points) > 1:
            pygame.draw.lines(large, colour, False, points, width)
        for point in points:
            pygame.draw.circle(large, colour, point, width * (1.5 if point is points[-1] else 0.5))
    return pygame.transform.smoothscale(large, size)
