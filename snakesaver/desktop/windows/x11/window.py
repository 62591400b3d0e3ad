"""X11 windows, ours and hosts', which know when they are covered."""

import select
from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Event, Rect
from Xlib import X
from Xlib.error import XError
from Xlib.ext import shape

from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.canvas import Canvas, SurfaceCanvas
from snakesaver.desktop.windows.window import Window
from snakesaver.desktop.windows.x11 import xlib
from snakesaver.desktop.windows.x11.canvas import HostCanvas, ImageCanvas
from snakesaver.desktop.windows.x11.connection import connection
from snakesaver.desktop.windows.x11.streaming import StreamingCanvas
from snakesaver.errors import UserError

USUAL_DEPTHS = (24, 32)
LARGEST_ID = 2**32 - 1
EVENTS = X.ExposureMask | X.VisibilityChangeMask | X.StructureNotifyMask


class X11Window(Window):
    """A window that follows its own X events. With no `native`, it is a host's."""

    def __init__(self, handle: int, native: pygame.Window | None) -> None:
        self._connection = connection()
        self._window = self._connection.window(min(handle, LARGEST_ID))
        # SDL may read a key from its socket while it shows a frame, and so leave us asleep.
        self._connection.follow(self._window, EVENTS | (X.KeyPressMask if native else 0))
        try:
            place = self._window.get_geometry()
        except XError as error:
            raise UserError(f"there is no window {handle:#x} on this display") from error
        canvas: Canvas
        if place.depth not in USUAL_DEPTHS:
            canvas = ImageCanvas(self._window, place.depth, (place.width, place.height))
        else:
            canvas = SurfaceCanvas(native) if native else HostCanvas(handle)
            canvas = StreamingCanvas(canvas, handle, place.depth)
        super().__init__(canvas, native)
        self._connection.listeners.append(self._notice)
        self._sockets = [self._connection.display.fileno()]
        if native:
            sdl_display, _ = sdl.system_objects(sdl.window_pointer(native))
            self._sockets.append(xlib.socket_of(sdl_display))

    def area(self) -> Rect:
        """Return where the window lies on the desktop."""
        try:
            place = self._window.get_geometry()
            corner = self._connection.root.translate_coords(self._window, 0, 0)
        except XError:
            return Rect()
        return Rect(corner.x, corner.y, place.width, place.height)

    def wait_for_input(self, seconds: float) -> bool:
        if self._connection.queued_events:
            return True
        return bool(select.select(self._sockets, (), (), seconds)[0])

    def keys_down(self) -> set[int]:
        self._connection.read_events()  # Or they would end every wait.
        return super().keys_down()

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        self._connection.read_events()

    def _notice(self, event: Any) -> None:
        if getattr(event, "window", None) != self._window:
            return
        if event.type == X.Expose:
            self.damaged = True
        elif event.type == X.VisibilityNotify:
            self.covered = event.state == X.VisibilityFullyObscured
        elif event.type in (X.MapNotify, X.UnmapNotify):
            self.hidden = event.type == X.UnmapNotify
        elif event.type == X.DestroyNotify:
            self.closed = True
        elif event.type == X.ConfigureNotify and isinstance(self._canvas, ImageCanvas):
            self._canvas.size = event.width, event.height

    def vanish(self) -> None:
        super().vanish()  # Which works only under a compositor.
        if self.native and self._connection.display.has_extension("SHAPE"):
            self._window.shape_rectangles(shape.SO.Set, shape.SK.Bounding, X.Unsorted, 0, 0, [])
            self._connection.display.sync()

    def close(self) -> None:
        self._connection.listeners.remove(self._notice)
        self._connection.forget(self._window)
        super().close()


def host_window(handle: int | None) -> X11Window:
    """Adopt a window of XScreenSaver's or a locker's. No `handle` means the root window."""
    return X11Window(connection().root.id if handle is None else handle, None)
