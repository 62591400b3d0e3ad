"""GNOME and Cinnamon, whose compositors keep the idle time and offer it over D-Bus."""

from contextlib import suppress

from snakesaver.desktop.idle.sources.base import PolledSource
from snakesaver.desktop.idle.sources.session import SessionSource
from snakesaver.desktop.system.dbus import Service
from snakesaver.desktop.system.desktops import DESKTOPS

LONGEST_PAUSE = 2  # Seconds. The bus outlasts the login, whose end is noticed only by asking.


class MutterSource(SessionSource, PolledSource):
    def __init__(self) -> None:
        super().__init__()
        self._input_watch: int | None = None
        names = (desktop.idle_monitor for desktop in DESKTOPS if desktop.idle_monitor)
        if not (name := next(filter(self.bus.has_owner, names), None)):
            self.close()
            raise ConnectionError("no compositor has an idle monitor")
        service = Service.named(name)
        self._monitor = service._replace(path=f"{service.path}/Core")

    def idle_seconds(self) -> float:
        milliseconds: int | None = self.bus.call(self._monitor, "GetIdletime")
        if milliseconds is not None:
            return milliseconds / 1000
        if self.bus.has_owner(self._monitor.name):
            return 0  # It is too busy to answer, which is no time for a screensaver.
        raise ConnectionError("the compositor has gone")

    def restart(self, delay: float) -> None:
        super().restart(delay)
        if self._input_watch is not None:  # Only input would end it.
            self.bus.call(self._monitor, "RemoveWatch", "u", self._input_watch)
            self._input_watch = None

    def pause(self, seconds: float) -> None:
        """Sleep until the compositor signals input, which is all that this connection is sent."""
        if self._input_watch is None:
            self._input_watch = self.bus.call(self._monitor, "AddUserActiveWatch")
        elif self.bus.connection:
            with suppress(TimeoutError):
                self.bus.connection.receive(timeout=min(seconds, LONGEST_PAUSE))
