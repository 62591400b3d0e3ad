"""A large chart for the side panel, under a title and above a few sentences."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from snakesaver.colours import Colour, legible, mix
from snakesaver.view.drawing.sketch import OVER, Point, clear_surface, opaque_surface
from snakesaver.view.drawing.stage import Sprite, Stage

ZOOM = 2
SHARES = (0, 0.5, 1)  # Those that are ruled and numbered.
SHORTEST_AXIS = 10
MOST_TICKS = 5
TEXT_CONTRAST = 4.5


class Curve(NamedTuple):
    label: str
    points: tuple[Point, ...]  # Each is a count from 1, and a share from 0 to 1.


class Chart(NamedTuple):
    title: str
    main: Curve
    other: Curve
    caption: str  # What the curves measure.
    notes: tuple[tuple[str, str], ...]  # Sentences, each under a heading.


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
    size = min(1, words.width / (20 * em), room.height / ((16 if is_wide else 34) * em))
    gap, small = round(0.8 * size * em), max(0.6, 0.85 * size)
    accent = legible(theme.rivals[0], theme.margin, TEXT_CONTRAST)
    title = lettering.words(chart.title, theme.text, 2.2 * size, True, words.width)
    image.blit(title, (0, 0), None, OVER)
    top = title.height + gap
    if not is_wide:
        plot.top, plot.height = top, min(plot.width, round(0.6 * room.height) - top)
        top = plot.bottom + 2 * gap
    for heading, sentence in chart.notes:
        for block in (
            lettering.words(heading, accent, max(small, size), True, words.width),
            lettering.paragraph(sentence, theme.text, 1.3 * size, words.width),
        ):
            top = image.blit(block, (0, top), None, OVER).bottom
        top += gap
    if min(plot.size) > 0:
        _draw_plot(stage, image.subsurface(plot), chart, accent, 1.4 * size, small)
    return [(image, room.topleft)]


def ticks(last: float) -> range:
    """Return a few round numbers from 0 to `last` or a little beyond."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_TICKS >= last)
    return range(0, int(last) + step, step)


def _draw_plot(
    stage: Stage, plot: Surface, chart: Chart, accent: Colour, large: float, small: float
) -> None:
    """Draw the curves with their labels above, their axes' numbers and the caption below."""
    lettering, quiet = stage.lettering, stage.style.theme.quiet_text
    whole = plot.get_rect()

    def write(text: str, colour: Colour = quiet, size: float = small, **place: Point) -> Rect:
        room = whole.width // 2 if size == large else whole.width
        words = lettering.words(text, colour, size, size == large, room)
        return plot.blit(words, words.get_rect(**place).clamp(whole), None, OVER)

    top = write(_labelled(chart.main), accent, large, topleft=whole.topleft).bottom
    write(_labelled(chart.other), quiet, large, topright=whole.topright)
    caption = write(chart.caption, midbottom=whole.midbottom)
    line = caption.height
    along = ticks(max(SHORTEST_AXIS, chart.main.points[-1][0] if chart.main.points else 0))
    left = lettering.width("100%", small, False) + line // 2
    axes = Rect(
        left, top + 1.5 * line, whole.width - left - line // 2, caption.top - top - 3 * line
    )
    if min(axes.size) <= 0:
        return
    border = line // 2  # For the curves' thickness.
    curves = _curves(stage, axes.size, border, along[-1], chart)
    plot.blit(curves, axes.move(-border, -border))
    for share in SHARES:
        write(f"{share:.0%}", midright=(left - border, axes.bottom - share * axes.height))
    widest = lettering.width(f"{along[-1]:,}", small, False)
    for number in along if 1.5 * widest * len(along) < axes.width else (0, along[-1]):
        x = axes.left + axes.width * number / along[-1]
        write(f"{number:,}", midtop=(x, axes.bottom + border // 2))


def _labelled(curve: Curve) -> str:
    return f"{curve.label} {curve.points[-1][1]:.0%}" if curve.points else curve.label


def _curves(stage: Stage, size: Sequence[int], border: int, last: int, chart: Chart) -> Surface:
    """Return the curves within axes of this `size`, and a `border` round them."""
    theme, whole = stage.style.theme, (size[0] + 2 * border, size[1] + 2 * border)
    large = opaque_surface((ZOOM * whole[0], ZOOM * whole[1]))
    large.fill(theme.margin)
    stroke = max(2, round(0.2 * ZOOM * stage.lettering.em))
    inside = large.get_rect().inflate(-2 * ZOOM * border, -2 * ZOOM * border)
    main, other = (
        [(inside.left + inside.w * x / last, inside.bottom - inside.h * y) for x, y in curve.points]
        for curve in (chart.main, chart.other)
    )
    if len(main) > 1:
        under = [*main, (main[-1][0], inside.bottom), (main[0][0], inside.bottom)]
        pygame.draw.polygon(large, mix(theme.margin, theme.rivals[0], 0.14), under)
    for share in SHARES:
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
    return pygame.transform.smoothscale(large, whole)
