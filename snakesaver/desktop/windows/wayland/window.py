"""Wayland windows, which know when nobody can see them."""

import time
from collections.abc import Sequence

import pygame
from pygame import Event

from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.canvas import TextureCanvas
from snakesaver.desktop.windows.libwayland import WaylandClient
from snakesaver.desktop.windows.wayland.canvas import Shape, SharedMemoryCanvas
from snakesaver.desktop.windows.wayland.outputs import CANVAS_GLOBALS
from snakesaver.desktop.windows.window import Window

UNSEEN_AFTER = 0.5  # Seconds. A compositor asks for no frames while nobody can see them.


class WaylandWindow(Window):
    """A window that counts as covered while its compositor asks for no frames."""

    def __init__(
        self, canvas: SharedMemoryCanvas, native: pygame.Window, client: WaylandClient
    ) -> None:
        super().__init__(canvas, native)
        self._shared, self._client = canvas, client

    def wait_for_input(self, seconds: float) -> bool:
        return sdl.wait_for_event(seconds)

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        now, canvas = time.perf_counter(), self._shared
        if self.damaged and canvas.waiting_since is not None:
            canvas.waiting_since = now  # The compositor may want a new picture before it shows any.
        self.covered = now > (canvas.waiting_since or now) + UNSEEN_AFTER

    def vanish(self) -> None:
        self._shared.vanish()

    def close(self) -> None:
        self._shared.close()
        self._client.close()
        super().close()


def wayland_window(native: pygame.Window) -> Window:
    """Wrap a window that SDL has made. A compositor that lacks what we need gets a texture."""
    pointer = sdl.window_pointer(native)
    display, parent = sdl.system_objects(pointer)
    client = WaylandClient(display)
    if not client.globals.keys() >= CANVAS_GLOBALS:
        client.close()
        return Window(TextureCanvas(native), native)

    def measure() -> Shape:
        return Shape(sdl.size_in_pixels(pointer), native.size, sdl.window_flags(pointer))

    return WaylandWindow(SharedMemoryCanvas(client, parent, measure), native, client)
