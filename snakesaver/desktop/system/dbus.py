"""Calls to the desktop's services over D-Bus, any of which may be missing. Linux only."""

import os
from contextlib import suppress
from typing import Any, NamedTuple

from jeepney import DBusAddress, MatchRule, MessageFlag, MessageType, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection

TIMEOUT = 5.0  # Seconds to wait for a service that hangs.


class Service(NamedTuple):
    name: str
    path: str
    interface: str

    @classmethod
    def named(cls, name: str) -> "Service":
        """Return the service whose path and interface follow from its name, as most do."""
        return cls(name, "/" + name.replace(".", "/"), name)


DAEMON = Service.named("org.freedesktop.DBus")


class Bus:
    """A connection to the "SESSION" or the "SYSTEM" bus. With no such bus, nothing answers."""

    def __init__(self, kind: str = "SESSION", timeout: float = TIMEOUT) -> None:
        self.connection: DBusConnection | None = None
        self._timeout = timeout
        # jeepney has a different exception for each way in which an address can be of no use.
        with suppress(OSError, KeyError, ValueError, RuntimeError):
            self.connection = open_dbus_connection(_address(kind), auth_timeout=timeout)

    def call(self, service: Service, method: str, signature: str = "", *arguments: object) -> Any:
        """Return the first value of the reply, or None if there is none. No service is started."""
        if not self.connection:
            return None
        address = DBusAddress(service.path, service.name, service.interface)
        message = new_method_call(address, method, signature or None, arguments)
        message.header.flags |= MessageFlag.no_auto_start
        try:
            reply = self.connection.send_and_get_reply(message, timeout=self._timeout)
        except OSError:
            return None
        failed = reply.header.message_type == MessageType.error
        return None if failed or not reply.body else reply.body[0]

    def get(self, service: Service, name: str) -> Any:
        """Return a property's value, or None if there is none."""
        variant = self.call(_properties(service), "Get", "ss", service.interface, name)
        return variant[1] if variant else None

    def set(self, service: Service, name: str, signature: str, value: object) -> None:
        self.call(_properties(service), "Set", "ssv", service.interface, name, (signature, value))

    def has_owner(self, name: str) -> bool:
        """Return whether a program on the bus goes by this name."""
        return bool(self.call(DAEMON, "NameHasOwner", "s", name))

    def subscribe(self, rule: MatchRule) -> None:
        """Have the signals that match `rule` sent to `connection`."""
        self.call(DAEMON, "AddMatch", "s", rule.serialise())

    def close(self) -> None:
        if self.connection:
            self.connection.close()
            self.connection = None


def _properties(service: Service) -> Service:
    return service._replace(interface="org.freedesktop.DBus.Properties")


def _address(kind: str) -> str:
    """Return the bus's address. A session that names none has its bus in its runtime folder."""
    if kind == "SESSION" and "DBUS_SESSION_BUS_ADDRESS" not in os.environ:
        return f"unix:path={os.environ['XDG_RUNTIME_DIR']}/bus"
    return kind
