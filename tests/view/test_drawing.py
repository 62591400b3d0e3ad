import time
from functools import cache
from itertools import pairwise
from random import Random

import pygame
import pytest

from snakesaver.colours import contrast
from snakesaver.grid.board import Board, cells_in
from snakesaver.settings.themes import shipped_themes
from snakesaver.view.batching import BatchedShow
from snakesaver.view.drawing.finale import TIMINGS
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.sketch import opaque_surface
from snakesaver.view.drawing.snake import SWELLS
from snakesaver.view.drawing.stage import FULL_BRIGHTNESS, Stage
from snakesaver.view.drawing.style import Mood
from snakesaver.view.drawing.tiles import Tiles
from snakesaver.view.steps import Result
from snakesaver.view.styles import style_of
from snakesaver.view.thumbnail import thumbnail
from tests.view.frames import (
    STYLES,
    frames,
    last_frame,
    make_show,
    picture_of,
    pixels,
    play_until,
    solo_snake,
)

SIZE = 520, 300
RIVALS = {"scene": "arena", "grid_size": 8, "speed": 220, "bots": ("hungry", "hunter", "cautious")}
GAMES = {
    "filled": ((260, 150), {"grid_size": 4, "speed": 40, "clock": "24h"}),
    "portrait": ((150, 260), {"strategy": "cycle", "grid_size": 4, "speed": 14, "brightness": 60}),
    "crashed": ((521, 283), {"strategy": "greedy", "grid_size": 8, "speed": 90, "level": "ring"}),
    "royale": (SIZE, RIVALS | {"rules": "royale"}),
    "wrapped": ((300, 180), RIVALS | {"rules": "wrapped"}),
}


@cache
def tiles_of(theme, cell):
    return Tiles(style_of(theme), cell)


@pytest.fixture(autouse=True)
def fixed_time(monkeypatch):
    monkeypatch.setattr(time, "localtime", lambda *_: time.gmtime(45_296))


@pytest.fixture(autouse=True)
def shared_tiles(monkeypatch):
    """Drawing them is most of a short game's work."""
    monkeypatch.setattr(
        "snakesaver.view.composition.Tiles", lambda style, cell: tiles_of(style.theme, cell)
    )
    monkeypatch.setattr("snakesaver.memory.give_back", lambda: None)


@pytest.mark.parametrize(
    ("game", "theme"),
    [
        *(("filled", theme) for theme in STYLES),
        ("portrait", "garden"),
        ("crashed", "neon"),
        ("royale", "lcd"),
        ("wrapped", "aurora"),
    ],
)
def test_drawing_what_changed_equals_a_full_repaint_through_a_whole_game(theme, game, monkeypatch):
    """The screen gets only the rectangles reported. Its twin repaints every cell every frame."""
    monkeypatch.setattr("snakesaver.view.show.LONGEST_STAY", 2)
    size, options = GAMES[game]
    show, twin = (make_show(size, 3, theme=theme, **options) for _ in range(2))
    surface, screen, repainted = (opaque_surface(size) for _ in range(3))
    first, rng, frames_of_the_next = show.playback, Random(0), 0
    while frames_of_the_next < 2:
        seconds, toggle = rng.uniform(0.04, 0.25), rng.random() < 0.03
        for each in (show, twin):
            each.advance(seconds)
            if toggle:
                each.change(show_path=not each.settings.show_path)
                each.toast("Hello")
        for rect in show.draw(surface):
            screen.blit(surface, rect, rect)
        repainted.fill("magenta")
        twin.playback.view.floor.changed.update(twin.playback.board.cells)
        twin.invalidate()
        twin.draw(repainted)
        assert pixels(screen) == pixels(repainted)
        frames_of_the_next += show.playback is not first


@pytest.mark.parametrize("shift", [(7, -3), (-5, 4), (0, 2), (-40, 0)])
def test_a_board_that_has_moved_is_as_if_it_had_been_drawn_there(shift):
    board, area = Board(6, 4), pygame.Rect(52, 20, 120, 80)
    tiles, floor = tiles_of(shipped_themes()["garden"], 20), Floor(board)
    moved, fresh = (Stage((200, 120), board, tiles, at) for at in (area, area.move(shift)))
    moved.update(floor, [], FULL_BRIGHTNESS)
    moved.move_board(fresh.area.topleft)
    assert pixels(picture_of(moved, floor)) == pixels(picture_of(fresh, floor))


def test_old_captions_leave_no_trace():
    show = make_show(SIZE, 1, speed=100, clock="12h")
    kept_up = last_frame(show, SIZE, 6)
    show.paused = True
    show.change()
    show.draw(kept_up)
    show.composition = None
    afresh = last_frame(show, SIZE, 0.1)
    for surface in (kept_up, afresh):
        surface.fill("black", show.composition.stage.area.inflate(16, 16))
    assert pixels(afresh) == pixels(kept_up)


@pytest.mark.parametrize("options", [{}, {"scene": "arena", "bots": ("hungry", "tail")}])
def test_frames_drawn_in_batches_are_the_same_frames(options, monkeypatch):
    monkeypatch.setattr("snakesaver.view.batching.LARGEST_BATCH_PIXELS", 20_000)  # Some fill up.
    plain, ahead = (make_show(SIZE, 5, **options) for _ in range(2))
    batched, surface, screen = BatchedShow(ahead), opaque_surface(SIZE), opaque_surface(SIZE)
    batched.frame_seconds, batches = 1 / 32, 0  # It is exact in binary, so the clocks agree.
    plain.rest = ahead.rest = lambda: 0
    for expected in frames(plain, SIZE, 6, fps=32):
        batched.advance(1 / 32)
        for rect in batched.draw(surface):
            screen.blit(surface, rect, rect)
        assert pixels(screen) == pixels(expected)
        batches += ahead.playback.steps_shown > plain.playback.steps_shown
    assert batches > 30
    ahead.paused = True
    assert len({pixels(each) for each in list(frames(batched, SIZE, 1))}) == 1
    surface.fill("magenta")
    batched.invalidate()
    assert batched.draw(surface) == [surface.get_rect()]


def test_eating_opens_the_mouth_and_sends_a_swallow_down_the_body():
    show = make_show(SIZE, 2, 20, speed=5)
    play_until(show, SIZE, lambda: solo_snake(show).mood is Mood.BITING)
    food = show.playback.step.food[0]
    play_until(show, SIZE, lambda: solo_snake(show).segments[0].cell == food)
    swollen = []
    for _ in frames(show, SIZE, 2.4, fps=10):
        segments = solo_snake(show).segments
        swollen += [
            index for index, part in enumerate(segments) if part.cell == food and any(part.swell)
        ]
        assert all(ahead.swell[0] == behind.swell[1] for ahead, behind in pairwise(segments))
    assert sorted(set(swollen)) == list(range(1, len(SWELLS) + 1))


@pytest.mark.parametrize("theme", STYLES)
def test_the_finale_holds_the_full_board_still_in_its_own_colours_and_then_clears_it(theme):
    size = 260, 150
    show = make_show(size, 1, 90, theme=theme, grid_size=4, strategy="cycle", clock="24h")
    play_until(show, size, lambda: show.playback.view.finale)
    view, timing = show.playback.view, TIMINGS[Result.FILLED]
    last_frame(show, size, timing.flourish + 0.3, fps=10)
    assert max(show.rest() for _ in frames(show, size, 0.2)) > 0.5
    assert len({pixels(each) for each in frames(show, size, 4, fps=4)}) == 1
    assert len(view.floor.segments) == view.floor.board.area
    assert not any(part.shine for part in view.floor.segments.values())
    assert not view.effects.above
    play_until(show, size, lambda: show.playback.finished, fps=10)
    assert not view.floor.segments


@pytest.mark.parametrize(("size", "seed"), [((1920, 1080), 0), ((768, 1366), 1), ((520, 300), 1)])
@pytest.mark.parametrize("scene", ["solo", "arena", "evolution"])
def test_nothing_covers_a_cell_or_touches_the_screens_edge(size, scene, seed):
    show = make_show(size, seed, scene=scene, clock="12h")
    surface = last_frame(show, size, 0.5, fps=4)
    stage = show.composition.stage
    captions = [image.get_rect(topleft=at) for image, at in stage._captions]
    assert len(captions) > 6
    for index, rect in enumerate(captions):
        assert not rect.colliderect(stage.area.inflate(stage.cell // 2, stage.cell // 2))
        assert rect.collidelistall(captions) == [index]
        assert surface.get_rect().contains(rect)
    assert surface.get_rect().inflate(-6, -6).contains(stage.area.inflate(stage.cell // 2, 0))


def test_the_board_and_the_hud_move_within_long_games_but_at_most_once_a_minute():
    for options in (
        {"strategy": "cycle", "speed": 3, "grid_size": 6},
        {"strategy": "wall", "grid_size": 4},
    ):
        show, moves, line = make_show(SIZE, 0, **options), [], None
        for number in range(4 * 310):
            show.advance(1 / 4)
            show.update(SIZE)
            if show.composition.layout.line != line:
                line = show.composition.layout.line
                moves.append((number / 4, line.y < SIZE[1] / 2, show.composition.layout.board.x))
        times, sides, lefts = zip(*moves, strict=True)
        assert len(times) >= 3
        assert all(b - a >= 59.5 for a, b in pairwise(times))
        assert sides[:3] == (False, True, False)
        assert len(set(lefts)) > 1


def test_brightness_scales_every_pixel_and_a_long_pause_dims():
    bright, dim = (make_show(SIZE, theme="garden", brightness=level) for level in (100, 50))
    mean = pygame.transform.average_color(last_frame(bright, SIZE, 1))[1]
    assert pygame.transform.average_color(last_frame(dim, SIZE, 1))[1] == pytest.approx(
        mean / 2, 0.02
    )
    bright.step_once()
    assert pygame.transform.average_color(last_frame(bright, SIZE, 32, fps=4))[1] < mean / 3


def test_the_zone_is_drawn_where_the_rules_have_it():
    show = make_show(SIZE, 1, scene="arena", rules="royale", speed=100, bots=("cautious", "tail"))
    play_until(show, SIZE, lambda: show.playback.step.hazards)
    show.change(speed=3)
    last_frame(show, SIZE, 1)
    assert show.playback.view.floor.hazards == set(cells_in(show.playback.step.hazards))


def test_a_head_that_crosses_a_wrapped_edge_shows_at_both_sides():
    show = make_show(SIZE, 1, scene="arena", rules="wrapped", bots=("hungry", "hungry"))

    def is_split():
        stage = show.composition.stage
        heads = [snake.head_sprites(stage) for snake in show.playback.view.snakes.values()]
        assert all(stage.area.contains(at, image.size) for head in heads for image, at in head)
        return any(len(head) > 1 for head in heads)

    play_until(show, SIZE, is_split)


@pytest.mark.parametrize("name", shipped_themes())
def test_each_theme_is_legible_and_has_a_picture(name):
    theme = shipped_themes()[name]
    assert contrast(theme.quiet_text, theme.margin) >= 4
    picture = thumbnail(theme, Board(8, 4), (160, 90))
    assert pixels(picture) != pixels(thumbnail(theme, Board(8, 4), (160, 90), fill=0))
    black = pygame.mask.from_threshold(picture, "black", (1, 1, 1)).count() / (160 * 90)
    assert (black > 0.3) == (name in ("black", "neon"))


def test_the_captions_of_snakes_that_die_together_do_not_overlap():
    show = make_show(SIZE, scene="arena", bots=("hungry", "tail"))
    last_frame(show, SIZE, 1)
    effects, cells = show.playback.view.effects, show.playback.board.cells
    for cell in (cells[0], cells[0], cells[1], cells[-1], cells[-1]):
        effects.caption(cell, "hungry met tail head on")
    last_frame(show, SIZE, 0.1)
    rects = [image.get_rect(topleft=at) for image, at in effects.above[-5:]]
    assert [rect.collidelistall(rects) for rect in rects] == [[n] for n in range(5)]
    assert all(map(show.composition.stage.area.contains, rects))
