"""What can be done only in libX11, to the connection that SDL holds there."""

import ctypes
import os
from ctypes import CFUNCTYPE, c_int, c_long, c_ulong, c_void_p
from typing import NoReturn

from snakesaver.errors import complain

_xlib = ctypes.CDLL("libX11.so.6")
socket_of = _xlib.XConnectionNumber


def select_input(display: c_void_p, window: int, mask: int) -> None:
    _xlib.XSelectInput(display, c_ulong(window), c_long(mask))


def exit_for_lost_server(*_: object) -> NoReturn:
    complain("lost the connection to the X server")
    os._exit(1)  # libX11 cannot be returned to.


# libX11 keeps only their addresses.
_ERROR_HANDLER = CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda display, error: 0)
_IO_ERROR_HANDLER = CFUNCTYPE(c_int, c_void_p)(exit_for_lost_server)


def handle_errors() -> None:
    """Replace libX11's handlers, which print a page and exit whenever a window has just gone."""
    _xlib.XSetErrorHandler(_ERROR_HANDLER)
    _xlib.XSetIOErrorHandler(_IO_ERROR_HANDLER)
