"""GNOME and Cinnamon, whose compositors keep the idle time and offer it over D-Bus."""

from contextlib import suppress

from snakesaver.desktop.idle.sources.base import PolledSource
from snakesaver.desktop.idle.sources.session import SessionSource
from snakesaver.desktop.system.dbus import Service

LONGEST_PAUSE = 2  # Seconds. The bus outlasts the login, whose end is noticed only by asking.


def _idle_monitor(name: str) -> Service:
    service = Service.named(name)
    return service._replace(path=f"{service.path}/Core")


class GnomeSource(SessionSource, PolledSource):
    name = "GNOME"
    monitor = _idle_monitor("org.gnome.Mutter.IdleMonitor")

    def __init__(self) -> None:
        super().__init__()
        self._input_watch: int | None = None
        if not self.bus.has_owner(self.monitor.name):
            self.close()
            raise ConnectionError(f"{self.name} is not running")

    def idle_seconds(self) -> float:
        milliseconds: int | None = self.bus.call(self.monitor, "GetIdletime")
        if milliseconds is not None:
            return milliseconds / 1000
        if self.bus.has_owner(self.monitor.name):
            return 0  # It is too busy to answer, which is no time for a screensaver.
        raise ConnectionError(f"{self.name} has gone")

    def restart(self, delay: float) -> None:
        super().restart(delay)
        if self._input_watch is not None:  # Only input would end it.
            self.bus.call(self.monitor, "RemoveWatch", "u", self._input_watch)
            self._input_watch = None

    def pause(self, seconds: float) -> None:
        """Sleep until the compositor signals input, which is all that this connection is sent."""
        if self._input_watch is None:
            self._input_watch = self.bus.call(self.monitor, "AddUserActiveWatch")
        elif self.bus.connection:
            with suppress(TimeoutError):
                self.bus.connection.receive(timeout=min(seconds, LONGEST_PAUSE))


class CinnamonSource(GnomeSource):
    name = "Cinnamon"
    monitor = _idle_monitor("org.cinnamon.Muffin.IdleMonitor")
