"""The form's mouse, keyboard and layout, drawn on a surface with no display."""

import math
from dataclasses import replace

import pygame
import pytest
from pygame import Event

from snakesaver.files import data_folder
from snakesaver.grid.board import fit_board
from snakesaver.settings.reading import load
from snakesaver.settings.table import TABLE, Group, Settings
from snakesaver.view.form import pictures
from snakesaver.view.form.model import Action, Dialog, Tone
from snakesaver.view.form.paint import Painter
from snakesaver.view.form.widgets import Label, Scrollbar
from tests.view.form.stand_ins import WORKING, FakeComputer, open_form, open_model, place_of

SCREENS = [(1024, 600), (1920, 1080), (3840, 2160), (1080, 1920)]


class User:
    def __init__(self, path, screen=(1920, 1080)):
        self.computer = FakeComputer()
        self.model = open_model(path, self.computer, screen)
        self.form = open_form(self.model)

    @property
    def settings(self):
        return self.model.draft.settings

    def send(self, kind, **details):
        self.form.handle(Event(kind, details))

    def click(self, point, button=pygame.BUTTON_LEFT):
        self.send(pygame.MOUSEMOTION, pos=point)
        self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=point, button=button)

    def click_on(self, name, part=None):
        self.click(place_of(self.form, name, part))

    def type(self, keys):
        for name in keys.split():
            key = getattr(pygame, f"K_{name}")
            self.send(pygame.KEYDOWN, key=key, mod=0, unicode=name if name.isdigit() else "")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def user(path):
    return User(path)


@pytest.mark.parametrize("screen", SCREENS[1:3])
def test_every_kind_of_control_works_by_mouse(path, screen):
    user = User(path, screen)
    for name, part in [
        *(("theme", "ember"), ("clock", "24h"), ("show_hud", None), ("idle_minutes", 1)),
        *(("page", Group.PLAYERS), ("strategy", "cycle"), ("scene", "arena"), ("bots tail", 1)),
        *(("page", Group.DISPLAY), ("brightness", None), ("Save", None)),
    ]:
        user.click_on(name, part)
    assert load(path).settings == Settings(
        theme="ember",
        clock="24h",
        show_hud=False,
        idle_minutes=Settings.idle_minutes + 1,
        strategy="cycle",
        scene="arena",
        bots=(*Settings.bots, "tail"),
        brightness=55,
    )


def test_every_kind_of_control_works_by_keyboard(user, path):
    user.type("TAB TAB RIGHT TAB SPACE UP UP UP")
    user.type("RIGHT RIGHT TAB 4 5 RIGHT TAB TAB RIGHT RETURN")
    assert user.model.closed
    assert load(path).settings == Settings(clock="12h", show_path=False, speed=46, level="open")


def test_the_wheel_scrolls_and_changes_no_slider(path):
    user = User(path, (1024, 600))
    user.click_on("page", Group.BOARD)
    before = user.form.layout.named("speed").rect
    for button in (pygame.BUTTON_WHEELDOWN, pygame.BUTTON_RIGHT):
        user.click(user.form.painter.pixels(before).midleft, button)
    user.send(pygame.MOUSEWHEEL, precise_y=-1)
    assert user.settings == Settings()
    assert user.form.layout.named("speed").rect.y < before.y


def test_a_slider_follows_a_drag_to_its_limit(user):
    user.click_on("page", Group.BOARD)
    x, y = place_of(user.form, "speed")
    user.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
    user.send(pygame.MOUSEMOTION, pos=(x + 5000, y + 200))
    user.send(pygame.MOUSEBUTTONUP, pos=(x + 5000, y + 200), button=pygame.BUTTON_LEFT)
    user.send(pygame.MOUSEMOTION, pos=(x, y))
    assert user.settings.speed == TABLE["speed"].kind.most


def test_a_click_on_the_preview_opens_it_fullscreen(user):
    user.click(user.form.layout.preview.center)
    user.model.run_pending()
    assert user.computer.calls == [("fullscreen", Settings())]


def test_a_dialog_takes_all_input_and_esc_is_harmless(user):
    user.computer.now = WORKING
    user.model.refresh()
    user.form.update()
    theme = place_of(user.form, "theme", "ember")
    user.click_on("install")
    user.click(theme)
    user.type("ESCAPE RETURN RETURN")  # The focus goes back to Uninstall, and then to Keep it.
    user.model.run_pending()
    assert (user.settings, user.computer.calls, user.model.dialog) == (Settings(), [], None)


def test_where_another_program_owns_the_timing_its_dialog_is_offered(user):
    user.computer.now = WORKING._replace(their_timing="5 minutes")
    user.model.refresh()
    user.form.update()
    assert not user.form.layout.named("idle_minutes")
    user.click_on("Change…")
    assert user.computer.calls == [("timing",)]


def test_a_much_longer_table_can_be_reached_by_tab_and_by_the_scrollbar(path, monkeypatch):
    for number in range(30):
        monkeypatch.setitem(
            TABLE, f"extra{number}", replace(TABLE["show_hud"], name=f"extra{number}")
        )
        monkeypatch.setattr(Settings, f"extra{number}", True, raising=False)

    def last_is_in_view(user):
        last = user.form.layout.named("extra29")
        return last.clip.contains(last.rect)

    user = User(path, (1024, 600))
    assert not last_is_in_view(user)
    user.type("TAB " * 34)
    assert last_is_in_view(user)
    user = User(path, (1024, 600))
    (bar,) = (each for each in user.form.layout.widgets if isinstance(each, Scrollbar))
    user.click(user.form.painter.pixels(bar.rect.inflate(0, -4)).midbottom)
    assert last_is_in_view(user)


@pytest.mark.parametrize("screen", SCREENS)
def test_no_text_is_cut_off_and_no_controls_overlap(path, screen, monkeypatch):
    def write(painter, text, rect, style, *_):
        assert painter.width_of(text, style) <= rect.width + 1, text

    monkeypatch.setattr(Painter, "write", write)
    path.write_text("scene = rotate\njunk")
    user = User(path, screen)
    user.computer.now = WORKING._replace(will_start=False, their_timing="240 minutes")
    user.model.refresh()
    assert pygame.Rect((0, 0), screen).contains(user.form.surface.get_rect())
    for page in user.model.pages:
        user.click_on("page", page)
        user.form.draw(0)
        layout = user.form.layout
        seen = [each.rect.clip(each.clip or each.rect) for each in layout.widgets if each.name]
        seen = [layout.preview, *filter(None, seen)]
        assert all(layout.window.contains(rect) for rect in seen)
        assert all(len(rect.collidelistall(seen)) == 1 for rect in seen)


def test_a_long_message_is_all_there_to_scroll_through(path):
    user = User(path, (1024, 600))
    lines = [f"Line {number} names /{'long' * 40}/\udce9." for number in range(30)]
    user.model.dialog = Dialog(Tone.BAD, "Trouble", lines, [Action("OK", print)])
    user.form.update()
    user.type("PAGEDOWN " * 20)
    user.form.draw(0)
    labels = [each for each in user.form.layout.widgets if isinstance(each, Label) and each.clip]
    shown = "".join(line for label in labels for line in label.lines)
    assert shown.replace(" ", "") == "".join(lines).replace(" ", "").replace("\udce9", "")
    assert labels[-1].clip.inflate(0, 1).contains(labels[-1].rect)


def test_the_preview_follows_the_choices_writes_nothing_and_closes_its_shows(tmp_path, monkeypatch):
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
    assert not data_folder().exists()


@pytest.mark.parametrize(
    ("settings", "lengths"),
    [
        (Settings(), range(168, 175)),
        (Settings(strategy="cycle", grid_size=48), range(400, 410)),
        (Settings(strategy="greedy"), range(1, 5)),
    ],
)
def test_the_preview_begins_half_grown_unless_that_is_slow_or_too_late(tmp_path, settings, lengths):
    pygame.font.init()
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
