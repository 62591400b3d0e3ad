"""Xlib's libraries, the structures that we read, and connections of our own to the server."""

import ctypes
import os
from collections.abc import Iterator
from ctypes import CDLL, Structure, Union, byref, c_int, c_long, c_ulong, c_void_p
from functools import cache
from typing import Any

from pygame import Rect

from snakesaver.errors import UserError, complain

xlib = CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = xlib.XCreateImage.restype = xlib.XCreateGC.restype = c_void_p
xlib.XDefaultRootWindow.restype = c_ulong

EXPOSURE_MASK, VISIBILITY_MASK, STRUCTURE_MASK = 1 << 15, 1 << 16, 1 << 17
SUBSTRUCTURE_MASK = 1 << 19
EXPOSE, VISIBILITY_NOTIFY, DESTROY_NOTIFY, UNMAP_NOTIFY, MAP_NOTIFY = 12, 15, 17, 18, 19
CONFIGURE_NOTIFY, GENERIC_EVENT = 22, 35


def named_fields(kind: type, names: str) -> list[tuple[str, Any]]:
    """Return a structure's fields, all of one kind, from their names with spaces between."""
    return [(name, kind) for name in names.split()]


_HEADER: list[tuple[str, Any]] = [
    ("type", c_int),
    ("serial", c_ulong),
    ("sent", c_int),
    ("display", c_void_p),
]


class XVisibilityEvent(Structure):
    _fields_ = (*_HEADER, ("window", c_ulong), ("state", c_int))


class XStructureEvent(Structure):
    """How the events for mapping, unmapping, moving and destroying a window begin."""

    _fields_ = (*_HEADER, ("reported_to", c_ulong), ("window", c_ulong))


class XGenericEventCookie(Structure):
    _fields_ = (*_HEADER, *named_fields(c_int, "extension kind cookie"), ("data", c_void_p))


class XIRawEvent(Structure):
    _fields_ = (
        *_HEADER,
        *named_fields(c_int, "extension kind"),
        ("time", c_ulong),
        *named_fields(c_int, "device source detail"),
    )


class XEvent(Union):
    _fields_ = (
        ("type", c_int),
        ("visibility", XVisibilityEvent),
        ("structure", XStructureEvent),
        ("generic", XGenericEventCookie),
        ("padding", c_long * 24),
    )


class Visual(Structure):
    _fields_ = (
        ("extension", c_void_p),
        ("id", c_ulong),
        ("colour_class", c_int),
        *named_fields(c_ulong, "red_mask green_mask blue_mask"),
    )


class XWindowAttributes(Structure):
    _fields_ = (
        *named_fields(c_int, "x y width height border depth"),
        ("visual", ctypes.POINTER(Visual)),
        ("root", c_ulong),
        *named_fields(c_int, "window_class bit_gravity gravity backing_store"),
        *named_fields(c_ulong, "backing_planes backing_pixel"),
        ("save_under", c_int),
        ("colormap", c_ulong),
        *named_fields(c_int, "map_installed map_state"),
        *named_fields(c_long, "all_event_masks event_mask do_not_propagate"),
        ("override_redirect", c_int),
        ("screen", c_void_p),
    )


class Connection:
    """A connection beside SDL's, which would throw away the events that it does not know."""

    def __init__(self) -> None:
        self.display = c_void_p(xlib.XOpenDisplay(None))
        if not self.display:
            raise UserError("the X server refuses another connection")
        self.root: int = xlib.XDefaultRootWindow(self.display)

    def attributes(self, window: int) -> XWindowAttributes | None:
        """Return a window's attributes, or None if there is no such window."""
        attributes = XWindowAttributes()
        found = xlib.XGetWindowAttributes(self.display, c_ulong(window), byref(attributes))
        return attributes if found else None

    def area(self, window: int) -> Rect | None:
        """Return where a window lies on the desktop, or None if there is no such window."""
        if not (attributes := self.attributes(window)):
            return None
        x, y, child = c_int(), c_int(), c_ulong()
        windows = c_ulong(window), c_ulong(self.root)
        xlib.XTranslateCoordinates(self.display, *windows, 0, 0, byref(x), byref(y), byref(child))
        return Rect(x.value, y.value, attributes.width, attributes.height)

    def select(self, window: int, mask: int) -> None:
        """Ask for a window's events, and wait until the server has agreed."""
        xlib.XSelectInput(self.display, c_ulong(window), c_long(mask))
        xlib.XSync(self.display, False)

    def events(self) -> Iterator[XEvent]:
        """Yield the events that have arrived."""
        while xlib.XPending(self.display):
            event = XEvent()
            xlib.XNextEvent(self.display, byref(event))
            yield event

    def extension(self, name: str, library: str) -> CDLL | None:
        """Return an extension's library, or None if this machine or its server lacks it."""
        numbers = [byref(c_int()) for _ in range(3)]
        if not xlib.XQueryExtension(self.display, name.encode(), *numbers):
            return None
        try:
            return CDLL(library)
        except OSError:
            return None

    def close(self) -> None:
        xlib.XCloseDisplay(self.display)


@cache
def shared_connection() -> Connection:
    """Return the connection for questions. It asks for no events."""
    return Connection()


def _exit_for_lost_server(display: int) -> None:
    complain("lost the connection to the X server")
    os._exit(1)  # Xlib cannot be returned to.


# Xlib keeps only their addresses.
_ERROR_HANDLER = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda display, error: 0)
_IO_ERROR_HANDLER = ctypes.CFUNCTYPE(c_int, c_void_p)(_exit_for_lost_server)


def handle_errors() -> None:
    """Replace Xlib's handlers, which print a page and exit whenever a window has just gone."""
    xlib.XSetErrorHandler(_ERROR_HANDLER)
    xlib.XSetIOErrorHandler(_IO_ERROR_HANDLER)
