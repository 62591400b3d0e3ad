"""Standard output and error that may be closed, full, or a pipe that nobody reads any more."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from snakesaver.errors import UserError

BROKEN_PIPE_STATUS = 141  # What a shell reports of a program that SIGPIPE ended.


class GuardedStream:
    """Passes a stream's failures to `on_failure`, so that no file is blamed for an OSError."""

    def __init__(self, stream: TextIO | None, on_failure: Callable[[OSError], None]) -> None:
        self._closed_at_start, self._on_failure = stream is None, on_failure
        self._stream = stream or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if self._closed_at_start and text:
            self._on_failure(OSError(errno.EBADF, "it is closed"))
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            # What is left in the buffer would fail again as Python exits.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_failure(error)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Have a failure of stdout end the command in a line at most, and one of stderr do nothing."""
    before = sys.stdout, sys.stderr
    if sys.platform == "win32" and not sys.stdout:  # A windowed build never has any.
        yield
        return
    sys.stdout = GuardedStream(sys.stdout, _end_command)
    sys.stderr = GuardedStream(sys.stderr, lambda error: None)
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        finally:
            sys.stdout, sys.stderr = before


def _end_command(error: OSError) -> None:
    if isinstance(error, BrokenPipeError):  # The reader has what it wanted, as `head` has.
        raise SystemExit(BROKEN_PIPE_STATUS)
    raise UserError(f"standard output cannot be written ({error.strerror})")
