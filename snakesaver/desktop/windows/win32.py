"""What only Windows needs: the preview, staying above the taskbar, and noticing darkness."""

import atexit
import ctypes
import sys
import uuid
from collections.abc import Sequence
from ctypes import wintypes
from functools import cache

import pygame
from pygame import Event

from snakesaver.desktop.windows.canvas import canvas_for
from snakesaver.desktop.windows.window import Window
from snakesaver.errors import UserError

assert sys.platform == "win32"

GWL_STYLE = -16
WS_CHILD, WS_DISABLED = 0x40000000, 0x08000000
HWND_TOPMOST = -1
SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE, SWP_SHOWWINDOW = 0x1, 0x2, 0x10, 0x40
UOI_IO = 6
DEVICE_NOTIFY_CALLBACK = 2
# Unlike the console's display state, this is right over Remote Desktop too.
GUID_SESSION_DISPLAY_STATUS = uuid.UUID("2b84c20e-ad23-4ddf-93db-05ffbd7efca5")
DISPLAY_OFF = 0

user32 = ctypes.WinDLL("user32")
user32.GetThreadDesktop.restype = wintypes.HANDLE


def keep_on_top(window: Window) -> None:
    """Keep a window above the taskbar and every ordinary window."""
    assert window.native
    own, flags = wintypes.HWND(window.native.handle), SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE
    user32.SetWindowPos(own, wintypes.HWND(HWND_TOPMOST), 0, 0, 0, 0, flags)


class PreviewWindow(Window):
    """A child of the little monitor in the Screen Saver Settings dialog."""

    def __init__(self, handle: int | None) -> None:
        self._parent = wintypes.HWND(handle)
        inside = wintypes.RECT()
        if not user32.GetClientRect(self._parent, ctypes.byref(inside)):
            raise UserError(f"there is no window {handle} to preview in")
        size = max(1, inside.right), max(1, inside.bottom)
        native = pygame.Window("Snakesaver", size, borderless=True, hidden=True)
        super().__init__(canvas_for(native), native)
        self._own = own = wintypes.HWND(native.handle)
        user32.SetWindowLongW(own, GWL_STYLE, WS_CHILD | WS_DISABLED)
        user32.SetParent(own, self._parent)
        user32.SetWindowPos(own, None, 0, 0, *size, SWP_NOACTIVATE | SWP_SHOWWINDOW)

    def update_state(self, events: Sequence[Event]) -> None:
        super().update_state(events)
        # The dialog destroys the child itself when another saver is picked.
        self.closed = not (user32.IsWindow(self._parent) and user32.IsWindow(self._own))


class PowerBroadcastSetting(ctypes.Structure):
    _fields_ = (("guid", ctypes.c_ubyte * 16), ("size", wintypes.DWORD), ("value", wintypes.DWORD))


PowerCallback = ctypes.WINFUNCTYPE(
    wintypes.ULONG, ctypes.c_void_p, wintypes.ULONG, ctypes.POINTER(PowerBroadcastSetting)
)


class PowerSubscription(ctypes.Structure):
    _fields_ = (("callback", PowerCallback), ("context", ctypes.c_void_p))


class DisplayPower:
    """Keeps `off` current. Windows reports at once and at each change, on a thread of its own."""

    def __init__(self) -> None:
        self.off = False
        self.subscription = PowerSubscription(PowerCallback(self._changed), None)
        power, registration = ctypes.WinDLL("powrprof"), wintypes.HANDLE()
        failed = power.PowerSettingRegisterNotification(
            GUID_SESSION_DISPLAY_STATUS.bytes_le,
            DEVICE_NOTIFY_CALLBACK,
            ctypes.byref(self.subscription),
            ctypes.byref(registration),
        )
        if not failed:  # A call that arrived while Python was shutting down would crash it.
            atexit.register(power.PowerSettingUnregisterNotification, registration)

    def _changed(
        self, context: int | None, kind: int, setting: "ctypes._Pointer[PowerBroadcastSetting]"
    ) -> int:
        self.off = setting.contents.value == DISPLAY_OFF
        return 0


@cache
def display_power() -> DisplayPower:
    return DisplayPower()


def is_dark() -> bool:
    """Return whether the display is off, or another desktop, such as the lock screen, is shown."""
    thread = ctypes.windll.kernel32.GetCurrentThreadId()
    desktop, shown = wintypes.HANDLE(user32.GetThreadDesktop(thread)), wintypes.BOOL()
    size = ctypes.sizeof(shown)
    known = user32.GetUserObjectInformationW(desktop, UOI_IO, ctypes.byref(shown), size, None)
    return display_power().off or bool(known and not shown.value)
