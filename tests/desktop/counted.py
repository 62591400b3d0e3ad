"""The saver, counting its work in a file: python -m tests.desktop.counted FILE [OPTION]..."""

import mmap
import sys
from ctypes import Structure, c_int64


class Counts(Structure):
    _fields_ = (
        ("looks", c_int64),  # For input, which go on while it rests.
        ("advances", c_int64),  # Of a show. All thinking and learning happens in them.
        ("frames", c_int64),  # Sent to the screen.
        ("pixels", c_int64),  # In those frames.
    )


def run_counted(path, words):
    """Run a command line, and add up in the file at `path` what the saver does."""
    from snakesaver.cli import main
    from snakesaver.desktop.windows.window import Window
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
