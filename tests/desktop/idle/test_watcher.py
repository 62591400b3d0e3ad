"""When the saver starts and ends, on a desktop whose clock the test owns."""

import itertools
import os
import signal
import sys
from contextlib import closing, nullcontext, suppress
from types import SimpleNamespace

import pytest

from snakesaver.cli import main
from snakesaver.desktop.idle import watcher
from snakesaver.desktop.idle.sources import base
from snakesaver.desktop.idle.watcher import DelaySetting, SignalGate, Watcher
from snakesaver.settings.reading import default_path
from tests.desktop.harness import eventually

STOP_SIGNALS = signal.SIGTERM, signal.SIGINT, signal.SIGHUP


class Timeline(base.PolledSource):
    """A desktop, its clock and its savers. `runs` gets the start and end of each saver."""

    def __init__(
        self, until, inputs=(), inhibited=(), locked=(), low=(), beats=(), lasts=None, status=0
    ):
        self.now, self.runs = 0.0, []
        self._low, self._beats = low, beats
        self._until, self._inputs = until, [0, *inputs]
        self._inhibited, self._locked, self._lasts, self._status = inhibited, locked, lasts, status

    def take_over(self, monkeypatch):
        clock = SimpleNamespace(monotonic=lambda: self.now, sleep=self.sleep)
        for module in (base, watcher):
            monkeypatch.setattr(module, "time", clock)
        heartbeat = SimpleNamespace(start=self.start_saver, goes_on=self.beats, close=lambda: None)
        monkeypatch.setattr(watcher, "Heartbeat", lambda: heartbeat)
        monkeypatch.setattr(watcher.battery, "is_low", lambda: int(self.now) in self._low)

    def beats(self, seconds=0):
        self.sleep(seconds)
        return int(self.now) in self._beats

    def sleep(self, seconds):
        self.now += max(seconds, 1e-6)

    def idle_seconds(self):
        if self.now > self._until:
            raise ConnectionError
        return self.now - max(moment for moment in self._inputs if moment <= self.now)

    def inhibited(self):
        return int(self.now) in self._inhibited

    def locked(self):
        self.idle_seconds()  # It raises at logout.
        return int(self.now) in self._locked

    def start_saver(self, command, **options):
        started, saver = self.now, SimpleNamespace(returncode=None)

        def poll():
            if self._lasts is not None and self.now >= started + self._lasts:
                saver.returncode = self._status
            return saver.returncode

        saver.poll, saver.send_signal, saver.wait = poll, lambda _: None, lambda _: None
        saver.terminate = lambda: self.runs.append((round(started), round(self.now)))
        return saver


@pytest.fixture(autouse=True)
def keep_signal_handlers():
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def runs(monkeypatch):
    def run(timeline, delay=lambda: 180):
        timeline.take_over(monkeypatch)
        with suppress(ConnectionError):
            Watcher(timeline, delay, ["saver"], SignalGate()).run()
        return timeline.runs

    return run


def test_it_starts_a_delay_after_the_last_input_and_ends_at_the_next_or_at_logout(runs):
    assert runs(Timeline(1000, inputs=[100, 500])) == [(280, 500), (680, 1000)]


def test_a_saver_that_leaves_by_itself_returns_after_the_same_delay(runs):
    assert runs(Timeline(450, lasts=19.5)) == [(180, 200), (380, 400)]


@pytest.mark.parametrize("reason", ["inhibited", "locked", "low"])
def test_the_whole_delay_passes_after_a_video_a_lock_or_a_low_battery(runs, reason):
    [(start, _)] = runs(Timeline(2000, **{reason: range(10, 1000)}))
    assert 1000 + 180 <= start <= 1000 + 180 + watcher.BLOCKED_CHECK


def test_a_lock_ends_it(runs):
    [(start, end)] = runs(Timeline(2000, locked=range(300, 3000)))
    assert (start, end) in [(180, 300), (180, 301)]


def test_input_is_left_to_a_saver_that_beats_and_ends_one_that_stops(runs):
    assert runs(Timeline(600, inputs=[200, 300], beats=range(181, 500))) == [(180, 500)]


def test_a_saver_that_never_has_the_input_plays_until_there_is_some(runs):
    assert runs(Timeline(600, inputs=[500], beats=())) == [(180, 500)]


def test_a_real_process_beats_until_it_stops_or_goes(monkeypatch):
    code = "from snakesaver.desktop.idle.heartbeat import beat; import time\n"
    code += "while True: beat(time.monotonic()); time.sleep(0.01)"
    with closing(watcher.Heartbeat()) as heartbeat:
        saver = heartbeat.start([sys.executable, "-c", code])
        try:
            eventually(heartbeat.goes_on, "it beat")
            saver.send_signal(signal.SIGSTOP)
            monkeypatch.setattr("snakesaver.desktop.idle.heartbeat.LONGEST_SILENCE", 0.1)
            eventually(lambda: not heartbeat.goes_on(), "it was silent")
        finally:
            saver.kill()
            saver.wait()
        assert not heartbeat.goes_on(3600)


@pytest.mark.parametrize("reason", ["inhibited", "low"])
def test_a_call_that_begins_or_a_battery_that_runs_low_under_it_ends_it(runs, reason):
    [(start, end)] = runs(Timeline(2000, **{reason: range(305, 3000)}))
    assert start == 180
    assert 305 <= end <= 305 + watcher.INHIBITOR_CHECK


def test_a_crashing_saver_is_tried_ever_less_often_down_to_hourly(runs):
    starts = [start for start, _ in runs(Timeline(14_000, lasts=0, status=1))]
    gaps = [later - earlier - 180 for earlier, later in itertools.pairwise(starts)]
    assert gaps == pytest.approx([360, 720, 1440, 2880, 3600, 3600], abs=1)


def test_after_a_crash_the_next_idle_spell_begins_on_time(runs):
    assert runs(Timeline(500, inputs=[200], lasts=0, status=1)) == [(180, 180), (380, 380)]


def test_a_saver_that_cannot_be_started_counts_as_a_crash(runs, capsys):
    def missing(command, **options):
        raise FileNotFoundError(2, "No such file")

    timeline = Timeline(1000)
    timeline.start_saver = missing
    runs(timeline)
    assert capsys.readouterr().err.count("the saver cannot be started (No such file)") == 2


def test_a_changed_delay_counts_from_the_change(runs):
    timeline = Timeline(500)
    assert runs(timeline, lambda: 3600 if timeline.now < 100 else 60) == [(160, 500)]


def log_in(monkeypatch, *timelines):
    """Run the whole command. Each timeline is the desktop from the end of the one before."""
    remaining = list(timelines)

    def open_source():
        if remaining:
            remaining[0].take_over(monkeypatch)
            return remaining.pop(0)
        return None

    monkeypatch.setattr(watcher, "open_source", open_source)
    monkeypatch.setattr(watcher.control, "claim", lambda after: nullcontext(True))
    assert main(["idle"]) == 0


def test_the_command_picks_up_a_setting_that_is_saved_while_it_waits(monkeypatch):
    class SavedMeanwhile(Timeline):
        def sleep(self, seconds):
            super().sleep(seconds)
            if self.now >= 30 and not default_path().exists():
                default_path().parent.mkdir(parents=True)
                default_path().write_text("idle_minutes = 1\n")

    timeline = SavedMeanwhile(500)
    log_in(monkeypatch, timeline)
    assert timeline.runs == [(90, 500)]


def test_the_command_goes_on_after_the_desktops_shell_restarts(monkeypatch):
    before, after = Timeline(100), Timeline(200)
    log_in(monkeypatch, before, after)
    assert (before.runs, after.runs) == ([], [(180, 200)])


def test_a_signal_while_the_saver_is_being_started_still_ends_it(runs):
    timeline = Timeline(500)
    start_saver = timeline.start_saver

    def interrupted(command, **options):
        os.kill(os.getpid(), signal.SIGTERM)
        return start_saver(command)

    timeline.start_saver = interrupted
    with pytest.raises(SystemExit):
        runs(timeline)
    assert timeline.runs == [(180, 180)]


def test_the_delay_follows_the_settings_file(tmp_path):
    path = tmp_path / "settings.toml"
    delay = DelaySetting(path)
    assert delay() == 180
    for text, seconds in [("idle_minutes = 10", 600), ("idle_minutes = soon", 180)]:
        path.write_text(text)
        assert delay() == seconds
    path.write_text("speed = fast\nidle_minutes = 1")
    assert delay() == 60
    path.unlink()
    assert delay() == 180
