"""Cover a monitor with a layer surface, which no window rule matches and no idle timer notices."""

import time
from collections.abc import Sequence
from contextlib import suppress
from ctypes import CFUNCTYPE, c_uint32, c_void_p

import pygame
from pygame import Event

from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.libwayland import NO_ARGUMENTS, WaylandClient, interface
from snakesaver.desktop.windows.monitors import Monitor
from snakesaver.desktop.windows.wayland.canvas import COMMIT, Shape, SharedMemoryCanvas
from snakesaver.desktop.windows.wayland.window import WaylandWindow

LAYER_SHELL = interface("zwlr_layer_shell_v1", {"get_layer_surface": "no?ous"}, {})
LAYER_REQUESTS = {
    "set_size": "uu",
    "set_anchor": "u",
    "set_exclusive_zone": "i",
    "set_margin": "iiii",
    "set_keyboard_interactivity": "u",
    "get_popup": "o",
    "ack_configure": "u",
    "destroy": "",
}
LAYER = interface("zwlr_layer_surface_v1", LAYER_REQUESTS, {"configure": "uuu", "closed": ""})
CONFIGURE = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32, c_uint32, c_uint32)

# The opcodes of requests, and then their values.
GET_LAYER_SURFACE = 0
SET_ANCHOR, SET_EXCLUSIVE_ZONE, SET_KEYBOARD, ACK_CONFIGURE, DESTROY_LAYER = 1, 2, 4, 6, 7
OVERLAY, EVERY_EDGE, OVER_PANELS, EXCLUSIVE = 3, 0b1111, -1, 1

PATIENCE = 5  # Seconds for which the compositor's answer is awaited.


class LayerCover(WaylandWindow):
    """SDL's window is never shown, so its surface is free to be a layer. SDL still gets input.

    Only the `primary` one asks for the keyboard, so that losing it means that another program has.
    """

    def __init__(self, title: str, monitor: Monitor, primary: bool) -> None:
        native = pygame.Window(title, monitor.area.size, hidden=True, borderless=True)
        display, surface = sdl.system_objects(sdl.window_pointer(native))
        self._client = client = WaylandClient(display)
        self._shape = Shape(monitor.pixels or monitor.area.size, monitor.area.size)
        self._is_configured = self.displaced = False
        self._make_layer(surface, monitor.number, EXCLUSIVE if primary else 0)
        # Only now, because sway 1.7 never repaints a subsurface that is older than the layer.
        shared = SharedMemoryCanvas(client, surface, lambda: self._shape, parent_size=native.size)
        super().__init__(shared, native, client)
        self.displaced = not self._is_configured
        if self._is_configured:
            self.show([self.surface.get_rect()])  # A layer gets the keyboard once it has a picture.

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        # Even for a moment: sway 1.7 hands the keyboard back, and puts its locker beneath us.
        self.displaced |= any(
            event.type == pygame.WINDOWFOCUSLOST and event.window is self.native for event in events
        )

    def close(self) -> None:
        self._client.destroy(self._layer, DESTROY_LAYER)
        super().close()

    def _make_layer(self, surface: c_void_p, number: int, keyboard: int) -> None:
        client, output = self._client, None
        if number in client.offered:  # If it has just gone, the saver is about to start afresh.
            output = client.bind(client.core_interface("wl_output"), number=number)
            client.keep(output)  # SDL would crash when told that a window has entered a freed one.
        request = surface, output, OVERLAY, b"snakesaver"
        shell = client.bind(LAYER_SHELL)
        self._layer = layer = client.create(shell, GET_LAYER_SURFACE, LAYER, None, *request)
        client.add_listener(layer, [CONFIGURE(self._configure), NO_ARGUMENTS(self._note_closed)])
        client.send(layer, SET_ANCHOR, EVERY_EDGE)
        client.send(layer, SET_EXCLUSIVE_ZONE, OVER_PANELS)
        client.send(layer, SET_KEYBOARD, keyboard)
        client.send(surface, COMMIT)
        deadline = time.perf_counter() + PATIENCE
        with suppress(ConnectionError):  # SDL notices too, and ends the program.
            while not (self._is_configured or self.displaced) and time.perf_counter() < deadline:
                client.dispatch(PATIENCE / 10)

    def _configure(self, data: int, layer: int, serial: int, width: int, height: int) -> None:
        """A later change of size is one of the monitor's, after which the saver starts afresh."""
        self._client.send(self._layer, ACK_CONFIGURE, serial)
        if not self._is_configured and width and height:
            self._shape = self._shape._replace(points=(width, height))
        self._is_configured = True

    def _note_closed(self, data: int, layer: int) -> None:
        self.displaced = True
