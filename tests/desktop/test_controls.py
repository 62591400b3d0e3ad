"""What input means, without a display."""

import pygame
import pytest
from pygame import Event, Rect

from snakesaver.desktop.saver import scr
from snakesaver.desktop.saver.controls import Dismissal, FocusWatch
from snakesaver.desktop.saver.hotkeys import KEYS, SPEEDS, Hotkeys
from snakesaver.desktop.saver.loop import Ending
from snakesaver.desktop.windows.monitors import Monitor, merge_mirrors
from snakesaver.settings.table import Settings
from snakesaver.view.show import Show


class Mouse:
    def __init__(self):
        self.x = 0
        self.dismissal = Dismissal(lambda: (self.x, 0))

    def move(self, pixels, now):
        self.x += pixels
        return self.dismissal([Event(pygame.MOUSEMOTION, rel=(pixels, 0))], now)


def test_a_nights_drift_does_not_dismiss_but_a_slow_movement_does():
    mouse = Mouse()
    assert not any(mouse.move(1, minute * 60) for minute in range(1, 100))
    assert any(mouse.move(1, 7000 + tick / 50) for tick in range(12))


def test_input_that_nobody_made_does_not_dismiss():
    mouse = Mouse()
    assert not mouse.dismissal([Event(pygame.KEYDOWN, scancode=40)], 0)  # The key that launched it.
    assert not mouse.move(900, 0.5)
    assert not mouse.dismissal([Event(pygame.WINDOWFOCUSGAINED)], 5)
    assert not mouse.move(900, 5.1)
    assert mouse.move(9, 6)


def test_a_media_key_does_not_dismiss_but_any_other_does():
    def dismisses(scancode):
        return Mouse().dismissal([Event(pygame.KEYDOWN, scancode=scancode)], 1)

    volume_up, play = 128, 261
    assert not dismisses(volume_up)
    assert not dismisses(play)
    assert all(map(dismisses, (pygame.KSCAN_A, pygame.KSCAN_LSHIFT, pygame.KSCAN_F1)))


def test_a_touch_dismisses():
    assert Mouse().dismissal([Event(pygame.FINGERDOWN)], 0) is Ending.LEAVE


@pytest.mark.parametrize(("still_ours", "ending"), [(True, None), (False, Ending.DISTURBED)])
def test_the_focus_may_pass_between_our_own_windows(still_ours, ending):
    watch = FocusWatch(lambda: still_ours)
    assert watch([Event(pygame.WINDOWFOCUSLOST)], 1) is None
    assert watch([], 2) is ending


@pytest.mark.parametrize(("must_get_it", "ending"), [(False, None), (True, Ending.DISTURBED)])
def test_a_layer_that_is_never_given_the_keyboard_leaves(must_get_it, ending):
    watch = FocusWatch(lambda: False, must_get_it)
    assert (watch([], 1), watch([], 20)) == (None, ending)


def test_mirrors_are_merged_and_neighbours_that_overlap_a_little_are_not():
    left, right, projector = Rect(0, 0, 800, 600), Rect(790, 0, 800, 600), Rect(0, 0, 640, 700)
    merged = Monitor(0, Rect(0, 0, 800, 700), uneven=True)
    assert merge_mirrors([left, right, projector]) == [merged, Monitor(1, right)]
    assert merge_mirrors([left, left]) == [Monitor(0, left)]


class TestHotkeys:
    @pytest.fixture(autouse=True)
    def two_monitors(self):
        pygame.font.init()
        self.shows = [Show(Settings(speed=30), (200, 120), seed) for seed in (0, 1)]

    def press(self, letters):
        """Return the first monitor's settings, which the second must share."""
        for letter in letters:
            Hotkeys(self.shows)([Event(pygame.KEYDOWN, key=0, scancode=0, unicode=letter)], 1)
        first, second = (show.settings for show in self.shows)
        assert first == second
        return first

    def test_speed_changes_within_its_limits(self):
        assert [self.press(keys).speed for keys in ("+", "+" * 20, "-" * 20)] == [45, 220, 3]

    @pytest.mark.parametrize(
        ("key", "setting"),
        [("p", "show_path"), ("H", "show_hud"), ("t", "theme"), ("c", "scene"), ("s", "strategy")],
    )
    def test_a_letter_changes_its_setting(self, key, setting):
        assert getattr(self.press(key), setting) != getattr(Settings(), setting)

    def test_under_the_automatic_speed_a_key_starts_from_the_speed_in_force(self):
        self.shows = [Show(Settings(), (200, 120), 0) for _ in range(2)]
        before = self.shows[0].speed
        assert self.press("+").speed == min(speed for speed in SPEEDS if speed > before)

    def test_n_starts_the_next_game(self):
        before = [show.playback for show in self.shows]
        self.press("n")
        for show, playback in zip(self.shows, before, strict=True):
            show.advance(0.1)
            assert show.playback not in (None, playback)

    def test_monitors_that_have_come_to_differ_are_brought_together(self):
        self.shows[1].paused, self.shows[1].help = True, KEYS
        self.press(" ?")
        assert [(show.paused, show.help) for show in self.shows] == [(True, KEYS)] * 2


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
