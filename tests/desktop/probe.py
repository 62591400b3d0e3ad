"""The real saver, keeping counts of its work in a file that a test or a benchmark can read."""

import mmap
import sys
import tempfile
import time
from ctypes import Structure, c_int64, sizeof

from tests.desktop.harness import ROOT, eventually

# Longer than any pause between two frames of a game that is being played.
STILL_SECONDS = 1.2


class Counts(Structure):
    _fields_ = (
        ("looks", c_int64),  # For input, which go on while it rests.
        ("advances", c_int64),  # Of a show. All thinking and learning happens in them.
        ("frames", c_int64),  # Sent to the screen.
        ("pixels", c_int64),  # In those frames.
    )


class Probe:
    """Starts the saver on a desktop. `process` is its Popen, and `counts` are always current."""

    def __init__(self, desktop, *flags, env=()):
        file = desktop.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
        file.truncate(sizeof(Counts))
        self.counts = Counts.from_buffer(mmap.mmap(file.fileno(), 0))
        command = [sys.executable, "-m", __name__, file.name, *flags]
        self.process = desktop.start(command, env, cwd=ROOT)

    def wait_until_playing(self):
        enough = self.counts.frames + 10
        eventually(lambda: self._is_alive() and self.counts.frames > enough, "it was playing")

    def wait_until_resting(self):
        """Wait until it neither plays nor draws, though it still looks for input."""

        def rests():
            before, counts = Counts.from_buffer_copy(self.counts), self.counts
            time.sleep(STILL_SECONDS)
            still = (counts.advances, counts.frames) == (before.advances, before.frames)
            return self._is_alive() and still and counts.looks > before.looks + 2

        eventually(rests, "it rested")

    def _is_alive(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return True


def run_counted(path, words):
    """Run a command line, and add up in the file at `path` what the saver does."""
    from snakesaver.cli import main
    from snakesaver.desktop.window import Window
    from snakesaver.view.show import Show

    with open(path, "r+b") as file:  # noqa: PTH123
        counts = Counts.from_buffer(mmap.mmap(file.fileno(), 0))
    update_state, advance, send = Window.update_state, Show.advance, Window.show

    def counted_look(window, events):
        counts.looks += 1
        update_state(window, events)

    def counted_advance(show, seconds):
        counts.advances += 1
        advance(show, seconds)

    def counted_send(window, rects):
        counts.frames += 1
        counts.pixels += sum(rect.width * rect.height for rect in rects)
        send(window, rects)

    Window.update_state, Show.advance, Window.show = counted_look, counted_advance, counted_send
    return main(words)


if __name__ == "__main__":
    sys.exit(run_counted(sys.argv[1], sys.argv[2:]))
