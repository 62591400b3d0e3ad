"""A glossy tube on a dotted board."""

import math
from collections.abc import Iterator

from snakesaver.colours import BLACK, WHITE, Colour, mix
from snakesaver.view.drawing.markings import MARKINGS
from snakesaver.view.drawing.sketch import Point, Sketch, ellipse, polar
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.style import Mood, Style

RADIUS = 0.33
HALO_RADIUS = 0.495
EYE: Colour = (12, 14, 28)
TONGUE: Colour = (255, 84, 112)
SKULL = [  # An egg, snout first.
    (x * (0.56 if x > 0 else 0.44), y * 0.45 * (1 - 0.14 * x))
    for x, y in (polar(step * math.tau / 48, 1) for step in range(48))
]


class Tube(Style):
    unwinds = True
    head_span = 1.5
    food_span = 1.4
    bite_span = 1.3

    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        rings = min(8, sketch.cell // 10)
        for ring in range(rings):
            radius = HALO_RADIUS + (RADIUS - HALO_RADIUS) * ring / rings
            sketch.polygon(colour, spine.band(radius), 0.13 * ((ring + 0.5) / rings) ** 2)
        for share, shaded in self._gloss(sketch, colour):
            sketch.polygon(shaded, spine.band(share * RADIUS))
        if MARKINGS[pattern]:
            with sketch.layer():
                for outline in MARKINGS[pattern]:
                    sketch.polygon(BLACK, spine.patch(outline), 0.55)

    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        # It is paler than the body, and has a halo, so that it is easy to find.
        pallor = 0 if mood is Mood.DEAD else 0.72
        halo = min(0.7, sketch.at_least(0.62, 28))
        sketch.glow(mix(colour, WHITE, 0.35), (0.05, 0), halo, 3.4 * pallor)
        for side in (-1, 1) if mood is Mood.BITING else ():
            fork = [(0.5, 0), (0.64, 0), (0.72, 0.06 * side)]
            sketch.stroke(TONGUE, fork, sketch.at_least(0.045, 1))
        # The rim thins away towards the neck, so that the head grows out of it.
        sketch.polygon(mix(colour, BLACK, 0.3), [(x + 0.03, y) for x, y in _skull(1.02)])
        for share in sketch.shades(sketch.at_least(0.3, 16)):
            shaded = mix(colour, WHITE, pallor * (1 - 0.9 * share**2))
            size = math.sqrt(share)
            sketch.polygon(shaded, [(x + 0.3 * (1 - size), y) for x, y in _skull(size)])
        for side in (-1, 1):
            x, y = 0.12, 0.22 * side
            if mood is Mood.DEAD:
                for slant in (-0.07, 0.07):
                    sketch.stroke(EYE, [(x - 0.07, y - slant), (x + 0.07, y + slant)], 0.05)
            elif mood is Mood.PLEASED:
                sketch.stroke(EYE, ellipse((x + 0.04, y), 0.08, 0.09)[8:25], 0.05)
            else:
                sketch.polygon(EYE, ellipse((x, y), 0.12, 0.088, -0.3 * side))
                sketch.disc(WHITE, (x + 0.035, y - 0.025), 0.03)

    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        colour, radius = self.theme.food, sketch.at_least(0.26 + 0.012 * pulse, 1.2)
        sketch.glow(colour, (0, 0), 0.66, 0.7 + 0.4 * pulse)
        for share in sketch.shades(sketch.at_least(0.4, 20)):
            depth = 1 - share
            shaded = mix(mix(colour, BLACK, 0.14 * (1 - depth) ** 4), WHITE, 0.85 * depth**2.5)
            sketch.disc(shaded, (-0.36 * radius * depth,) * 2, radius * share)

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        for share, shaded in self._gloss(sketch, colour):
            sketch.disc(shaded, (0, 0), share * RADIUS * 1.1 * (1 - age**2))

    def _gloss(self, sketch: Sketch, colour: Colour) -> Iterator[tuple[float, Colour]]:
        """Yield a tube's rings from the rim inwards: a share of the radius, and its colour."""
        rings = min(28, max(2, sketch.cell // 6))
        shadow = self.theme.board if self.theme.is_dark else mix(colour, BLACK, 0.6)
        for ring in range(rings):
            middle = 1 - (ring + 0.5) / rings
            shade, shine = 0.5 * middle**3, 0.26 * max(0, 1 - (middle / 0.55) ** 2) ** 2
            yield 1 - ring / rings, mix(mix(colour, shadow, shade), WHITE, shine)


def _skull(share: float) -> list[Point]:
    """Return the head's outline at `share` of its full size."""
    return [(x * share, y * share) for x, y in SKULL]


STYLE = Tube
