"""The form's live preview: what it shows, and what it costs."""

import math

import pygame
import pytest

from snakesaver.files import data_folder
from snakesaver.form import pictures
from snakesaver.grid.board import fit_board
from snakesaver.settings.table import Settings
from tests.form.stand_ins import SCREENS, User, place_of


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def test_the_preview_follows_the_choices_and_closes_its_shows(tmp_path, monkeypatch):
    shows = []

    class WatchedShow(pictures.Show):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.is_preview, self.is_closed = options["preview"], False
            shows.append(self)

        def close(self):
            super().close()
            self.is_closed = True

    monkeypatch.setattr(pictures, "Show", WatchedShow)
    preview = pictures.Preview(tmp_path, 1)
    for settings in (Settings(), Settings(speed=9, theme="ember"), Settings(scene="evolution")):
        for _ in range(5):
            preview.advance(0.1, settings, (320, 180))
        assert shows[-1].settings == settings
    preview.close()
    assert [(show.is_preview, show.is_closed) for show in shows] == [(True, True)] * 2


def test_the_preview_learns_without_writing_to_the_real_population(tmp_path):
    preview, settings = pictures.Preview(tmp_path, 1), Settings(scene="evolution")
    preview.advance(0.1, settings, (320, 180))
    learner = preview._show.playback.scene.learner
    while learner.generation == 1:
        learner.work()
    preview.close()
    assert not data_folder().exists()


@pytest.mark.parametrize(
    ("settings", "lengths"),
    [
        (Settings(grid_size=14, level="open"), range(168, 175)),
        (Settings(strategy="cycle", grid_size=48), range(400, 410)),
        (Settings(strategy="greedy"), range(1, 5)),
    ],
)
def test_the_preview_begins_half_grown_unless_that_is_slow_or_too_late(tmp_path, settings, lengths):
    preview, show = pictures.Preview(tmp_path, 1), None
    while not (show and show.playback.step):
        preview.advance(0.02, settings, (640, 360))
        show = preview._show
    assert show.playback.step.facts.length in lengths


@pytest.mark.parametrize("screen", [*SCREENS, (1366, 768), (1920, 1200), (2560, 1440)])
def test_the_preview_has_the_screens_grid(path, screen):
    form = User(path, screen).form
    size = form.painter.pixels(form.layout.preview).size
    for grid_size in range(4, 25):
        assert fit_board(size, grid_size) == fit_board(screen, grid_size)


def test_an_idle_frame_sends_few_pixels_and_equals_a_full_repaint(user):
    form = user.form
    form.draw(0)
    while not form._preview._show.is_steady:
        form.draw(0.05)
    screen, sent = form.surface.copy(), 0
    for _ in range(120):
        for rect in form.draw(1 / 60):
            screen.blit(form.surface, rect, rect)
            sent += rect.width * rect.height
    assert 0 < sent / 120 < 0.03 * screen.width * screen.height
    form.update()
    form.draw(0, is_seen=False)
    assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(form.surface, "RGB")


def test_an_unseen_form_draws_only_when_something_else_lights_up(user):
    def is_drawn_after_moving_to(x, y):
        user.send(pygame.MOUSEMOTION, pos=(x, y))
        return bool(user.form.draw(1, is_seen=False))

    x, y = place_of(user.form, "theme", "ember")
    assert is_drawn_after_moving_to(x, y)
    assert not is_drawn_after_moving_to(x + 3, y)
    assert user.form.rest(is_seen=False) == math.inf
    assert is_drawn_after_moving_to(*place_of(user.form, "theme", "neon"))
    assert is_drawn_after_moving_to(1, 1)
