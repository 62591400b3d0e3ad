from types import SimpleNamespace

import pygame
import pytest
from pygame import Event

from snakesaver.desktop import loop, scr
from snakesaver.desktop.controls import Dismissal, Hotkeys, ignore_input
from snakesaver.desktop.display import open_window, start_video
from snakesaver.errors import UserError
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    start_video()
    yield open_window((200, 120))
    pygame.display.quit()


def frames_in_each_second(window, monkeypatch, events_by_second):
    """Run the loop against a clock that only sleeping moves."""
    clock, frames = SimpleNamespace(now=0.0), [0] * len(events_by_second)

    def sleep(seconds):
        before, clock.now = clock.now, clock.now + seconds
        if int(clock.now) >= len(frames):
            clock.now = len(frames) - 0.001
            pygame.event.post(Event(pygame.QUIT))
            clock.now += 1
        elif int(clock.now) > int(before) and (kind := events_by_second[int(clock.now)]):
            pygame.event.post(Event(kind))

    def draw(surface):
        frames[int(clock.now)] += 1
        return []

    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    picture = SimpleNamespace(advance=lambda seconds: None, draw=draw, invalidate=lambda: None)
    loop.run(window, picture, 60, ignore_input, lambda: False)
    return frames


@pytest.mark.parametrize(("on_battery", "rate"), [(False, 60), (True, 30)])
def test_it_draws_less_on_battery_and_nothing_while_hidden(window, monkeypatch, on_battery, rate):
    power = SimpleNamespace(on_battery=on_battery)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: power)
    events = [None, pygame.WINDOWMINIMIZED, None, pygame.WINDOWRESTORED, None]
    shown, _, hidden, _, shown_again = frames_in_each_second(window, monkeypatch, events)
    assert (shown, hidden, shown_again) == pytest.approx((rate, 0, rate), abs=1)


def test_only_real_input_dismisses():
    pointer = [0, 0]

    def moved(dismissal, x, now):
        pointer[0] += x
        return dismissal(Event(pygame.MOUSEMOTION, rel=(x, 0)), now)

    dismissal = Dismissal(lambda: tuple(pointer))
    assert not moved(dismissal, 900, 0.5)
    assert not dismissal(Event(pygame.WINDOWFOCUSLOST), 1)
    assert not any(moved(dismissal, 1, minute * 60) for minute in range(1, 100))
    assert any(moved(dismissal, 1, 7000 + tick / 50) for tick in range(12))
    assert dismissal(Event(pygame.FINGERDOWN), 0)


def test_hotkeys_change_speed_within_its_limits_and_step_through_strategies():
    show = Show(Settings(), (200, 120), 0)

    def press(letters):
        for letter in letters:
            Hotkeys(show)(Event(pygame.KEYDOWN, key=0, unicode=letter), 1)
        return show.settings

    assert [press(keys).speed for keys in ("+", "+" * 20, "-" * 20)] == [45, 220, 3]
    assert (press("p").show_path, press("H").show_hud) == (False, False)
    strategy = press("s").strategy
    show.advance(0.25)
    show.advance(0.25)
    assert show.scene.run.strategy == strategy != "auto"


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("/s", "--screensaver"),
        ("-S", "--screensaver"),
        ("/p 123", "--window-id 123"),
        ("/P:123", "--window-id 123"),
        ("/c", "settings"),
        ("/C:456", "settings"),
        ("/c 456", "settings"),
        ("", "settings"),
        ("/s --speed 9", "--screensaver --speed 9"),
        ("install", "install"),
    ],
)
def test_windows_spellings(given, meant):
    assert scr.translate(given.split(), is_scr=True) == meant.split()


def test_a_preview_needs_a_window():
    with pytest.raises(UserError, match="handle"):
        scr.translate(["/p"], is_scr=True)
