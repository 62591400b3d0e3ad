from random import Random

import pygame
import pytest
from pygame import Surface

from snakesaver.grid.board import cells_in
from snakesaver.lab.bench import play
from snakesaver.settings.table import THEMES, Settings
from snakesaver.solo.players import PLAYERS
from snakesaver.view.drawing import hud
from snakesaver.view.drawing.tiles import NECK_PHASES, NO_TAPER
from snakesaver.view.scenes import base as scene
from snakesaver.view.show import Show


@pytest.fixture(autouse=True)
def all_the_time_to_think(monkeypatch):
    """So that no test depends on this machine's speed."""
    monkeypatch.setattr(scene, "THINKING_SHARE", 1e6)
    monkeypatch.setattr(scene, "LONGEST_THOUGHT", 1e6)
    pygame.font.init()


def frames(show, size, seconds, fps=30):
    surface = Surface(size)
    for _ in range(round(seconds * fps)):
        show.advance(1 / fps)
        show.draw(surface)
        yield surface


def same(first, second):
    return first.get_buffer().raw == second.get_buffer().raw


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((520, 300), {"strategy": "search", "grid_size": 6, "speed": 90}),
        ((300, 520), {"strategy": "cycle", "grid_size": 4, "speed": 11, "theme": "black"}),
        ((521, 283), {"strategy": "greedy", "grid_size": 10, "speed": 70}),
        ((152, 112), {"strategy": "wall", "grid_size": 4}),
        ((520, 300), {"scene": "arena", "grid_size": 8, "speed": 220, "bots": ("hungry",) * 5}),
    ],
)
def test_drawing_what_changed_equals_a_full_repaint_through_whole_games(size, options):
    """The screen gets only the rectangles reported; its twin repaints every cell every frame."""
    show, twin = (Show(Settings(**options), size, seed=3) for _ in range(2))
    surface, screen, repainted, rng = Surface(size), Surface(size), Surface(size), Random(0)
    games = []
    while len(games) < 3:
        seconds, toggle = rng.uniform(0.01, 0.1), rng.random() < 0.01
        for each in (show, twin):
            each.advance(seconds)
            if toggle:
                each.change(show_path=not each.settings.show_path)
                each.toast("Hello")
        for rect in show.draw(surface):
            screen.blit(surface, rect, rect)
        repainted.fill("magenta")
        twin.scene.floor.changed.update(twin.scene.floor.board.cells)
        twin.invalidate()
        twin.draw(repainted)
        assert same(screen, repainted)
        if show.scene.floor not in games:
            games.append(show.scene.floor)


@pytest.mark.parametrize("strategy", PLAYERS)
@pytest.mark.parametrize("skip_to", [0, 30])
def test_the_snake_on_screen_is_the_one_in_bench(strategy, skip_to):
    show = Show(Settings(strategy=strategy, grid_size=6, speed=220), (160, 120), 4, skip_to)
    solo, board = show.scene, show.scene.floor.board
    played = play(strategy, board, None, 4)
    trail = [board.cell(board.width // 2, board.height // 2)]
    for move in played.moves:
        trail.append(trail[-1] + board.offsets["URDL".index(move)])
    for _ in frames(show, (160, 120), 60):
        cells = [segment.cell for segment in solo.snake.segments]
        end = solo.step.steps + (solo.step.last and played.outcome.value != "crashed")
        assert cells == trail[end - len(cells) : end]
        assert set(solo.floor.bodies) == set(cells)
        for cell in cells[3:-1]:
            assert solo.floor.bodies[cell][1][2:] == (NO_TAPER, NECK_PHASES)
        if solo.ending:
            break
    assert (solo.step.outcome, len(cells) - 1) == (played.outcome, len(played.meals))
    assert (solo.run.games, solo.run.wins) == (1, played.outcome.value == "filled")


def test_the_arena_on_screen_follows_the_rules():
    bots = ("hungry", "hunter", "tail", "cautious")
    show = Show(Settings(scene="arena", grid_size=8, speed=220, bots=bots), (160, 120), 1)
    for _ in frames(show, (160, 120), 40):
        if step := show.scene.step:
            bodies = {cell for snake in step.before.snakes for cell in cells_in(snake.mask)}
            assert set(show.scene.floor.bodies) == bodies
    assert show.scene.games >= 1


@pytest.mark.parametrize("fps", [10, 24, 60, 240])
@pytest.mark.parametrize("speed", [3, 220])
def test_speed_is_steps_a_second_whatever_the_frame_rate(speed, fps):
    show = Show(Settings(strategy="cycle", speed=speed), (160, 120), 0)
    show.advance(0.01)
    list(frames(show, (160, 120), 2, fps))
    assert show.scene.steps_shown == 2 * speed


def test_a_wake_from_suspend_does_not_race():
    show = Show(Settings(), (160, 120), 0)
    for seconds in (0.01, 3600, 1 / 60):
        show.advance(seconds)
    assert show.scene.steps_shown == 8


def test_skipping_starts_with_the_board_that_full():
    show = Show(Settings(strategy="cycle"), (160, 90), 0, skip_to=50)
    show.advance(0.01)
    assert len(show.scene.snake.segments) == 24 * 14 // 2


def test_rotate_changes_scene_between_games():
    options = Settings(scene="rotate", grid_size=4, speed=220, bots=("hungry", "hunter"))
    show, seen = Show(options, (80, 80), 0), ["solo"]
    while len(seen) < 4:
        show.advance(0.25)
        if show.scene_name != seen[-1]:
            seen.append(show.scene_name)
    assert seen == ["solo", "arena", "evolution", "solo"]


@pytest.mark.parametrize("name", ["solo", "arena", "evolution"])
def test_any_size_of_window_can_be_drawn_at_any_moment(name):
    show = Show(Settings(scene=name, grid_size=48), (640, 360), 0)
    show.notify(["A long complaint " * 30] * 9)
    show.help = "a\tb"
    for size in [(1, 1), (3, 700), (2000, 2), (40, 30), (152, 112), (500, 281), (281, 500)]:
        *_, surface = frames(show, size, 1.5, fps=8)
        assert show.scene.floor.board == show.scene.board_for(surface.size)


def hud_rect(show):
    sprites = show.scene.sprites(show._stage)
    image, place = max(sprites, key=lambda sprite: sprite[0].width)
    return image.get_rect(topleft=place)


def test_the_hud_keeps_clear_of_the_head_and_the_food():
    show = Show(Settings(speed=12), (960, 540), 2)
    covered = 0
    for _ in frames(show, (960, 540), 120, fps=10):
        busy = [show._stage.rects[cell] for cell in cells_in(show.scene.step.busy)]
        covered += hud_rect(show).collidelist(busy) >= 0
    assert covered <= 0.01 * 1200


def test_nothing_bright_stays_put():
    show = Show(Settings(speed=3, strategy="cycle", grid_size=24), (960, 540), 2)
    places = {tuple(hud_rect(show)) for _ in frames(show, (960, 540), hud.LONGEST_STAY + 1, fps=4)}
    assert len(places) > 1
    show.paused = True
    show.toast("")
    *_, dimmed = frames(show, (960, 540), 31, fps=4)
    assert pygame.mask.from_threshold(dimmed, "black", (90, 90, 90)).count() == 960 * 540


def test_the_hud_is_hidden_in_small_windows_and_over_tiny_cells():
    for size, grid_size, shown in [((640, 360), 14, 1), ((320, 240), 14, 0), ((560, 300), 48, 0)]:
        pictures = [
            list(frames(Show(Settings(grid_size=grid_size, show_hud=on), size, 0), size, 1))[-1]
            for on in (True, False)
        ]
        assert same(*pictures) != shown


def test_one_theme_is_true_black():
    for theme in THEMES:
        *_, surface = frames(Show(Settings(theme=theme), (320, 180), 0), (320, 180), 1)
        black = pygame.mask.from_threshold(surface, "black", (1, 1, 1)).count() / (320 * 180)
        assert (black > 0.95) == (theme == "black")
