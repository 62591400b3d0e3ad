"""The frame loop, against a clock that only sleeping moves."""

import math
from types import SimpleNamespace

import pygame
import pytest
from pygame import Event

from snakesaver.desktop.saver import loop
from snakesaver.desktop.saver.loop import Ending, Pane
from snakesaver.desktop.windows.display import open_window, start_video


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

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += max(seconds, 1e-6)
        self.wakes += 1


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(loop, "time", clock)
    monkeypatch.setattr(loop.sdl, "wait_for_event", clock.sleep)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: None)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    start_video()
    yield clock
    pygame.display.quit()


def new_pane(clock, rest=0):
    pane = Pane(open_window((20, 12)), Picture(clock, rest))
    pygame.event.clear()
    return pane


def run(panes, seconds, events=(), **options):
    """Run the loop at 60 frames a second. `events` are pairs of a time and what happens then."""
    waiting = list(events)

    def script(events, now):
        if waiting and now >= waiting[0][0]:
            pygame.event.post(waiting.pop(0)[1])
        return Ending.LEAVE if now >= seconds else None

    return loop.run(panes, 60, [script], **options)


@pytest.mark.parametrize(("on_battery", "rate"), [(False, 60), (True, 30)])
def test_it_draws_less_on_battery_at_the_same_speed(clock, monkeypatch, on_battery, rate):
    power = SimpleNamespace(on_battery=on_battery)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: power)
    run([pane := new_pane(clock)], 3)
    assert pane.picture.frames_in_second(1) == pytest.approx(rate, abs=1)
    assert pane.picture.frame_seconds == 1 / rate
    assert pane.picture.played == pytest.approx(3, abs=0.1)


def test_a_minimised_window_rests_while_another_plays_on(clock):
    hidden, other = new_pane(clock), new_pane(clock)
    changes = (1, pygame.WINDOWMINIMIZED), (3, pygame.WINDOWRESTORED)
    run(
        [hidden, other], 5, [(at, Event(kind, window=hidden.window.native)) for at, kind in changes]
    )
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


def test_a_key_ends_a_rest(clock):
    run([pane := new_pane(clock, math.inf)], 0.8, [(0.1, Event(pygame.KEYDOWN, key=0))])
    assert len(pane.picture.drawn_at) == 2
