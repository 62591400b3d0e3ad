"""Questions about the whole X screen: its monitors, and whether they are lit."""

from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_int,
    c_ubyte,
    c_ulong,
    c_ushort,
    c_void_p,
)
from functools import cache

from pygame import Rect

from snakesaver.desktop.windows.x11.xlib import (
    named_fields,
    shared_connection,
)

DPMS_ON = 0
SAVER_ON = 1
SAVER_EXTERNAL = 2  # Another program draws it, and may be showing us.


class XRRMonitorInfo(Structure):
    _fields_ = (
        ("name", c_ulong),
        *named_fields(c_int, "primary automatic output_count x y width height mm_wide mm_high"),
        ("outputs", c_void_p),
    )


class XScreenSaverInfo(Structure):
    _fields_ = (
        ("window", c_ulong),
        *named_fields(c_int, "state kind"),
        *named_fields(c_ulong, "until_or_since idle event_mask"),
    )


@cache
def _extension(name: str, library: str) -> CDLL | None:
    return shared_connection().extension(name, library)


def monitor_areas() -> list[Rect]:
    """Return each monitor's part of the desktop, in the server's order: the primary one first."""
    connection, areas = shared_connection(), []
    if randr := _extension("RANDR", "libXrandr.so.2"):
        count = c_int()
        randr.XRRGetMonitors.restype = POINTER(XRRMonitorInfo)
        found = randr.XRRGetMonitors(connection.display, c_ulong(connection.root), 1, byref(count))
        if found:
            areas = [Rect(each.x, each.y, each.width, each.height) for each in found[: count.value]]
            randr.XRRFreeMonitors(found)
    return areas or [connection.area(connection.root) or Rect()]


def is_dark() -> bool:
    """Return whether the server has switched the monitors off, or blanked them."""
    connection = shared_connection()
    if dpms := _extension("DPMS", "libXext.so.6"):
        level, enabled = c_ushort(), c_ubyte()
        dpms.DPMSInfo(connection.display, byref(level), byref(enabled))
        if enabled.value and level.value != DPMS_ON:
            return True
    if blanking := _extension("MIT-SCREEN-SAVER", "libXss.so.1"):
        info = XScreenSaverInfo()
        blanking.XScreenSaverQueryInfo(connection.display, c_ulong(connection.root), byref(info))
        return bool(info.state == SAVER_ON and info.kind != SAVER_EXTERNAL)
    return False
