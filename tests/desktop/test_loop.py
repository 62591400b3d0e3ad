"""The frame loop, against a clock that only sleeping moves."""

import math
from itertools import pairwise
from types import SimpleNamespace

import pygame
import pytest
from pygame import Event

from snakesaver.desktop.saver import loop
from snakesaver.desktop.saver.loop import Ending, Pane
from snakesaver.desktop.windows.display import open_window, start_video
from snakesaver.desktop.windows.window import Window

TICK = 1 / 64


class Picture:
    """Notes when it is drawn and how much time it is given, and then asks to rest."""

    def __init__(self, clock, rest=0):
        self._clock, self._rest = clock, rest
        self.drawn_at, self.played, self.repaints = [], 0, 0

    def advance(self, seconds):
        self.played += seconds

    def draw(self, surface):
        self.drawn_at.append(self._clock.now)
        return []

    def invalidate(self):
        self.repaints += 1

    def rest(self):
        return self._rest

    def frames_in_second(self, second):
        return sum(second <= time < second + 1 for time in self.drawn_at)


class Clock:
    def __init__(self):
        self.now, self.wakes = 0.0, 0
        self.events = []  # Pairs of a time and what happens then.

    def perf_counter(self):
        return self.now

    def monotonic(self):
        """As on Windows."""
        return self.now // TICK * TICK

    def wait_for_input(self, seconds):
        self.wakes += 1
        if self.events and self.events[0][0] <= self.now + seconds:
            self.now, event = self.events.pop(0)
            return pygame.event.post(event)
        self.now += max(seconds, 1e-6)
        return False


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(loop, "time", clock)
    monkeypatch.setattr(Window, "wait_for_input", clock.wait_for_input)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: None)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    start_video()
    yield clock
    pygame.display.quit()


def new_pane(clock, rest=0):
    pane = Pane(open_window((20, 12)), Picture(clock, rest))
    pygame.event.clear()
    return pane


def run(panes, seconds, fps=60, **options):
    return loop.run(
        panes, fps, [lambda _, now: Ending.LEAVE if now >= seconds else None], **options
    )


@pytest.mark.parametrize(("on_battery", "rate"), [(False, 60), (True, 30)])
def test_it_draws_less_on_battery_at_the_same_speed(clock, monkeypatch, on_battery, rate):
    power = SimpleNamespace(on_battery=on_battery)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: power)
    run([pane := new_pane(clock)], 3)
    assert pane.picture.frames_in_second(1) == pytest.approx(rate, abs=1)
    assert pane.picture.frame_seconds == 1 / rate
    assert pane.picture.played == pytest.approx(3, abs=0.3)


def test_a_minimised_window_rests_while_another_plays_on(clock):
    hidden, other = new_pane(clock), new_pane(clock)
    changes = (1, pygame.WINDOWMINIMIZED), (3, pygame.WINDOWRESTORED)
    clock.events = [(at, Event(kind, window=hidden.window.native)) for at, kind in changes]
    run([hidden, other], 5)
    rates = [pane.picture.frames_in_second(n) for pane in (hidden, other) for n in (2, 4)]
    assert rates == pytest.approx([0, 60, 60, 60], abs=1)


def test_time_stands_still_in_the_dark_and_then_the_picture_is_drawn_whole(clock):
    run([pane := new_pane(clock)], 102, is_dark=lambda: 1 < clock.now < 101)
    assert not [time for time in pane.picture.drawn_at if 2 < time < 101]
    assert min(time for time in pane.picture.drawn_at if time > 101) < 102
    assert pane.picture.played == pytest.approx(2, abs=0.6)
    assert pane.picture.repaints == 1
    assert clock.wakes < 2 * 60 + 100 * 5


@pytest.mark.parametrize(("rest", "frames", "wakes"), [(0.1, 100, 110), (math.inf, 11, 50)])
def test_it_wakes_only_when_there_is_something_to_draw(clock, rest, frames, wakes):
    run([pane := new_pane(clock, rest)], 10)
    assert len(pane.picture.drawn_at) == pytest.approx(frames, abs=2)
    assert clock.wakes <= wakes


@pytest.mark.parametrize("rest", [0, math.inf])
def test_a_key_is_drawn_at_once_whatever_the_frame_rate_or_the_rest(clock, rest):
    clock.events = [(0.61, Event(pygame.KEYDOWN, key=0))]
    run([pane := new_pane(clock, rest)], 0.8, fps=10)
    assert 0.61 in pane.picture.drawn_at


def test_frames_are_even_where_the_monotonic_clock_is_coarse(clock):
    run([pane := new_pane(clock)], 2)
    gaps = [later - earlier for earlier, later in pairwise(pane.picture.drawn_at)]
    assert gaps == pytest.approx([1 / 60] * len(gaps), abs=0.001)
