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
        *(("theme", "ember"), ("show_hud", None), ("idle_minutes", 1)),
        *(("page", Group.PLAYERS), ("strategy", "cycle"), ("scene", "arena")),
        *(("rules", "royale"), ("bots futures", 1)),
        *(("page", Group.DISPLAY), ("clock", "24h"), ("brightness", None), ("Save", None)),
    ]:
        if name == "bots futures":
            user.scroll_to_the_end()
        user.click_on(name, part)
    assert load(path).settings == Settings(
        theme="ember",
        clock="24h",
        show_hud=False,
        idle_minutes=Settings.idle_minutes + 1,
        strategy="cycle",
        scene="arena",
        rules="royale",
        bots=(*Settings.bots, "futures"),
        brightness=55,
    )


def test_every_kind_of_control_works_by_keyboard(user, path):
    user.type("TAB TAB TAB SPACE UP UP UP")
    user.type("RIGHT RIGHT TAB TAB 4 5 RIGHT TAB TAB TAB RIGHT RETURN")
    assert user.model.closed
    assert load(path).settings == Settings(show_path=False, speed=46, level="open")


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
    shown = (line for each in user.form.layout.widgets for line in getattr(each, "lines", ()))
    assert user.model.draft.game_length() in " ".join(shown)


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
    user.type("TAB " * 35)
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


def test_a_tick_adds_a_favourite_and_a_click_picks_one_alone(user, path):
    user.tick("theme", "neon")
    assert user.settings.theme == "neon"
    for theme in ("lcd", "ember", "neon"):
        user.tick("theme", theme)
    assert user.settings.theme == ("lcd", "ember")
    user.click_on("page", Group.PLAYERS)
    user.tick("scene", "arena")
    for strategy in ("cycle", "cycle", "planner"):  # The last one ticked cannot be unticked.
        user.tick("strategy", strategy)
    user.click_on("page", Group.LOOK)
    user.click_on("theme", "python")
    user.click_on("Save")
    wanted = Settings(theme="python", scene=("solo", "arena"), strategy=("cycle", "planner"))
    assert load(path) == (wanted, [])


def test_favourites_can_be_ticked_by_keyboard(user):
    user.type("TAB RIGHT")
    user.type("RIGHT", pygame.KMOD_LSHIFT)
    user.type("SPACE RIGHT RIGHT SPACE")
    assert user.settings.theme == ("aurora", "neon", "python")
    user.type("LEFT LEFT LEFT LEFT SPACE")
    assert user.settings.theme == "rotate"


def test_a_number_and_its_word_can_be_switched_between(user):
    user.click_on("page", Group.BOARD)
    user.click_on("speed auto", 30)
    user.type("TAB 7")
    user.click_on("speed auto", "auto")
    assert user.settings == Settings()
    user.click_on("speed auto", 7)
    assert user.settings == Settings(speed=7)


@pytest.fixture
def at_the_sign(user):
    user.click_on("page", Group.DISPLAY)
    user.click_on("sign")
    return user


def test_a_sign_is_typed_corrected_and_saved(at_the_sign, path):
    user = at_the_sign
    user.write("ack at 33")
    user.type("BACKSPACE HOME")
    user.write("Б")
    user.type("LEFT DELETE")
    user.write("B")
    user.form.draw(0, is_seen=False)
    user.type("RETURN")
    assert load(path) == (Settings(sign="Back at 3"), [])


@pytest.mark.parametrize(
    ("text", "cause"), [("a" * 61, "60"), ("你好", "font lacks"), ("a.png", "a.png")]
)
def test_a_sign_that_cannot_be_drawn_is_kept_on_screen_and_not_saved(
    at_the_sign, path, text, cause
):
    user = at_the_sign
    user.send(pygame.TEXTINPUT, text=text)
    assert cause in user.model.draft.problem("sign")
    user.type("RETURN")
    assert cause in user.model.dialog.lines[0]
    assert (path.exists(), user.form.layout.behind != []) == (False, True)
    user.type("ESCAPE")
    assert user.form.layout.named("sign").text == text


def test_a_dropped_picture_becomes_the_sign_and_another_file_does_not(user, path):
    logo = path.with_name("my logo.png")
    pygame.image.save(pygame.Surface((30, 20)), logo)
    user.send(pygame.DROPFILE, file=str(logo))
    field = user.form.layout.named("sign")
    assert user.settings.sign == str(logo)
    assert field.clip.contains(field.rect)
    user.send(pygame.DROPFILE, file=str(path.with_name("notes.txt")))
    assert "notes.txt" in user.model.dialog.lines[0].lower()
    assert user.settings.sign == str(logo)
    user.type("ESCAPE")
    user.click(user.form.painter.pixels(field.clear_button).center)
    assert user.settings.sign == ""
