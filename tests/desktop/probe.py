"""Watch the real saver's work from a test or a benchmark."""

import mmap
import sys
import tempfile
import time
from ctypes import sizeof

from tests.desktop.counted import Counts
from tests.desktop.harness import AURORA, ROOT, eventually, finish

# Longer than any pause between two frames of a game that is being played.
STILL_SECONDS = 1.2


class Probe:
    """Starts the saver on a desktop. `process` is its Popen, and `counts` are always current."""

    def __init__(self, desktop, *flags, env=()):
        file = desktop.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
        file.truncate(sizeof(Counts))
        self.counts = Counts.from_buffer(mmap.mmap(file.fileno(), 0))
        command = [sys.executable, "-m", "tests.desktop.counted", file.name, *AURORA, *flags]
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

    def end(self):
        """End it with SIGTERM. It must have lasted until now, and must go quietly."""
        assert self._is_alive()
        self.process.terminate()
        status, errors = finish(self.process)
        assert (status, "Traceback" in errors) == (0, False), errors

    def _is_alive(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return True
