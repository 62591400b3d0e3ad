"""Send frames to the X server without waiting for it.

SDL waits for an answer after every frame, which wakes the process a second time. Here the server is
pointed at SDL's own shared memory, and told which parts to show.
"""

import ctypes
import weakref
from collections.abc import Sequence
from ctypes import Structure, byref, c_int, c_ulong, c_void_p
from pathlib import Path

from pygame import Rect, Surface

from snakesaver.desktop.windows.canvas import Canvas

FRAMES_AHEAD = 30  # After these the server is waited for, so that a slow one falls no further back.
Z_PIXMAP = 2
MAPS = Path("/proc/self/maps")

# SDL has loaded both.
_xlib, _xext = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXext.so.6")
for _function in (_xlib.XOpenDisplay, _xlib.XCreateGC, _xlib.XDefaultVisual, _xext.XShmCreateImage):
    _function.restype = c_void_p


class XShmSegmentInfo(Structure):
    _fields_ = ("segment", c_ulong), ("id", c_int), ("address", c_void_p), ("read_only", c_int)


class StreamingCanvas:
    """Wraps one of SDL's canvases, which still sends all if it shares no memory with the server."""

    def __init__(self, canvas: Canvas, window: int, depth: int) -> None:
        self._canvas, self._window, self._depth = canvas, c_ulong(window), depth
        self._size = 0, 0
        self._is_new = True  # The surface may have been replaced.
        self._frames = 0
        self._segment, self._image = XShmSegmentInfo(), c_void_p()
        self._display = c_void_p(_xlib.XOpenDisplay(None))
        if self._display:
            self._context = c_void_p(_xlib.XCreateGC(self._display, self._window, 0, None))
            weakref.finalize(self, _close, self._display, self._context, self._image).atexit = False

    def surface(self) -> Surface:
        surface = self._canvas.surface()
        self._size = surface.size
        return surface

    def show(self, rects: Sequence[Rect]) -> None:
        is_whole = self._size in [rect.size for rect in rects]
        if is_whole:
            self._is_new = True  # A new surface is always drawn whole first.
        elif self._is_new:
            self._attach()
        if is_whole or not self._image:
            self._canvas.show(rects)
            return
        display, window, context, image = self._display, self._window, self._context, self._image
        for x, y, width, height in rects:
            _xext.XShmPutImage(display, window, context, image, x, y, x, y, width, height, False)
        self._frames += 1
        if self._frames % FRAMES_AHEAD:
            _xlib.XFlush(display)
        else:
            _xlib.XSync(display, True)

    def _attach(self) -> None:
        display, segment, surface = self._display, self._segment, self.surface()
        self._is_new = False
        if self._image:
            _xext.XShmDetach(display, byref(segment))
            _xlib.XFree(self._image)
            self._image.value = None
        number = _shared_segment_at(surface._pixels_address)
        if display and number is not None:
            segment.id, segment.address, segment.read_only = number, surface._pixels_address, True
            _xext.XShmAttach(display, byref(segment))
            visual = c_void_p(_xlib.XDefaultVisual(display, _xlib.XDefaultScreen(display)))
            layout = visual, self._depth, Z_PIXMAP, c_void_p(segment.address), byref(segment)
            self._image.value = _xext.XShmCreateImage(display, *layout, *surface.size)


def _shared_segment_at(address: int) -> int | None:
    """Return the id of the System V shared memory that begins at `address`, if any does."""
    for line in MAPS.read_bytes().splitlines() if MAPS.exists() else ():
        if b"/SYSV" in line and int(line.partition(b"-")[0], 16) == address:
            return int(line.split()[4])
    return None


def _close(display: c_void_p, context: c_void_p, image: c_void_p) -> None:
    if image:
        _xlib.XFree(image)
    _xlib.XFreeGC(display, context)
    _xlib.XCloseDisplay(display)
