"""A thin glowing line with no face."""

import math
from itertools import pairwise

from pygame import Surface

from snakesaver.colours import WHITE, Colour, mix
from snakesaver.grid.thoughts import Tone
from snakesaver.view.drawing.markings import MARKINGS
from snakesaver.view.drawing.sketch import OVER, Sketch, blurred, graded, polar
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.style import Mood, Spot, Style, arrowhead
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.thinking.pen import Pen, rounded_square

LINE = 0.066  # Radii.
GLOW = 0.46


class NeonPen(Pen):
    """Rings of light, and a ghost that is an unlit tube."""

    ghost_radius = 0.17
    ghost_skin = 0.3
    veil_strength = 0.88

    def draw_wave(self, sketch: Sketch, colour: Colour, height: float) -> None:
        half, light = 0.33 + 0.04 * height, 0.55 + 0.45 * height
        for step in range(-6, 7):
            glow = 0.4 * light * (1 - abs(step) / 7) ** 3 + 0.22 * height * (step > 0)
            sketch.polygon(colour, rounded_square(half - 0.018 * step, 0.2 - 0.018 * step), glow)
        with sketch.layer():
            line = sketch.at_least(0.012, 0.4)
            sketch.polygon(colour, rounded_square(half + line, 0.2 + line), light)
            sketch.erase(rounded_square(half - line, 0.2 - line))

    def draw_line(
        self, sketch: Sketch, spine: Spine, colour: Colour, tone: Tone, aside: float
    ) -> None:
        """Draw beads, as a line would pass for the snake."""
        radius = sketch.at_least(0.062 if tone is Tone.CHOSEN else 0.045, 0.8)
        for along in (1 / 8, 3 / 8, 5 / 8, 7 / 8):
            if spine.covers(along):
                sketch.disc(colour, spine.point(along, aside), 2 * radius, 0.16)
                sketch.disc(colour, spine.point(along, aside), radius)

    def draw_cross(self, sketch: Sketch, colour: Colour) -> None:
        for width, alpha in (
            (0.3, 0.05),
            (0.22, 0.11),
            (0.14, 0.24),
            (sketch.at_least(0.06, 1), 1),
        ):
            for slant in (-0.17, 0.17):
                sketch.stroke(colour, [(-0.17, -slant), (0.17, slant)], width, alpha)


class Neon(Style):
    pen = NeonPen
    head_span = 1.6

    def draw_ground(self, sketch: Sketch, odd: bool) -> None:
        sketch.fill(self.theme.board)
        for arm in ((0.06, 0), (0, 0.06)):
            sketch.stroke(self.theme.dots, [arm, (-arm[0], -arm[1])], sketch.at_least(0.025, 0.6))

    def draw_hazard(self, sketch: Sketch) -> None:
        sketch.fill(self.theme.hazard, 0.05)
        for slant in (-0.2, 0.2):
            sketch.stroke(self.theme.hazard, [(-0.2, -slant), (0.2, slant)], 0.03, 0.45)

    def draw_wall(self, sketch: Sketch, corner: Corner) -> None:
        """Draw a dim tube of light along the wall's edge."""
        wall, middle = self.theme.wall, 0.15
        for share in sketch.shades(0.28):
            off = 1 - 2 * share
            corner.fill(sketch, wall, middle + 0.14 * off, 0.32 * (1 - abs(off)) ** 2)
        corner.fill(sketch, wall, middle + 0.14, 0)
        with sketch.layer():
            half = sketch.at_least(0.014, 0.4)
            corner.fill(sketch, mix(wall, WHITE, 0.15), middle - half)
            corner.fill(sketch, wall, middle + half, 0.14 if corner.is_island else 0)

    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        for share in sketch.shades(GLOW - LINE):
            depth = 1.03 - share
            alpha = 0.2 * depth**2 + 0.4 * depth**7
            sketch.polygon(colour, spine.band(LINE + (GLOW - LINE) * share), alpha)
        for outline in MARKINGS[pattern]:  # Each is bent from thinner tube.
            bent = [
                (along, math.copysign(0.42 * abs(aside) ** 0.5, aside)) for along, aside in outline
            ]
            for start, end in pairwise([*bent, bent[0]]):
                if not (start[0] == end[0] and start[0] in (0, 1)):  # It goes on in the next cell.
                    sketch.stroke(colour, spine.patch([start, end]), sketch.at_least(0.035, 0.8))
        for share, hot in _tube(sketch, colour, LINE):
            sketch.polygon(hot, spine.band(share * sketch.at_least(LINE, 0.7)))
        for along in (0, 1):  # A thin line cannot bulge, so a swallow is a bead of light.
            if (swell := spine.girth(along) - 1) > 0.05 and spine.covers(along):
                with sketch.layer():
                    sketch.glow(self.theme.food, spine.point(along), 0.46, 3 * swell)
                    for share, hot in _tube(sketch, self.theme.food, 0.1):
                        sketch.disc(hot, spine.point(along), 0.4 * swell * share)

    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        if mood is Mood.DEAD:
            for ray in range(7):
                angle = ray * math.tau / 7
                sketch.stroke(colour, [polar(angle, 0.16), polar(angle, 0.3 + ray % 2 / 9)], 0.05)
            return
        sketch.glow(colour, (0, 0), min(0.78, sketch.at_least(0.62, 28)), 1.5)
        if mood is Mood.BITING:  # An open ring.
            jaws = [polar(0.9 + step * (math.tau - 1.8) / 20, 0.3, (0.2, 0)) for step in range(21)]
            for share, hot in _tube(sketch, colour, 0.08):
                sketch.stroke(hot, jaws, 0.16 * share)
        else:
            for share in sketch.shades(0.1):
                rim = sketch.at_least(0.15 + 0.08 * share, 1.1 + 0.4 * share)
                sketch.disc(mix(colour, WHITE, 0.95 * (1 - share**2)), (0, 0), rim)

    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        food = self.theme.food
        diamond = [polar(corner * math.pi / 2, 0.3) for corner in range(5)]
        for share in sketch.shades(0.35):
            sketch.stroke(food, diamond, 0.7 * share, (0.3 + 0.25 * pulse) * (1.04 - share) ** 3)
        for share, hot in _tube(sketch, food, 0.045):
            sketch.stroke(hot, diamond, share * sketch.at_least(0.09, 1.2))

    def draw_route(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        if spine.start < 0.5 < spine.end:
            sketch.stroke(colour, arrowhead(spine, 0.1), sketch.at_least(0.03, 0.8), 0.7)

    def draw_waymark(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Draw a pale light on the line, which is too thin to carry an arrowhead."""
        sketch.glow(colour, spine.point(0.5), 0.22, 0.7)
        sketch.disc(mix(colour, WHITE, 0.6), spine.point(0.5), sketch.at_least(0.075, 1))

    def draw_bite(self, sketch: Sketch, age: float) -> None:
        for ray in range(8):
            angle, near = (ray + 0.5) * math.tau / 8, 0.42 + 0.4 * age
            ends = polar(angle, near), polar(angle, near + 0.26 * (1 - age))
            sketch.stroke(mix(self.theme.food, WHITE, 0.3), ends, 0.05, 1 - 0.7 * age)

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        sketch.glow(colour, (0, 0), 0.48, 1.1 * (1 - age))
        sketch.disc(mix(colour, WHITE, 0.7), (0, 0), 0.08 * (1 - age))

    def dress_headline(self, letters: Surface, size: float) -> Surface:
        colours = self.theme.snake[:3]
        lit = graded(letters, colours)
        picture = blurred(lit, 0.14 * size)
        picture.blit(blurred(lit, 0.04 * size), special_flags=OVER)
        picture.blit(
            graded(letters, [mix(each, WHITE, 0.7) for each in colours]), special_flags=OVER
        )
        return picture

    def glint(self, spot: Spot, progress: float) -> float:
        """Chase lights along the line, as a sign does."""
        chase = math.cos(math.tau * (2 * spot.along - 3 * progress))
        return math.sin(math.pi * progress) * (chase if chase > 0 else 0.3 * chase)


def _tube(sketch: Sketch, colour: Colour, radius: float) -> list[tuple[float, Colour]]:
    """Return a lit tube's rings from the rim inwards: a share of the radius, and its colour."""
    shares = sketch.shades(1.5 * radius)
    return [(share, mix(colour, WHITE, 0.8 * min(1, 1.3 * (1 - share)) ** 1.5)) for share in shares]


STYLE = Neon
