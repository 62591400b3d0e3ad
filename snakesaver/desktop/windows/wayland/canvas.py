"""A Wayland canvas, drawn through shared memory so that the compositor takes only what changed.

SDL can draw there only through OpenGL, which presents the whole window on every frame, and whose
drivers take more memory than the rest of the saver. SDL also marks the whole of its own surface as
changed each time, so the picture goes on a subsurface that lies over it.
"""

import mmap
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from ctypes import c_void_p
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from snakesaver.desktop.windows.canvas import fitted
from snakesaver.desktop.windows.libwayland import ONE_NUMBER, WaylandClient, interface

VIEWPORTER = interface("wp_viewporter", {"destroy": "", "get_viewport": "no"}, {})
VIEWPORT = interface(
    "wp_viewport", {"destroy": "", "set_source": "ffff", "set_destination": "ii"}, {}
)
HAS_DAMAGE_BUFFER = 4  # The version of wl_compositor.
ARGB8888, XRGB8888 = 0, 1

# The opcodes of requests.
DESTROY = 0
CREATE_SURFACE, CREATE_REGION = 0, 1
ATTACH, FRAME, SET_OPAQUE_REGION, SET_INPUT_REGION, COMMIT, DAMAGE_BUFFER = 1, 3, 4, 5, 6, 9
GET_SUBSURFACE, SET_DESYNC = 1, 5
GET_VIEWPORT, SET_DESTINATION = 1, 2
CREATE_POOL, CREATE_BUFFER, DESTROY_POOL = 0, 0, 1

MOST_RECTS = 64  # Any more are sent as one, or a slow compositor's socket would overflow.
LONGEST_REFRESH = 0.05  # Seconds for which a frame waits for the one before it to be shown.


class Shape(NamedTuple):
    pixels: tuple[int, int]
    points: tuple[int, int]
    state: int = 0  # Whether it is fullscreen, maximised and so on.


class Buffer(NamedTuple):
    proxy: c_void_p
    pixels: Surface


class SharedMemoryCanvas:
    """A canvas of two buffers that take turns, so that the one on screen is not written to.

    `measure` returns the window's shape as it is now. The `parent` gets a clear buffer of the same
    size, or of `parent_size`.
    """

    def __init__(
        self,
        client: WaylandClient,
        parent: c_void_p,
        measure: Callable[[], Shape],
        parent_size: tuple[int, int] | None = None,
    ) -> None:
        self._parent_size = parent_size
        self._client, self._parent, self._measure = client, parent, measure
        core, create = client.core_interface, client.create
        compositor = client.bind(core("wl_compositor"), HAS_DAMAGE_BUFFER)
        self._shm = client.bind(core("wl_shm"))
        self._subsurface = subsurface = create(compositor, CREATE_SURFACE, core("wl_surface"), None)
        maker = client.bind(core("wl_subcompositor"))
        self._role = create(maker, GET_SUBSURFACE, core("wl_subsurface"), None, subsurface, parent)
        client.send(self._role, SET_DESYNC)
        self._viewport = create(client.bind(VIEWPORTER), GET_VIEWPORT, VIEWPORT, None, subsurface)
        nowhere = create(compositor, CREATE_REGION, core("wl_region"), None)
        client.send(subsurface, SET_INPUT_REGION, nowhere)  # Input goes through, to SDL's surface.
        client.destroy(nowhere, DESTROY)

        self._surface = fitted(None, (1, 1))
        self._buffers: list[Buffer] = []  # The next to be shown, the last, and SDL's surface's.
        self._last_rects: Sequence[Rect] = ()
        self._shape: Shape | None = None
        self._callback: c_void_p | None = None
        self._callback_kind = core("wl_callback")
        self._callback_listener = [ONE_NUMBER(self._note_frame_shown)]
        self.waiting_since: float | None = None  # For the compositor to show a frame.

    def surface(self) -> Surface:
        self._surface = fitted(self._surface, self._measure().pixels)
        return self._surface

    def show(self, rects: Sequence[Rect]) -> None:
        self._wait_for_refresh()
        source, send, subsurface = self._surface, self._client.send, self._subsurface
        if source.size != (shape := self._measure()).pixels:
            return  # It was resized meanwhile, and will be drawn again.
        discarded = []
        if not self._buffers or self._buffers[0].pixels.size != source.size:
            discarded, self._buffers = self._buffers, self._new_buffers()
            rects, self._last_rects = [source.get_rect()], ()
            send(self._parent, ATTACH, self._buffers[-1].proxy, 0, 0)
        buffer, last = self._buffers[:2]
        self._buffers[:2] = last, buffer
        buffer.pixels.blits([(source, rect, rect) for rect in (*self._last_rects, *rects)], False)
        self._last_rects = rects
        send(subsurface, ATTACH, buffer.proxy, 0, 0)
        for rect in rects if len(rects) <= MOST_RECTS else [rects[0].unionall(rects)]:
            send(subsurface, DAMAGE_BUFFER, *rect)
        self._ask_when_shown()
        self._commit(shape)
        for old in discarded:
            self._client.destroy(old.proxy, DESTROY)
        self._client.flush()

    def vanish(self) -> None:
        """Leave only SDL's surface, which is clear and keeps the keyboard."""
        send = self._client.send
        send(self._subsurface, ATTACH, None, 0, 0)
        send(self._subsurface, COMMIT)
        send(self._parent, SET_OPAQUE_REGION, None)
        send(self._parent, DAMAGE_BUFFER, *self._surface.get_rect())
        send(self._parent, COMMIT)
        self._client.flush()

    def close(self) -> None:
        buffers = (buffer.proxy for buffer in self._buffers)
        for proxy in (self._viewport, self._role, self._subsurface, *buffers):
            self._client.destroy(proxy, DESTROY)

    def _new_buffers(self) -> list[Buffer]:
        size = self._surface.size
        own = [self._new_buffer(size, XRGB8888) for _ in range(2)]
        return [*own, self._new_buffer(self._parent_size or size, ARGB8888)]

    def _new_buffer(self, size: tuple[int, int], pixel_format: int) -> Buffer:
        """Return a buffer of zeros, which takes no memory until it is drawn on."""
        if sys.platform != "linux":
            raise NotImplementedError("only Linux has memfd_create")
        client, (width, height) = self._client, size
        core, length = client.core_interface, 4 * width * height
        with os.fdopen(os.memfd_create("snakesaver"), "r+b") as file:
            file.truncate(length)
            memory = mmap.mmap(file.fileno(), length)
            pool = client.create(
                self._shm, CREATE_POOL, core("wl_shm_pool"), None, file.fileno(), length
            )
        layout = 0, width, height, 4 * width, pixel_format
        proxy = client.create(pool, CREATE_BUFFER, core("wl_buffer"), None, *layout)
        client.destroy(pool, DESTROY_POOL)
        return Buffer(proxy, pygame.image.frombuffer(memory, (width, height), "BGRA"))

    def _commit(self, shape: Shape) -> None:
        """Commit the frame, and SDL's surface too if the compositor has changed its state."""
        send = self._client.send
        if shape == self._shape:
            send(self._subsurface, COMMIT)
            return
        self._shape = shape
        send(self._viewport, SET_DESTINATION, *shape.points)
        send(self._subsurface, COMMIT)
        send(self._parent, DAMAGE_BUFFER, *self._surface.get_rect())
        send(self._parent, COMMIT)

    def _ask_when_shown(self) -> None:
        if self._callback is None:
            self._callback = self._client.create(self._subsurface, FRAME, self._callback_kind, None)
            self._client.add_listener(self._callback, self._callback_listener)
            self.waiting_since = time.perf_counter()

    def _note_frame_shown(self, data: int, callback: int, milliseconds: int) -> None:
        self._client.free(c_void_p(callback))
        self._callback = self.waiting_since = None

    def _wait_for_refresh(self) -> None:
        while self.waiting_since is not None:
            remaining = self.waiting_since + LONGEST_REFRESH - time.perf_counter()
            with suppress(ConnectionError):  # SDL notices too, and ends the program.
                self._client.dispatch(max(0, remaining))
            if remaining <= 0:
                return
