"""The form's mouse, keyboard and layout, drawn on a surface with no display."""

from dataclasses import replace

import pygame
import pytest

from snakesaver.form.model import Action, Dialog, Tone
from snakesaver.form.paint import Painter
from snakesaver.form.widgets import Label, Scrollbar
from snakesaver.settings.reading import load
from snakesaver.settings.table import TABLE, Group, Settings
from tests.form.stand_ins import SCREENS, WORKING, User, place_of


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


def test_a_button_is_not_pressed_if_the_mouse_leaves_it_first(user):
    user.send(pygame.MOUSEBUTTONDOWN, pos=place_of(user.form, "Save"), button=pygame.BUTTON_LEFT)
    user.send(pygame.MOUSEBUTTONUP, pos=(1, 1), button=pygame.BUTTON_LEFT)
    assert not user.model.closed


def test_enter_does_not_close_the_window_while_it_is_installing(user):
    user.click_on("install")
    user.type("RETURN")
    assert user.model.pending and not user.model.closed
