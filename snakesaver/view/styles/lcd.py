"""The monochrome screen of an old handset. Everything is drawn in large square dots."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Surface

from snakesaver.colours import Colour, mix
from snakesaver.grid.thoughts import Tone
from snakesaver.view.drawing.sketch import Sketch, clear_surface
from snakesaver.view.drawing.spine import Spine
from snakesaver.view.drawing.style import Mood, Spot, Style
from snakesaver.view.drawing.walls import Corner
from snakesaver.view.thinking.pen import Pen, facing

ROUTE_SHADE = 0.24
DOTS = 6  # Along a cell's side.
SMALLEST_WITH_DOTS, SMALLEST_WITH_GAPS = 2 * DOTS, 6 * DOTS  # Pixels in a cell.
HEADLINE_DOTS = 15  # In the height of a line of large letters.
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))

# The solo snake's markings and then each seat's, as holes at (along, across) in dots.
MARKINGS: Sequence[Sequence[tuple[int, int]]] = (
    [(0, 2)],
    [],
    [(x, y) for x in (2, 3) for y in (2, 3)],
    [(x, y) for x in (1, 4) for y in range(1, 5)],
    [(x, y) for x in range(DOTS) for y in (2, 3)],
    [(x, y) for x in range(1, 5) for y in (2, 3)],
    [(x, y) for x in range(DOTS) for y in range(1, 5) if (x + y) % 2],
    [(x, y) for x in (0, 1, 4, 5) for y in (1, 4)],
    [(1, 2), (4, 3)],
)
# Pictures, in which # is a dark dot, o a clear one, and a full stop leaves what is underneath.
HEADS = {
    Mood.CALM: """
        .######.
        ####oo##
        ########
        ########
        ####oo##
        .######.
    """,
    Mood.BITING: """
        ...#####
        .###o##.
        #####ooo
        ####oooo
        ####oooo
        #####ooo
        .###o##.
        ...#####
    """,
    Mood.DEAD: """
        #.######
        .#o##o##
        ###oo###
        ###oo###
        .#o##o##
        #.######
    """,
}
FOODS = (
    "..##.. .#..#. #.##.# #.##.# .#..#. ..##..",
    "...#.. ..#... .####. ###### ###### .####.",
    "#....# .####. #.##.# ###### .####. #....#",
)


MIDDLE = [(x, y) for x in range(1, DOTS - 1) for y in range(1, DOTS - 1)]
SHADES = {Tone.PLAIN: 0.36, Tone.CHOSEN: 0.64}  # Of lines, so that they show over the snake too.
TEXTURES = (  # Of territory, by seat.
    "#### #### #### ####",
    ".... .##. .##. ....",
    "#..# #..# #..# #..#",
    "#### .... .... ####",
    "#### #..# #..# ####",
    "##.. ##.. ..## ..##",
    "...# ..#. .#.. #...",
    "#..# .... .... #..#",
)


class LcdPen(Pen):
    """Shades and textures do the work of colours."""

    number_size = 0.36
    ghost_skin = 0.42
    ghost_head = 0.55
    veil_strength = 0.9
    lane_width = 2.5 / DOTS

    def colour(self, tone: Tone) -> Colour:
        return self.theme.path

    def draw_wave(self, sketch: Sketch, colour: Colour, height: float) -> None:
        _dots(sketch, colour, MIDDLE, 0.16 + 0.4 * height)

    def draw_territory(self, sketch: Sketch, colour: Colour, height: float, seat: int) -> None:
        _dots(sketch, colour, _places(TEXTURES[seat % len(TEXTURES)]), 0.33 + 0.35 * height)

    def draw_arrows(self, sketch: Sketch, colour: Colour, directions: Sequence[int]) -> None:
        """Draw one way out, since two would not fit. Rows and columns take turns."""
        first, last = directions[0], directions[-1]
        barbs = [(0.5, -0.5), (0.5, 0.5), *((-0.5, y - 1.5) for y in range(4))]
        turned = facing(first if last - first == 1 else last, barbs)
        _dots(sketch, colour, [(round(x + 2.5), round(y + 2.5)) for x, y in turned], 0.2)

    def draw_ghost(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        """Leave it to the half-lit skin."""

    def draw_line(
        self, sketch: Sketch, spine: Spine, colour: Colour, tone: Tone, aside: float
    ) -> None:
        """Draw the chosen way dark, a plain one pale, and any other as dashes."""
        half = (0.5 if aside else 1) / DOTS
        shade = mix(self.theme.dots, colour, SHADES.get(tone, 0.8))
        for x in range(DOTS):
            for y in range(DOTS):
                right, down = (x + 0.5) / DOTS - 0.5, (y + 0.5) / DOTS - 0.5
                # A bend is square, as a curve one dot wide would break up.
                is_past_bend = spine.turning and right + down > 0
                along, across = (0.5 + down, -right) if is_past_bend else (0.5 + right, down)
                if spine.turning:
                    across = min(down, -right)
                if abs(across - aside) < half and spine.start <= along <= spine.end + half:
                    is_gap = tone in (Tone.DOUBTED, Tone.REFUSED) and (x + y) % 2
                    _dots(sketch, self.theme.dots if is_gap else shade, [(x, y)])

    def draw_cross(self, sketch: Sketch, colour: Colour) -> None:
        _dots(sketch, colour, _places("#..# .##. .##. #..#"), 0.6)


def _places(picture: str) -> list[tuple[int, int]]:
    """Return the dark dots of a picture that fills the middle of a cell."""
    rows = picture.split()
    return [(x, y) for x, y in MIDDLE if rows[y - 1][x - 1] == "#"]


class Lcd(Style):
    pen = LcdPen
    glides = False
    pixel_text = True
    food_kinds = len(FOODS)
    food_pulses = 1
    animation_rate = 10
    head_span = food_span = bite_span = 2

    def cell_size(self, room: int) -> int:
        return room - room % DOTS if room >= SMALLEST_WITH_GAPS else room

    def finish(self, sketch: Sketch) -> Surface:
        """Turn each dot wholly on or off, by what was drawn at its middle."""
        if sketch.cell < SMALLEST_WITH_DOTS:
            return sketch.scaled_down()
        dots, large = round(DOTS * sketch.side / sketch.cell), sketch.surface
        coarse = clear_surface((dots, dots))
        for y in range(dots):
            for x in range(dots):
                middle = (
                    (2 * x + 1) * large.width // (2 * dots),
                    (2 * y + 1) * large.width // (2 * dots),
                )
                coarse.set_at((x, y), large.get_at(middle))
        if sketch.cell < SMALLEST_WITH_GAPS or sketch.cell % DOTS:
            sketch.surface = pygame.transform.scale(coarse, large.size)
            return sketch.scaled_down()
        image = pygame.transform.scale(coarse, (sketch.side, sketch.side))
        size = sketch.cell // DOTS
        gap = min(0.5, size / 20)  # At both sides of each dot, so that a tile can be turned.
        for edge in (place for dot in range(dots) for place in (dot * size, dot * size + size - 1)):
            for line in ((edge, 0, 1, sketch.side), (0, edge, sketch.side, 1)):
                image.fill([round(255 * (1 - gap))] * 4, line, pygame.BLEND_RGBA_MULT)
        return image

    def draw_ground(self, sketch: Sketch, odd: bool) -> None:
        sketch.fill(self.theme.dots)

    def draw_hazard(self, sketch: Sketch) -> None:
        cross = [(x, y) for x in range(DOTS) for y in (x, DOTS - 1 - x)]
        _dots(sketch, self.theme.hazard, cross, 0.25)

    def draw_wall(self, sketch: Sketch, corner: Corner) -> None:
        corner.fill(sketch, self.theme.wall, 0.02, 0.85)
        corner.fill(sketch, self.theme.wall, 1 / DOTS, 0.3 if corner.is_island else 0)

    def draw_body(self, sketch: Sketch, spine: Spine, colour: Colour, pattern: int) -> None:
        sketch.polygon(colour, spine.band(0.35))
        for along, across in MARKINGS[pattern]:
            start, aside = along / DOTS, across / DOTS - 0.5
            if spine.covers(start + 0.5 / DOTS) and spine.girth(start) > 0.8:
                sketch.erase(
                    spine.patch([(start + x / DOTS, aside + y / DOTS) for x, y in CORNERS])
                )

    def draw_head(self, sketch: Sketch, colour: Colour, mood: Mood) -> None:
        self._picture(sketch, colour, HEADS.get(mood, HEADS[Mood.CALM]))

    def draw_food(self, sketch: Sketch, kind: int, pulse: float) -> None:
        self._picture(sketch, self.theme.food, FOODS[kind])

    def draw_route(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        sketch.polygon(colour, spine.band(0.2), ROUTE_SHADE)

    def draw_waymark(self, sketch: Sketch, spine: Spine, colour: Colour) -> None:
        half_lit = mix(self.theme.board, colour, 2 * ROUTE_SHADE)
        sketch.disc(half_lit, spine.point(0.5), 0.17)

    def draw_track(self, sketch: Sketch, spine: Spine) -> None:
        sketch.polygon(self.theme.path, spine.band(0.17), 0.06)

    def draw_bite(self, sketch: Sketch, age: float) -> None:
        out = 1 + round(2 * age)
        places = (-out, DOTS - 1 + out)
        _dots(sketch, self.theme.food, [(x, y) for x in places for y in places], 1 - age)

    def draw_remains(self, sketch: Sketch, colour: Colour, age: float) -> None:
        middle = [(x, y) for x in range(1, DOTS - 1) for y in range(1, DOTS - 1)]
        _dots(sketch, colour, middle, 0.8 * (1 - age))

    def headline_zoom(self, size: float) -> int:
        return max(1, int(size / HEADLINE_DOTS))

    def glint(self, spot: Spot, progress: float) -> float:
        """Blink three times."""
        return -0.85 if int(progress * 6) % 2 else 0

    def departure(self, spot: Spot) -> float:
        return spot.y

    def _picture(self, sketch: Sketch, colour: Colour, picture: str) -> None:
        rows = picture.split()
        left, top = (DOTS - len(rows[0])) // 2, (DOTS - len(rows)) // 2
        for mark, paint in (("#", colour), ("o", self.theme.dots)):
            places = [
                (left + x, top + y)
                for y, row in enumerate(rows)
                for x, dot in enumerate(row)
                if dot == mark
            ]
            _dots(sketch, paint, places)


def _dots(
    sketch: Sketch, colour: Colour, places: Iterable[tuple[int, int]], alpha: float = 1
) -> None:
    """Draw dots, counted from the top left of the sketch's middle cell."""
    for x, y in places:
        square = [((x + right) / DOTS - 0.5, (y + down) / DOTS - 0.5) for right, down in CORNERS]
        sketch.polygon(colour, square, alpha)


STYLE = Lcd
