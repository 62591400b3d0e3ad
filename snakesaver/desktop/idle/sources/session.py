"""What every Linux source shares: the inhibitors and locks that D-Bus tells of."""

from collections import Counter
from contextlib import suppress

from jeepney import HeaderFields, MatchRule

from snakesaver.desktop.idle.sources.base import IdleSource
from snakesaver.desktop.system.dbus import DAEMON, Bus, Service
from snakesaver.desktop.system.desktops import DESKTOPS, FREEDESKTOP_SAVER, LOCKERS

LOGIN_MANAGER = Service(
    "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"
)
LOGIN_SESSION = Service(
    LOGIN_MANAGER.name, f"{LOGIN_MANAGER.path}/session/auto", "org.freedesktop.login1.Session"
)


class SessionSource(IdleSource):
    """A source on a Linux desktop. Every desktop's services are asked, since people mix them."""

    def __init__(self) -> None:
        self.bus = Bus("SESSION")
        self._system_bus = Bus("SYSTEM")
        self._inhibit_calls = InhibitCalls()

    def inhibited(self) -> bool:
        return bool(
            any(self.bus.call(*question) for row in DESKTOPS for question in row.inhibitors)
            or "idle" in (self._system_bus.get(LOGIN_MANAGER, "BlockInhibited") or "").split(":")
            or self._inhibit_calls.in_force(self.bus)
        )

    def locked(self) -> bool:
        return bool(
            any(self.bus.call(locker, "GetActive") for locker in LOCKERS)
            or self._system_bus.get(LOGIN_SESSION, "LockedHint")
        )

    def close(self) -> None:
        self.bus.close()
        self._system_bus.close()
        self._inhibit_calls.close()


class InhibitCalls:
    """Counts each program's Inhibit and UnInhibit calls to org.freedesktop.ScreenSaver.

    That interface cannot list its inhibitors, and owners such as hypridle offer no other way.
    """

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()
        self._monitor = Bus("SESSION")
        rules = [
            MatchRule(type="method_call", interface=FREEDESKTOP_SAVER.interface, member=member)
            for member in ("Inhibit", "UnInhibit")
        ]
        monitoring = DAEMON._replace(interface="org.freedesktop.DBus.Monitoring")
        self._monitor.call(
            monitoring, "BecomeMonitor", "asu", [rule.serialise() for rule in rules], 0
        )

    def in_force(self, bus: Bus) -> bool:
        """Return whether a program that is still running holds an inhibitor."""
        self._count_new_calls()
        if not self._held or not bus.has_owner(FREEDESKTOP_SAVER.name):
            self._held.clear()  # With no owner the calls failed, and will never be undone.
        for caller in list(self._held):
            if self._held[caller] <= 0 or not bus.has_owner(caller):
                del self._held[caller]
        return bool(self._held)

    def _count_new_calls(self) -> None:
        with suppress(OSError):  # Among them the timeout that says that there are no more.
            while self._monitor.connection:
                fields = self._monitor.connection.receive(timeout=0).header.fields
                member, caller = fields.get(HeaderFields.member), fields.get(HeaderFields.sender)
                if member == "Inhibit":
                    self._held[caller] += 1
                elif member == "UnInhibit" and self._held[caller] > 0:
                    self._held[caller] -= 1

    def close(self) -> None:
        self._monitor.close()
