import itertools

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pygame import Rect

from snakesaver.grid.board import MAX_CELLS, Board
from snakesaver.settings.table import Settings
from snakesaver.solo.strategies import Rotation
from snakesaver.view.batching import BatchedShow
from snakesaver.view.composition import Composition
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS
from snakesaver.view.forecast import schedule_for
from snakesaver.view.show import Show
from snakesaver.view.sign import load_sign
from snakesaver.view.span.arrangement import Screen, spans_of
from snakesaver.view.span.follower import Follower
from tests.solo.games import seeds
from tests.view.frames import PLAIN, pixels
from tests.view.stills import has_a_hamiltonian_cycle, is_filled_by

POINTS = [(1920, 1080), (2560, 1440), (1280, 1024), (1440, 900), (3440, 1440), (3840, 2160)]


def screen(left, top, width, height, scale=1):
    return Screen((left, top, width, height), (round(width * scale), round(height * scale)))


UNEQUAL = [screen(0, 60, 320, 180), screen(320, 0, 180, 320), screen(-240, 100, 240, 150, 1.5)]
NARROW_SEAMS = [
    screen(0, 0, 3440, 1440),
    screen(-184, 1440, 1440, 900),
    screen(1256, 1580, 3440, 1440),
]


@st.composite
def desks(draw, most=4):
    """Monitors of any size, scale and rotation, each set against a side of an earlier one."""
    areas = []
    for _ in range(draw(st.integers(2, most))):
        area = Rect((0, 0), draw(st.sampled_from(POINTS))[:: draw(st.sampled_from([1, 1, -1]))])
        if areas:
            other, axis = draw(st.sampled_from(areas)), draw(st.integers(0, 1))
            before = other[axis] - area.size[axis]
            area[axis] = draw(st.sampled_from([before, other.bottomright[axis]]))
            slack = other.size[1 - axis] - area.size[1 - axis]
            offset = draw(st.sampled_from([0, slack // 2, slack]) | st.integers(-500, 500))
            area[1 - axis] = other[1 - axis] + offset
        if area.collidelist(areas) < 0:
            areas.append(area)
    return [screen(*area, draw(st.sampled_from([1, 1, 1.25, 2]))) for area in areas]


@settings(max_examples=30)
@given(desks(), st.integers(4, 48), st.booleans(), st.integers(0, 999))
def test_each_cell_is_whole_on_one_monitor(screens, grid_size, with_clock, arrangement):
    spans = spans_of(screens, with_clock)
    assert spans or len(screens) not in (2, 3)  # Four may need too many cells.
    for span in spans:
        board, shown = span.board(grid_size), []
        assert board.width * board.height <= MAX_CELLS
        assert has_a_hamiltonian_cycle(board)
        for index, number in enumerate(span.numbers):
            cell, area, line, panel, seen = span.lay_out(index, board, int, arrangement)
            things = [rect for rect in (seen, line, panel) if rect]
            assert all(map(Rect((0, 0), screens[number].pixels).contains, things))
            assert not any(a.colliderect(b) for a, b in itertools.combinations(things, 2))
            for x, y in map(board.xy, board.cells):
                rect = Rect(area.x + x * cell, area.y + y * cell, cell, cell)
                if seen.colliderect(rect):
                    assert seen.contains(rect)
                    shown.append(board.cell(x, y))
        assert sorted(shown) == list(board.cells)


@pytest.mark.parametrize("player", ["planner", "cycle"])
@settings(max_examples=3)
@given(desks(most=3), seeds)
def test_the_proven_players_fill_a_span(player, screens, seed):
    for span in spans_of(screens):
        assume(span.board(4).area < 150)  # A larger game takes seconds.
        assert is_filled_by(player, span.board(4), seed)


@settings(max_examples=8)
@given(desks(most=3), st.sampled_from(["", "Back at 3"]))
@example(NARROW_SEAMS, "")
def test_no_game_of_the_default_programme_is_long(screens, sign):
    for span in spans_of(screens):
        lead = screens[span.numbers[0]].pixels
        schedule, rotation = schedule_for(Settings(), lead, load_sign(sign), span=span), Rotation()
        for seed in range(3):
            player, level, board = schedule.setup(rotation, seed, pytest.fail)
            assert span.fits(board)
            assert schedule.seconds(player, board) < 11 * 60  # An unlucky game takes a third more.
            rotation = rotation.after(player, level, board)


def test_rows_line_up_across_a_seam_whatever_the_scales():
    screens = [screen(0, 0, 1920, 1080), screen(1920, 150, 1440, 900, 2)]
    (span,) = spans_of(screens)
    board = span.board(10)
    sharp, plain = (span.lay_out(index, board, int, 3) for index in (0, 1))
    assert (plain.seen.right, sharp.seen.left) == (1920, 0)
    assert sharp.cell == pytest.approx(2 * plain.cell, abs=2)
    assert 150 + sharp.board.centery / 2 == pytest.approx(plain.board.centery, abs=0.1 * plain.cell)


@pytest.mark.parametrize("place", [(2000, 0), (1920, 1080), (1920, 1000), (1500, 0)])
def test_monitors_that_are_apart_or_overlap_make_no_span(place):
    assert spans_of([screen(0, 0, 1920, 1080), screen(*place, 1920, 1080)]) == []


def test_only_the_monitors_that_touch_are_joined():
    row = [screen(x, 0, 1920, 1080) for x in (0, 9000, 3840, 1920)]
    assert [span.numbers for span in spans_of(row)] == [[0, 2, 3]]


def test_two_alike_make_an_open_board_with_the_rows_asked_for():
    (span,) = spans_of([screen(0, 0, 1920, 1080), screen(1920, 0, 1920, 1080)])
    assert span.board(8) == Board(32, 8)
    assert not span.fits(Board(14, 8))


def test_a_sign_stays_on_one_monitor():
    (span,) = spans_of(UNEQUAL)
    plain = span.board(8)
    for seed in range(10):
        island = load_sign("Back at 3").added_to(plain, seed, span).walls - plain.walls
        parts = span.parts(plain)
        assert any(all(part.collidepoint(x // 2, y // 2) for x, y in island) for part in parts)


class Desk:
    """Monitors that are drawn as the frame loop draws them."""

    def __init__(self, screens, seed=0, monitor=None, **chosen):
        (self.span,) = spans_of(screens)
        lead, *others = self.span.numbers
        settings = Settings(**PLAIN | {"grid_size": 6, "speed": 30} | chosen)
        self.show = Show(settings, screens[lead].pixels, seed, monitor=monitor, span=self.span)
        self.shows, self.pictures = [self.show], {lead: BatchedShow(self.show)}
        self.surfaces = [opaque_surface(each.pixels) for each in screens]
        for number in others:

            def make_show(settings, size=screens[number].pixels):
                return Show(settings, size, seed + 1)

            self.pictures[number] = Follower(self.show, number, make_show, self.shows)

    def play(self, seconds, fps=10):
        for _ in range(round(seconds * fps)):
            for number, picture in self.pictures.items():
                picture.advance(1 / fps)
                picture.draw(self.surfaces[number])


def test_the_snake_crosses_every_monitor_and_leaves_no_trace():
    desk, visited = Desk(UNEQUAL, strategy="cycle", show_hud=False, explain=False), set()
    while len(visited) < 3:
        desk.play(0.2)
        (snake,), board = desk.show.playback.view.snakes.values(), desk.show.playback.board
        x, y = board.xy(snake.segments[0].cell)
        visited.add(Rect(x // 2, y // 2, 1, 1).collidelist(desk.span.parts(board)))
    composition = desk.show.composition
    composition.rearrange(7, now=0)  # The board glides, against burn-in.
    desk.play(0.7)
    fresh = Composition(composition.contents, 7)
    fresh.update(*composition._shown, [], FULL_BRIGHTNESS)
    for number, relay in fresh.relays.items():
        repainted = opaque_surface(relay.stage.screen)
        relay.draw(repainted)
        assert pixels(repainted) == pixels(desk.surfaces[number])


def test_the_arena_plays_on_each_monitor_until_solo_is_back():
    desk = Desk(UNEQUAL, bots=("forager", "cautious"))
    desk.play(0.5)
    assert len(desk.shows) == 1
    desk.show.next_scene()
    desk.play(0.9)
    assert [show.programme.scene_name for show in desk.shows] == ["arena"] * 3
    desk.show.next_scene()
    desk.show.next_scene()
    for _ in range(9):
        desk.play(0.1)
        assert "solo" not in [show.programme.scene_name for show in desk.shows[1:]]
    assert desk.shows == [desk.show]
    assert desk.show.composition.spans


def test_a_span_resumes_unless_the_monitors_have_moved():
    def steps_after_launch(screens):
        desk = Desk(screens, monitor=0)
        desk.play(0.5)
        desk.show.close()
        assert desk.show.composition.spans
        return desk.show.playback.step.facts.steps

    first = steps_after_launch(UNEQUAL)
    assert steps_after_launch(UNEQUAL) > 2 * first - 3
    assert steps_after_launch(UNEQUAL[:2]) == first
