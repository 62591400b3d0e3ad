import math
import time
from itertools import combinations, pairwise, product

import pygame
import pytest
from pygame import Rect

from snakesaver.grid.board import Board, Direction
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.drawing import tiles as tiles_module
from snakesaver.view.drawing.clock import NUMERALS, clock_reading, clock_sprites
from snakesaver.view.drawing.floor import (
    NECK_PHASES,
    NO_SWELL,
    NO_TAPER,
    SOLO_SEAT,
    Floor,
    Purpose,
    Segment,
    Trail,
)
from snakesaver.view.drawing.markings import pattern_of
from snakesaver.view.drawing.sketch import OVER, clear_surface
from snakesaver.view.drawing.spine import Spine, curve, oriented
from snakesaver.view.drawing.stage import Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.drawing.tiles import ANGLES_PER_QUARTER, FOOD_GROWTHS, HAZARD_GROUND, Tiles
from snakesaver.view.styles import style_of
from tests.view.frames import STYLES, picture_of, pixels

CELL = 36
RED = 255, 0, 0


def tiles_of(theme, cell=CELL):
    return Tiles(style_of(shipped_themes()[theme]), cell)


def share_unlike(picture, other, by=20):
    alike = pygame.mask.from_threshold(picture, 0, (by, by, by), other)
    return 1 - alike.count() / (picture.width * picture.height)


def on_black(image, at=(0, 0), side=CELL):
    picture = pygame.Surface((side, side), 0, 32)
    picture.blit(image, at, None, OVER)
    return picture


@pytest.mark.parametrize("theme", STYLES)
@pytest.mark.parametrize("serial", [0, 40, 80])
def test_a_route_shows_on_each_cell_of_body_that_it_follows_but_covers_little(theme, serial):
    board, tiles = Board(6, 4), tiles_of(theme)
    stage, floor = (
        Stage((6 * CELL, 4 * CELL), board, tiles, Rect(0, 0, 6 * CELL, 4 * CELL)),
        Floor(board),
    )
    cells = [board.cell(x, y) for x, y in ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (3, 2))]
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        ways = board.direction(before, cell), board.direction(cell, after)
        floor.put(Segment(cell, *ways, SOLO_SEAT, serial))
    without = picture_of(stage, floor)
    Trail(floor, SOLO_SEAT, Purpose.ROUTE).lay(cells[0], cells[1:], Purpose.ROUTE)
    with_route = picture_of(stage, floor)
    for rect in map(stage.rects.get, floor.segments):
        assert 0.008 < share_unlike(with_route.subsurface(rect), without.subsurface(rect)) < 0.12


@pytest.mark.parametrize("swell", [(4, 0), (0, 4), (0, 1)])
def test_a_swallow_in_a_bend_has_no_notch_and_stays_in_its_cell(swell, monkeypatch):
    tiles, spines = tiles_of("aurora"), []
    monkeypatch.setattr(tiles.style, "draw_body", lambda _, spine, *rest: spines.append(spine))
    tiles.stencil(Direction.RIGHT, Direction.DOWN, NO_TAPER, NECK_PHASES, swell, 0, 0)
    for aside in (-0.49, -0.33, 0.33, 0.49):
        edge = spines[0].patch([(step / 20, aside) for step in range(21)])
        assert all(a[0] <= b[0] + 1e-9 and a[1] <= b[1] + 1e-9 for a, b in pairwise(edge))
        assert max(abs(length) for point in edge for length in point) <= 0.5 + 1e-9


def test_a_tile_is_turned_to_follow_every_curve():
    for entry, exit in product(Direction, repeat=2):
        if (entry - exit) % 4 != 2:
            tile, (x, y) = clear_surface((40, 40)), Spine(entry != exit).point(0.2)
            pygame.draw.circle(tile, "white", (20 + 40 * x, 20 + 40 * y), 3)
            x, y, _ = curve(entry, exit, 0.2)
            assert oriented(tile, entry, exit).get_at((20 + round(40 * x), 20 + round(40 * y))).a


def test_a_head_at_any_angle_is_as_if_it_had_been_drawn_so():
    tiles = tiles_of("python", 20)
    for angle in range(4 * ANGLES_PER_QUARTER):
        image, left, top = tiles.head(RED, angle, Mood.CALM)
        turn = angle * math.pi / 2 / ANGLES_PER_QUARTER
        drawn = tiles.drawn(lambda sketch: tiles.style.draw_head(sketch, RED, Mood.CALM), 3, turn)
        assert (
            share_unlike(on_black(image, (20 + left, 20 + top), 60), on_black(drawn, side=60), 70)
            < 0.01
        )


@pytest.mark.parametrize("theme", STYLES)
@pytest.mark.parametrize("kind", [0, HAZARD_GROUND])
def test_the_floor_looks_the_same_under_a_tile_that_has_been_turned(theme, kind):
    ground = tiles_of(theme).ground(kind)
    for turned in (pygame.transform.rotate(ground, 90), pygame.transform.flip(ground, True, False)):
        assert share_unlike(ground, turned, 24) < 0.01


@pytest.mark.parametrize("theme", STYLES)
def test_rivals_of_one_colour_can_be_told_apart(theme):
    tiles = tiles_of(theme)
    colour = tiles.colours(0)[0]
    bodies = [on_black(tiles.body(Spine(False), pattern_of(seat), colour)) for seat in range(8)]
    assert min(share_unlike(*pair) for pair in combinations(bodies, 2)) > 0.04


@pytest.mark.parametrize("theme", STYLES)
def test_food_and_heads_can_be_seen_in_small_cells(theme):
    for cell in (3, 5, 7, 9, 11, 13, 25):
        tiles = tiles_of(theme, cell)
        foods = [tiles.food(kind, 0, FOOD_GROWTHS) for kind in range(tiles.style.food_kinds)]
        for picture in (*foods, tiles.head(RED, 0, Mood.CALM)):
            assert pygame.mask.from_surface(picture.image, 60).count() >= 0.15 * cell**2


def test_a_full_store_gives_the_same_pictures_without_drawing_them_again(monkeypatch):
    def pictures(tiles):
        stencils = [tiles.stencil(1, 2, tip, 4, NO_SWELL, 0, 0) for tip in range(-7, 8, 2)]
        heads = [tiles.head(RED, angle, Mood.CALM).image for angle in range(9)]
        return [pixels(on_black(each)) for each in (*stencils, *heads, tiles.bite(2).image)]

    expected = pictures(tiles_of("aurora"))
    monkeypatch.setattr(tiles_module, "MOST_STORED", 3 * 4 * CELL**2)
    monkeypatch.setattr(tiles_module, "ROOM_FOR_TURNED", 0)
    tiles = tiles_of("aurora")
    assert pictures(tiles) == expected
    first = tiles.bite(0)
    monkeypatch.setattr(tiles, "drawn", None)
    assert pictures(tiles) == expected
    assert tiles.bite(0) is not first


def test_the_clock_reads_in_both_forms():
    assert clock_reading("12h", time.gmtime(5 * 60)) == ("12", "05", "am")
    assert clock_reading("12h", time.gmtime(13 * 3600)) == ("1", "00", "pm")
    assert clock_reading("24h", time.gmtime(5 * 60)) == ("00", "05", "")


@pytest.mark.parametrize("room", [Rect(0, 0, 100, 200), Rect(0, 0, 200, 100)])
def test_the_clocks_numerals_differ_and_a_colon_follows_the_hours(room):
    stage = Stage((200, 200), Board(4, 4), tiles_of("lcd", 6), Rect(0, 0, 24, 24))
    drawn = {pixels(clock_sprites(stage, room, (each, "00", ""))[0][0]) for each in NUMERALS}
    assert len(drawn) == 10
    sprites = clock_sprites(stage, room, ("3", "28", ""))
    hours, _, _, upper, lower = (image.get_rect(topleft=at) for image, at in sprites)
    assert hours.right <= upper.left == lower.left
    assert hours.top < upper.top < lower.top < hours.bottom
