"""The few calls of libwayland-client that we need. Every Wayland desktop has it.

The Python bindings do not suit a process that waits all day on any distribution: one polls a
thousand times a second, and the other's wheels need glibc 2.34.
"""

import ctypes
import os
import select
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_uint32, c_void_p
from typing import Any

GET_REGISTRY, BIND = 1, 0  # The opcodes of wl_display and wl_registry.
VERSION = 1  # Of most interfaces, the first has all that is needed.
NO_ARGUMENTS = CFUNCTYPE(None, c_void_p, c_void_p)
ONE_NUMBER = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32)


class WlMessage(Structure):
    _fields_ = (("name", c_char_p), ("signature", c_char_p), ("types", POINTER(c_void_p)))


class WlInterface(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("version", c_int),
        ("request_count", c_int),
        ("requests", POINTER(WlMessage)),
        ("event_count", c_int),
        ("events", POINTER(WlMessage)),
    )


def interface(
    name: str, requests: dict[str, str], events: dict[str, str], version: int = VERSION
) -> WlInterface:
    """Describe an interface by the names and signatures of its messages, in opcode order."""

    def table(messages: dict[str, str]) -> Any:
        rows = [
            WlMessage(message.encode(), signature.encode(), (c_void_p * len(signature))())
            for message, signature in messages.items()
        ]
        return (WlMessage * len(rows))(*rows)

    return WlInterface(
        name.encode(), version, len(requests), table(requests), len(events), table(events)
    )


class WaylandClient:
    """A connection to the compositor. Given a `display`, it shares that one and leaves it open.

    `offered` names the interface of each global by its number. `globals` has the number of each
    interface's first global, and `versions` the version that the compositor speaks.
    """

    def __init__(self, display: c_void_p | None = None) -> None:
        is_named = os.environ.get("WAYLAND_DISPLAY") and os.environ.get("XDG_RUNTIME_DIR")
        if not (display or is_named):
            raise ConnectionError("this is not a Wayland desktop")
        try:
            self._library = library = ctypes.CDLL("libwayland-client.so.0")
        except OSError as error:
            raise ConnectionError(str(error)) from error
        library.wl_display_connect.restype = c_void_p
        library.wl_proxy_marshal_constructor_versioned.restype = c_void_p
        self._is_shared = display is not None
        self._display = display or c_void_p(library.wl_display_connect(None))
        if not self._display:
            raise ConnectionError("no Wayland compositor answers")
        # Each living proxy's listener, of which the library keeps only the address.
        self._listeners: dict[int | None, object] = {}
        self.offered: dict[int, str] = {}
        self.versions: dict[str, int] = {}
        registry_interface = self.core_interface("wl_registry")
        self._registry = self.create(self._display, GET_REGISTRY, registry_interface, None)
        added = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_char_p, c_uint32)(self._add_global)
        removed = ONE_NUMBER(self._remove_global)
        self.add_listener(self._registry, [added, removed])
        self.roundtrip()

    @property
    def globals(self) -> dict[str, int]:
        return {name: number for number, name in reversed(self.offered.items())}

    def _add_global(self, data: int, registry: int, number: int, name: bytes, version: int) -> None:
        self.offered[number], self.versions[name.decode()] = name.decode(), version

    def _remove_global(self, data: int, registry: int, number: int) -> None:
        self.offered.pop(number, None)

    def core_interface(self, name: str) -> WlInterface:
        return WlInterface.in_dll(self._library, f"{name}_interface")

    def bind(self, kind: WlInterface, version: int = VERSION, number: int = 0) -> c_void_p:
        """Return a new proxy for the global of this `number`, or else the first of its kind."""
        number = number or self.globals[kind.name.decode()]
        return self.create(self._registry, BIND, kind, number, kind.name, version, None)

    def create(self, parent: c_void_p, opcode: int, kind: WlInterface, *values: object) -> c_void_p:
        """Send a request that makes an object, and return its proxy. None stands for its id."""
        send = self._library.wl_proxy_marshal_constructor_versioned
        proxy = c_void_p(send(parent, opcode, byref(kind), VERSION, *values))
        self._listeners[proxy.value] = None
        return proxy

    def send(self, proxy: c_void_p, opcode: int, *values: object) -> None:
        """Queue a request that makes no object."""
        self._library.wl_proxy_marshal(proxy, opcode, *values)

    def listen(self, proxy: c_void_p, *handlers: Callable[[], None]) -> None:
        """Set the handler of each of a proxy's events, none of which may have arguments."""
        self.add_listener(proxy, [NO_ARGUMENTS(lambda *_, run=run: run()) for run in handlers])

    def add_listener(self, proxy: c_void_p, callbacks: list[Any]) -> None:
        """Set a C callback for each of a proxy's events, in opcode order."""
        addresses = [ctypes.cast(callback, c_void_p) for callback in callbacks]
        table = (c_void_p * len(addresses))(*addresses)
        self._listeners[proxy.value] = table, callbacks
        self._library.wl_proxy_add_listener(proxy, table, None)

    def destroy(self, proxy: c_void_p, opcode: int) -> None:
        """Send the request that ends an object, and free its proxy."""
        self.send(proxy, opcode)
        self.free(proxy)

    def free(self, proxy: c_void_p) -> None:
        self._library.wl_proxy_destroy(proxy)
        del self._listeners[proxy.value]

    def keep(self, proxy: c_void_p) -> None:
        """Leave a proxy that has no listener alive after `close`."""
        del self._listeners[proxy.value]

    def flush(self) -> None:
        self._library.wl_display_flush(self._display)

    def roundtrip(self) -> None:
        """Wait until the compositor has answered every request so far."""
        if self._library.wl_display_roundtrip(self._display) < 0:
            raise ConnectionError("the Wayland compositor has gone")

    def dispatch(self, seconds: float) -> None:
        """Send the requests, and handle the first events that come within `seconds`."""
        self.flush()
        descriptor = self._library.wl_display_get_fd(self._display)
        readable, _, _ = select.select([descriptor], [], [], seconds)
        if readable:
            # Unlike a plain dispatch, this returns even if no event was for a listener.
            if self._library.wl_display_prepare_read(self._display) == 0:
                self._library.wl_display_read_events(self._display)
            if self._library.wl_display_dispatch_pending(self._display) < 0:
                raise ConnectionError("the Wayland compositor has gone")

    def close(self) -> None:
        for address in list(self._listeners):
            self.free(c_void_p(address))
        if not self._is_shared:
            self._library.wl_display_disconnect(self._display)
