"""The idle process's loop: wait until the desktop is idle, play until it is not, and again."""

import itertools
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import snakesaver
from snakesaver.desktop.idle import control
from snakesaver.desktop.idle.heartbeat import Heartbeat
from snakesaver.desktop.idle.sources import open_source
from snakesaver.desktop.idle.sources.base import IdleSource
from snakesaver.desktop.system import battery
from snakesaver.errors import UserError, complain
from snakesaver.failures import log_failure
from snakesaver.settings.reading import default_path, load

assert sys.platform != "win32"

# All in seconds.
WAITING_CHECK = 2  # Between looks at the settings file.
PLAYING_CHECK = 1  # Between looks at the saver and the lock.
INHIBITOR_CHECK = 10  # Between looks for an inhibitor while it plays. They cost more.
BLOCKED_CHECK = 15  # Between looks at an inhibitor or a lock that keeps the saver away.
LONGEST_BACK_OFF = 3600
SAVER_EXIT = 12  # The saver vanishes at once, but lives on while the key that ended it is held.
RECONNECT = 1

NO_SOURCE = (
    "nothing here tells when the desktop is idle; run this inside a GNOME, Cinnamon or X11 "
    "session, or under a Wayland compositor with ext-idle-notify"
)


def watch_this_login(after: int | None) -> None:
    """Run until the login ends or a signal comes. `after` overrides the setting, in seconds."""
    source = open_source()
    if source is None:
        raise UserError(NO_SOURCE)
    signal_gate = SignalGate()
    with control.claim(after) as is_first:
        if not is_first:
            complain("idle is already running in this login")
            return
        delay = DelaySetting(default_path()) if after is None else lambda: after
        while source:
            with closing(source), suppress(ConnectionError):
                Watcher(source, delay, saver_command(), signal_gate).run()
            # Either the login has ended, or only the desktop's shell is restarting.
            with signal_gate.allowed():
                time.sleep(RECONNECT)
                source = open_source()


def saver_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "--screensaver"]
    # -P keeps the current folder's files from being imported, unless they are the program.
    in_checkout = Path(snakesaver.__file__).parents[1] == Path(sys.path[0])
    return [sys.executable, *([] if in_checkout else ["-P"]), "-m", "snakesaver", "--screensaver"]


class DelaySetting:
    """Call it for `idle_minutes`, in seconds. It reads the file again only when that changes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._version = self._file_version()
        self._seconds = self._read()

    def __call__(self) -> float:
        version = self._file_version()
        if version != self._version:
            self._version, self._seconds = version, self._read()
        return self._seconds

    def _read(self) -> float:
        return 60 * load(self._path, only=["idle_minutes"]).settings.idle_minutes

    def _file_version(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_ctime_ns


class SignalGate:
    """Turns the signals that end a process into SystemExit, but only inside `allowed`.

    Elsewhere one could come halfway through starting or ending the saver, and leave it running.
    """

    def __init__(self) -> None:
        self._received = self._allowed = False
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, self._receive)

    def _receive(self, *_: object) -> None:
        self._received = True
        if self._allowed:
            raise SystemExit(0)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self._received:
                raise SystemExit(0)
            yield
        finally:
            self._allowed = False


class Watcher:
    """Runs `command` whenever `source` has been idle for `delay()` seconds."""

    def __init__(
        self,
        source: IdleSource,
        delay: Callable[[], float],
        command: list[str],
        signal_gate: SignalGate,
    ) -> None:
        self._source, self._delay, self._command = source, delay, command
        self._signal_gate = signal_gate

    def run(self) -> None:
        """Go on until the source raises ConnectionError."""
        back_off = 0.0
        while True:
            self._wait_until_due()
            if failure := self._play():
                back_off = min(2 * (back_off or self._delay()), LONGEST_BACK_OFF)
                complain(f"the saver {failure}; waiting {back_off:.0f} s longer than usual")
                log_failure(ChildProcessError(f"the saver {failure}"))
                with self._signal_gate.allowed():
                    self._source.wait_for_input(back_off)
            else:
                back_off = 0

    def _wait_until_due(self) -> None:
        """Return once the whole delay has passed with no input, and nothing against it."""
        source, delay, blocked = self._source, None, False
        while True:
            with self._signal_gate.allowed():
                if delay != (wanted := self._delay()):
                    delay = wanted
                    source.restart(delay)
                if not source.wait_for_idle(WAITING_CHECK):
                    continue
                was_blocked, blocked = blocked, self._is_unwanted() or source.locked()
                if not blocked and not was_blocked:
                    return
                # The end of a video starts the count, as the last input does.
                source.restart(min(delay, BLOCKED_CHECK) if blocked else delay)

    def _is_unwanted(self) -> bool:
        return battery.is_low() or self._source.inhibited()

    def _play(self) -> str | None:
        """Run the saver until it leaves or has to. Return how it failed, if it did."""
        with closing(Heartbeat()) as heartbeat:
            try:
                saver = heartbeat.start(self._command)
            except OSError as error:
                return f"cannot be started ({error.strerror})"
            try:
                with self._signal_gate.allowed():
                    self._wait_until_over(saver, heartbeat)
                status = saver.poll()
            finally:
                _end(saver)
        return f"ended with status {status}" if status else None

    def _wait_until_over(self, saver: "subprocess.Popen[bytes]", heartbeat: Heartbeat) -> None:
        """Input is the saver's to judge while it beats: only it can tell a knock from a user."""
        had_input = False
        for seconds in itertools.count(PLAYING_CHECK, PLAYING_CHECK):
            if saver.poll() is not None:
                return
            if had_input:
                beats = heartbeat.goes_on(PLAYING_CHECK)
            else:
                had_input = self._source.wait_for_input(PLAYING_CHECK)
                beats = heartbeat.goes_on()
            if (had_input and not beats) or self._source.locked():
                return
            if seconds % INHIBITOR_CHECK == 0 and self._is_unwanted():
                return


def _end(saver: "subprocess.Popen[bytes]") -> None:
    saver.terminate()
    saver.send_signal(signal.SIGCONT)  # A stopped process acts on nothing else.
    try:
        saver.wait(SAVER_EXIT)
    except subprocess.TimeoutExpired:
        saver.kill()
        saver.wait()
