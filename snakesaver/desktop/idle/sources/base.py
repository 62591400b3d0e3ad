"""The interface of an idle source, and the usual way to provide it."""

import time
from abc import ABC, abstractmethod

INPUT_POLL_SECONDS = 0.2


class IdleSource(ABC):
    """Tells when a desktop has had no input for a while, and when input comes again.

    The constructor raises ConnectionError if this desktop does not offer the source. Any method
    raises it once the desktop has gone.
    """

    @abstractmethod
    def restart(self, delay: float) -> None:
        """Count from now: the desktop is idle once `delay` seconds pass without input."""

    @abstractmethod
    def wait_for_idle(self, seconds: float) -> bool:
        """Return whether the desktop is idle, after waiting at most `seconds` for that."""

    @abstractmethod
    def wait_for_input(self, seconds: float) -> bool:
        """Return whether input has come since it was idle, after waiting at most `seconds`."""

    def inhibited(self) -> bool:
        """Return whether a program, such as a video player, has asked for no screensaver."""
        return False

    def locked(self) -> bool:
        """Return whether the screen is locked."""
        return False

    def close(self) -> None:  # noqa: B027
        """Let go of the connections to the desktop."""


class PolledSource(IdleSource):
    """A source for a desktop that answers one question: how long ago was the last input?"""

    @abstractmethod
    def idle_seconds(self) -> float:
        """Return the time since the last input."""

    def restart(self, delay: float) -> None:
        self._delay = delay
        self._restarted_at = self._idle_at = time.monotonic()

    def wait_for_idle(self, seconds: float) -> bool:
        now = time.monotonic()
        remaining = self._delay - min(self.idle_seconds(), now - self._restarted_at)
        if remaining > 0:
            time.sleep(min(remaining, seconds))
            return False
        self._idle_at = now
        return True

    def wait_for_input(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            now = time.monotonic()
            if self.idle_seconds() < now - self._idle_at:
                return True
            if now >= deadline:
                return False
            self.pause(deadline - now)

    def pause(self, seconds: float) -> None:
        """Wait until it is worth asking about input again, for at most `seconds`."""
        time.sleep(min(seconds, INPUT_POLL_SECONDS))
