"""The words over the board as a match opens and ends, with name tags and the winner's crown."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from pygame import BLEND_RGBA_MULT, Rect, Surface

from snakesaver.colours import Colour, legible, mix
from snakesaver.view.drawing.effects import Effects
from snakesaver.view.drawing.sketch import OVER, Sketch
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.steps import Banner

FADE_SECONDS, FADE_LEVELS = 0.3, 5
TITLE_SIZE, BODY_SIZE, TAG_SIZE = 2.4, 1.25, 1.0  # Ems.
FULL_SIZE_BOARD = 38  # Ems across its shorter side. Words shrink on a smaller board.
TEXT_CONTRAST = 4.5
GOLD: Colour = (255, 205, 60)
CROWN = [(-0.3, 0.2), (-0.38, -0.2), (-0.17, 0), (0, -0.3), (0.17, 0), (0.38, -0.2), (0.3, 0.2)]
# Where a card may stand, best first, as shares of the room that it leaves across and down.
PLACES = [(x, y) for x in (0.5, 0.1, 0.9) for y in (0.5, 0.15, 0.85)]


def announce(banner: Banner, effects: Effects, snakes: Mapping[int, SnakeView]) -> None:
    """Show a banner clear of the snakes, which stand still meanwhile."""
    cells = {seat: [part.cell for part in snake.segments] for seat, snake in snakes.items()}

    def start(draw: Callable[[Stage], Sprite], is_above: bool = False) -> None:
        effects.start(banner.seconds, _fading(draw, banner.seconds), is_above)

    for seat, text in banner.tags:
        start(partial(_tag, text, seat, cells[seat][0], effects), is_above=True)
    # What lies above makes way for a caption, and would jump back when that goes.
    if banner.seat is not None:
        start(partial(_crown, cells[banner.seat][0]))
    start(partial(_card, banner, cells, effects))


def _fading(
    draw: Callable[[Stage], Sprite], seconds: float
) -> Callable[[Stage, float], Sprite | None]:
    """Return an effect that fades a sprite in and out. It is drawn anew if the board moves."""

    @lru_cache(1)
    def drawn(stage: Stage, topleft: tuple[int, int]) -> Sprite:
        return draw(stage)

    def sprite(stage: Stage, age: float) -> Sprite | None:
        if stage.lettering.is_thumbnail:
            return None
        image, at = drawn(stage, stage.area.topleft)
        level = int(FADE_LEVELS * min(age, 1 - age) * seconds / FADE_SECONDS) + 1
        if level < FADE_LEVELS:
            image = image.copy()
            image.fill((255 * level // FADE_LEVELS,) * 4, special_flags=BLEND_RGBA_MULT)
        return image, at

    return sprite


def _card(
    banner: Banner, bodies: Mapping[int, Sequence[int]], effects: Effects, stage: Stage
) -> Sprite:
    lettering, theme, area = stage.lettering, stage.style.theme, _visible(stage)
    scale = _scale(stage, least=0.6)
    pad = round(1.1 * scale * lettering.em)
    room = max(1, area.width - 4 * pad)
    colour = theme.text if banner.seat is None else _ink(stage, banner.seat)
    size = TITLE_SIZE * min(scale, 0.95 * room / lettering.width(banner.title, TITLE_SIZE, True))
    title = lettering.words(banner.title, colour, size, True, room)
    quiet = mix(theme.text, theme.quiet_text, 0.4)
    body = lettering.paragraph(banner.body, quiet, scale * BODY_SIZE, room)
    card = _plated(stage, [title, body], 3 * pad // 2, pad)
    spare = area.width - card.width, area.height - card.height
    rects = [Rect((area.x + x * spare[0], area.y + y * spare[1]), card.size) for x, y in PLACES]
    heads = [stage.rects[body[0]].inflate(stage.cell, 2 * stage.cell) for body in bodies.values()]
    parts = [stage.rects[cell] for body in bodies.values() for cell in body]
    return card, _clearest(rects, heads + _rects(effects.above), parts).topleft


def _tag(text: str, seat: int, head: int, effects: Effects, stage: Stage) -> Sprite:
    lettering, size = stage.lettering, TAG_SIZE * _scale(stage, least=0.7)
    words = lettering.words(text, _ink(stage, seat), size, True, stage.area.width // 3)
    tag = _plated(stage, [words], round(0.7 * size * lettering.em), round(0.2 * lettering.em))
    around = stage.rects[head].inflate(0, 0.3 * stage.cell)
    above, below = tag.get_rect(midbottom=around.midtop), tag.get_rect(midtop=around.midbottom)
    places = above.clamp(stage.area), below.clamp(stage.area)
    return tag, _clearest(places, [around], _rects(effects.below)).topleft


def _crown(head: int, stage: Stage) -> Sprite:
    theme, sketch = stage.style.theme, Sketch(stage.cell)
    gold = GOLD if len(theme.rivals) > 1 else theme.rivals[0]
    sketch.stroke(theme.board if theme.is_dark else theme.text, [*CROWN, CROWN[0]], 0.1)
    sketch.polygon(gold, CROWN)
    for point in CROWN[1::2]:
        sketch.disc(gold, point, 0.07)
    return stage.style.finish(sketch), stage.rects[head].move(0, -0.85 * stage.cell).topleft


def _clearest(places: Sequence[Rect], *obstacles: Sequence[Rect]) -> Rect:
    """Return the first place that covers fewest of the first obstacles, then of the next."""
    return min(places, key=lambda place: [len(place.collidelistall(each)) for each in obstacles])


def _rects(sprites: Sequence[Sprite]) -> list[Rect]:
    return [Rect(at, image.size) for image, at in sprites]


def _plated(stage: Stage, lines: Sequence[Surface], across: int, down: int) -> Surface:
    """Return lines of words, centred on a plate with this much room round them."""
    width = max(line.width for line in lines) + 2 * across
    plate, top = stage.lettering.plate(width, sum(line.height for line in lines) + 2 * down), down
    for line in lines:
        top = plate.blit(line, ((width - line.width) // 2, top), None, OVER).bottom
    return plate


def _scale(stage: Stage, least: float) -> float:
    return max(least, min(1, min(_visible(stage).size) / (FULL_SIZE_BOARD * stage.lettering.em)))


def _ink(stage: Stage, seat: int) -> Colour:
    return legible(stage.tiles.colours(seat)[0], stage.style.theme.margin, TEXT_CONTRAST)


def _visible(stage: Stage) -> Rect:
    """Return the part of the board on this screen, which is not all of it if it spans several."""
    return stage.area.clip(stage.seen)
