"""What the saver promises on every desktop, each promise written once.

They are tried in order on one desktop, over a fullscreen window of the user's. A slow machine can
make one miss a fault, but cannot make it fail.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from snakesaver.desktop.saver.controls import MOUSE_SETTLES_AFTER
from snakesaver.settings.themes import shipped_themes
from tests.desktop.harness import KEY_VOLUME_UP, PATIENCE, ROOT, eventually, finish, pixels
from tests.desktop.idle.driving import Idle, children

LONGEST_KEY_REPEAT_DELAY = 0.7  # Seconds.
# It waits as a locker's timer does, and says whether the saver's coming held it up.
LOCK_TIMER = """
from snakesaver.desktop.idle.sources import open_source
timer = open_source()
def run_out():
    timer.restart(0.3)
    return any(timer.wait_for_idle(0.1) for _ in range(3000))
print(run_out(), flush=True)
input()
print(not timer.wait_for_input(0.1), not timer.inhibited(), run_out(), flush=True)
"""
PROMISES = {}


def promise(name):
    return lambda function: PROMISES.setdefault(name, function)


class User:
    """Someone at a `desktop`, with a fullscreen window open. `program` starts the saver."""

    def __init__(self, desktop, program):
        self.desktop, self.program = desktop, program
        settings = Path(desktop.env["HOME"], ".config/snakesaver/settings.toml")
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text('theme = "aurora"\nscene = "solo"\nfps = 20\n')
        self._report = desktop.folder / "witness.json"
        self.put_pointer_in_corner()
        desktop.start([sys.executable, "-m", "tests.desktop.witness", self._report], cwd=ROOT)
        eventually(self.is_back_at_work, "the user's window filled the first monitor")

    def window(self):
        return json.loads(self._report.read_text()) if self._report.exists() else {}

    def is_back_at_work(self):
        window, whole = self.window(), list(self.desktop.monitors[0][2:])
        return window.get("focused") and window["size"] == whole and not self.sees_saver()

    def sees_saver(self):
        picture, colour = self.desktop.screenshot(), shipped_themes()["aurora"].margin
        corners = [(x + width - 1, y) for x, y, width, _ in self.desktop.monitors]
        return any(picture.get_at(corner)[:3] == colour for corner in corners)

    def put_pointer_in_corner(self):
        self.desktop.move_pointer(-2000, -2000)
        self.desktop.move_pointer(1, 1)

    def wait_for_saver(self):
        for x, y, width, height in self.desktop.monitors:
            self.desktop.wait_until_covered((x, y + 20, width, height - 20))  # Below the pointer.

    @contextmanager
    def saver(self, *flags):
        """Start a saver, and wait until it covers every monitor."""
        saver = self.desktop.start([*self.program, *flags])
        with ExitStack() as afterwards:
            afterwards.callback(self.desktop.stop, saver)
            try:
                self.wait_for_saver()
            except AssertionError:
                assert saver.poll() is None, (saver.returncode, saver.stderr.read())
                raise
            yield saver

    def types_into_own_window(self):
        """Wait until a key arrives there, and return how many came before it."""
        eventually(lambda: not self.sees_saver(), "the desktop showed")
        eventually(lambda: self.window()["focused"], "the user's window had the focus")
        before = self.window()["keys"]
        self.desktop.press_key()
        eventually(lambda: self.window()["keys"] > before, "a key reached the user's window")
        return before


@promise("Plays on every monitor")
def plays(user):
    with user.saver():
        for monitor in user.desktop.monitors:
            user.desktop.wait_for_play(monitor)


@promise("Stays up under the timer, at a knock too")
def stays_up(user):
    desktop, idle = user.desktop, Idle(user.desktop, user.program)
    with ExitStack() as afterwards:
        afterwards.callback(desktop.stop, idle.process)
        saver = idle.wait_for_saver()
        user.wait_for_saver()
        desktop.wait_for_play()
        time.sleep(MOUSE_SETTLES_AFTER)
        desktop.move_pointer(2, 0)
        desktop.press_key(KEY_VOLUME_UP)
        time.sleep(2)
        assert children(idle.pid) == [saver]
        desktop.press_key()
        idle.wait_until_gone(saver)


@promise("Leaves at a key, a button, a movement")
def leaves(user):
    """A key is tried under the timer, and for leaks."""
    with user.saver("--screensaver") as saver:
        user.desktop.click()
        assert finish(saver)[0] == 0
    with user.saver("--screensaver") as saver:
        eventually(lambda: user.desktop.move_pointer(3, 3) or saver.poll() is not None, "it left")
        assert finish(saver)[0] == 0
    user.put_pointer_in_corner()


@promise("Leaks no key")
def leaks_no_key(user):
    user.types_into_own_window()
    with user.saver("--screensaver") as saver:
        eventually(lambda: not user.window()["focused"], "it had the keyboard")
        before = user.window()["keys"]
        user.desktop.key(True)
        try:
            eventually(lambda: not user.sees_saver(), "the desktop showed")
            time.sleep(LONGEST_KEY_REPEAT_DELAY)
        finally:
            user.desktop.key(False)
        assert finish(saver)[0] == 0
    assert user.types_into_own_window() == before


@promise("Gives back focus and fullscreen")
def gives_back(user):
    with user.saver("--screensaver") as saver:
        user.desktop.move_pointer(1, 0)  # A window manager may put the focus where it moves.
        saver.terminate()
        assert finish(saver)[0] == 0
    eventually(user.is_back_at_work, "the user's window was as it had been")


@promise("Hides and restores the pointer")
def hides_the_pointer(user):
    user.put_pointer_in_corner()
    eventually(user.desktop.pointer_is_shown, "the pointer was shown at first")
    with user.saver():
        eventually(lambda: not user.desktop.pointer_is_shown(), "the pointer was hidden")
    user.put_pointer_in_corner()
    eventually(user.desktop.pointer_is_shown, "the pointer was back")


@promise("Is removed if it stops")
def is_removed(user):
    with user.saver() as saver:
        os.killpg(saver.pid, signal.SIGSTOP)
        eventually(lambda: not user.sees_saver(), "it had been removed")
        with suppress(ProcessLookupError):
            os.killpg(saver.pid, signal.SIGCONT)  # An executable's launcher waits for its child.
    # Some window managers leave the keyboard to whatever is under the pointer.
    before = user.window()["keys"]
    eventually(lambda: user.desktop.press_key() or user.window()["keys"] > before, "keys worked")


@promise("Lets the lock come on time")
def lets_the_lock_come(user):
    timer = user.desktop.start([sys.executable, "-c", LOCK_TIMER], stdin=subprocess.PIPE, cwd=ROOT)
    assert timer.stdout.readline() == "True\n"
    with user.saver():
        undisturbed, uninhibited, runs_out = timer.communicate("\n", 2 * PATIENCE)[0].split()
    assert undisturbed == uninhibited == runs_out == "True", (undisturbed, uninhibited, runs_out)


@promise("Gives way to a locker")
def gives_way(user):
    """It comes last, since nothing unlocks."""
    desktop = user.desktop
    with user.saver():
        before = user.window()["keys"]
        desktop.lock()
        eventually(lambda: not user.sees_saver(), "the locker was above it")
        desktop.wait_until_still()
        locked = pixels(desktop.screenshot())

        def has_answered():
            desktop.press_key()
            is_blank = getattr(desktop, "locker_is_blank", False)
            return is_blank or pixels(desktop.screenshot()) != locked

        eventually(has_answered, "the locker had answered a key")
        assert not user.sees_saver()
        assert user.window()["keys"] == before
