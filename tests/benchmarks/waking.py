"""How soon the saver answers a key: python -m tests.benchmarks.waking

Each time runs from the key's going down, at a random moment, on one monitor of 1920x1080. It ends
when the user's window or the saver's answer is on the screen, or when the process has gone.
"""

import argparse
import os
import random
import statistics
import time
from contextlib import closing
from mmap import mmap
from tempfile import TemporaryFile
from unittest.mock import patch

from Xlib import X
from Xlib.display import Display

from snakesaver.desktop.windows.libwayland import WaylandClient, interface
from tests.benchmarks.meters import print_row
from tests.desktop.gnome import Gnome
from tests.desktop.harness import (
    KEY_A,
    PATIENCE,
    X11_KEY_OFFSET,
    XDesktop,
    eventually,
    finish,
    private_home,
)
from tests.desktop.idle.driving import Idle
from tests.desktop.wayland import Sway

SIZE = "1920x1080"
CORNER, MESSAGE = (1919, 0), (958, 860, 4, 80)
KEY_ESCAPE, KEY_SPACE = 1, 57
QUIET_SPELL = 3.5  # Seconds, after which the saver draws ahead.
LOOK_SECONDS = 0.001
DRAWS_A_WINDOW = """global.get_window_actors().filter(
    actor => actor.meta_window.get_wm_class() == "snakesaver"
).some(function drawn(actor) {
    const parts = actor.get_children();
    return actor.visible && actor.opacity > 0 && (!parts.length || parts.some(drawn));
})"""

SCREENCOPY = interface("zwlr_screencopy_manager_v1", {"whole": "nio", "part": "nioiiii"}, {})
COPY_EVENTS = {"buffer": "uuuu", "flags": "u", "ready": "uuu", "failed": ""}
COPY = interface("zwlr_screencopy_frame_v1", {"copy": "o", "destroy": ""}, COPY_EVENTS)


class QuickX(XDesktop):
    """It is typed on and looked at without starting a program, which would take too long."""

    def __init__(self):
        super().__init__(SIZE)
        self._display = self.enter_context(closing(Display(self.env["DISPLAY"])))

    def key(self, down, code=KEY_A):
        self._display.xtest_fake_input(X.KeyPress if down else X.KeyRelease, code + X11_KEY_OFFSET)
        self._display.sync()

    def look(self, x, y, width=1, height=1):
        root = self._display.screen().root
        return root.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFF).data


class QuickSway(Sway):
    """A look waits for sway's next frame, as an eye would."""

    def __init__(self):
        super().__init__([SIZE])

    def open(self):
        super().open()
        with patch.dict(os.environ, self.env):
            self._client = client = self.enter_context(closing(WaylandClient()))
        core, shm = client.core_interface, client.bind(client.core_interface("wl_shm"))
        with TemporaryFile() as file:
            file.truncate(4)
            self._pixel = mmap(file.fileno(), 4)
            pool = client.create(shm, 0, core("wl_shm_pool"), None, file.fileno(), 4)
        self._buffer = client.create(pool, 0, core("wl_buffer"), None, 0, 1, 1, 4, 1)
        self._copier, self._output = client.bind(SCREENCOPY), client.bind(core("wl_output"))

    def look(self, x, y):
        client, ready = self._client, []
        copy = client.create(self._copier, 1, COPY, None, 0, self._output, x, y, 1, 1)
        client.listen(copy, list, list, lambda: ready.append(True), lambda: ready.append(False))
        client.send(copy, 0, self._buffer)
        while not ready:
            client.dispatch(1)
        client.destroy(copy, 1)
        assert all(ready)
        return self._pixel[:3]


class QuickGnome(Gnome):
    def __init__(self):
        super().__init__([SIZE])

    def look(self, x, y):
        """Return whether the shell draws a window of the saver's. A screenshot takes too long."""
        return self.evaluate(DRAWS_A_WINDOW)


def milliseconds(desktop, code, has_happened):
    """Hold a key until something has happened, and return how long that took."""
    time.sleep(random.random() / 4)
    began = time.perf_counter()
    desktop.key(True, code)
    while not has_happened():
        assert time.perf_counter() < began + PATIENCE
        time.sleep(LOOK_SECONDS)
    taken = time.perf_counter() - began
    desktop.key(False, code)
    return 1000 * taken


def wait_until_settled(desktop):
    desktop.wait_until_covered((0, 30, 1920, 1050))
    time.sleep(0.5)
    return desktop.look(*CORNER)


def until_the_desktop_shows(desktop):
    saver = desktop.saver("--screensaver")
    covered = wait_until_settled(desktop)
    taken = milliseconds(desktop, KEY_A, lambda: desktop.look(*CORNER) != covered)
    finish(saver)
    return taken


def until_the_desktop_shows_under_the_timer(desktop):
    idle = Idle(desktop)
    eventually(lambda: desktop.look(*CORNER), "the saver had come")
    time.sleep(2)
    taken = milliseconds(desktop, KEY_A, lambda: not desktop.look(*CORNER))
    desktop.stop(idle.process)
    return taken


def until_the_process_has_gone(desktop):
    saver = desktop.saver()
    wait_until_settled(desktop)
    began = time.perf_counter()
    desktop.press_key(KEY_ESCAPE)
    saver.wait()
    return 1000 * (time.perf_counter() - began)


def until_the_first_key_shows(desktop):
    """The key pauses. The board is so low that the word for that appears on the margin."""
    saver = desktop.saver("--board", "40x8", "--no-show-hud", "--no-explain")
    wait_until_settled(desktop)
    time.sleep(QUIET_SPELL)
    before = desktop.look(*MESSAGE)
    taken = milliseconds(desktop, KEY_SPACE, lambda: desktop.look(*MESSAGE) != before)
    desktop.stop(saver)
    return taken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=7)
    times = parser.parse_args().times
    print_row("From a key until", "Desktop", "Median ms", "Worst ms", heading=True)
    for name, kind, measures in (
        (
            "X11",
            QuickX,
            [until_the_desktop_shows, until_the_process_has_gone, until_the_first_key_shows],
        ),
        ("sway", QuickSway, [until_the_desktop_shows]),
        ("GNOME", QuickGnome, [until_the_desktop_shows_under_the_timer]),
    ):
        with private_home(), kind() as desktop:
            for measure in measures:
                taken = [measure(desktop) for _ in range(times)]
                what = measure.__name__.removeprefix("until_").replace("_", " ")
                print_row(what, name, round(statistics.median(taken)), round(max(taken)))


if __name__ == "__main__":
    main()
