"""X11 windows, ours and hosts', which know when they are covered."""

from collections.abc import Callable, Sequence
from ctypes import c_ulong

import pygame
from pygame import Event, Rect

from snakesaver.desktop.windows.canvas import Canvas, SurfaceCanvas
from snakesaver.desktop.windows.window import Window
from snakesaver.desktop.windows.x11 import xlib as x
from snakesaver.desktop.windows.x11.canvas import HostCanvas, ImageCanvas
from snakesaver.errors import UserError

USUAL_DEPTHS = (24, 32)
DEPTH_WITH_ALPHA = 32
FULLY_OBSCURED = 2
VIEWABLE = 2
BOUNDING_SHAPE = SHAPE_SET = UNSORTED = 0
STRUCTURE_EVENTS = (x.MAP_NOTIFY, x.UNMAP_NOTIFY, x.CONFIGURE_NOTIFY, x.DESTROY_NOTIFY)


class X11Window(Window):
    """A window that follows its own X events. `usual_canvas` is used at 24 and 32 bits a pixel."""

    def __init__(
        self, handle: int, native: pygame.Window | None, usual_canvas: Callable[[], Canvas]
    ) -> None:
        self._handle, self._connection = handle, x.Connection()
        self._connection.select(handle, x.EXPOSURE_MASK | x.VISIBILITY_MASK | x.STRUCTURE_MASK)
        attributes = self._connection.attributes(handle)
        if not attributes:
            raise UserError(f"there is no window {handle:#x} on this display")
        if attributes.depth in USUAL_DEPTHS:
            super().__init__(usual_canvas(), native)
        else:
            super().__init__(ImageCanvas(self._connection, handle, attributes), native)
        self._obscured = False
        # A compositor hides from the server what covers what, so we look for lockers ourselves.
        # Not in a host's window: the host may be the locker.
        self._covers: set[int] = set()
        if native:
            self._connection.select(self._connection.root, x.SUBSTRUCTURE_MASK)

    def area(self) -> Rect:
        """Return where the window lies on the desktop."""
        return self._connection.area(self._handle) or Rect()

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        for event in self._connection.events():
            if event.type == x.EXPOSE:
                self.damaged = True
            elif event.type == x.VISIBILITY_NOTIFY:
                self._obscured = event.visibility.state == FULLY_OBSCURED
            elif event.type in STRUCTURE_EVENTS and event.structure.window == self._handle:
                self._notice_own_change(event.type)
            elif event.type == x.MAP_NOTIFY or event.structure.window in self._covers:
                self._covers = set(filter(self._is_cover, {*self._covers, event.structure.window}))
            self.covered = self._obscured or bool(self._covers)

    def _notice_own_change(self, kind: int) -> None:
        if kind == x.DESTROY_NOTIFY:
            self.closed = True
        elif kind == x.CONFIGURE_NOTIFY:
            self._covers = set(filter(self._is_cover, self._covers))
        else:
            self.hidden = kind == x.UNMAP_NOTIFY

    def _is_cover(self, window: int) -> bool:
        """Return whether a window is like a locker's: opaque, unmanaged and over all of ours."""
        other = self._connection.attributes(window)
        if not (other and other.override_redirect and other.map_state == VIEWABLE):
            return False
        opaque = 0 < other.depth < DEPTH_WITH_ALPHA  # A window that only takes input has depth 0.
        return opaque and Rect(other.x, other.y, other.width, other.height).contains(self.area())

    def vanish(self) -> None:
        super().vanish()  # Which works only under a compositor.
        if self.native and (shape := self._connection.extension("SHAPE", "libXext.so.6")):
            display, no_rects = self._connection.display, (0, 0, None, 0, SHAPE_SET, UNSORTED)
            shape.XShapeCombineRectangles(display, c_ulong(self._handle), BOUNDING_SHAPE, *no_rects)
            x.xlib.XSync(display, False)

    def close(self) -> None:
        self._connection.close()
        super().close()


def own_window(native: pygame.Window) -> X11Window:
    """Wrap a window that SDL has made."""
    return X11Window(native.handle, native, lambda: SurfaceCanvas(native))


def host_window(handle: int | None) -> X11Window:
    """Adopt a window of XScreenSaver's or a locker's. No `handle` means the root window."""
    window = x.shared_connection().root if handle is None else handle
    return X11Window(window, None, lambda: HostCanvas(window))
