"""What only Windows needs of a window: the preview, and staying above the taskbar."""

import ctypes
import sys
from ctypes import wintypes

import pygame

from snakesaver.desktop.display import Window, start_video
from snakesaver.errors import UserError

assert sys.platform == "win32"

GWL_STYLE = -16
WS_CHILD, WS_DISABLED = 0x40000000, 0x08000000
HWND_TOPMOST = -1
SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE, SWP_SHOWWINDOW = 0x1, 0x2, 0x10, 0x40

user32 = ctypes.windll.user32


def _own_handle() -> wintypes.HWND:
    return wintypes.HWND(pygame.display.get_wm_info()["window"])


def keep_on_top() -> None:
    flags = SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE
    user32.SetWindowPos(_own_handle(), wintypes.HWND(HWND_TOPMOST), 0, 0, 0, 0, flags)


class GuestWindow(Window):
    """A child of the little monitor in the Screen Saver Settings dialog."""

    def __init__(self, handle: int | None) -> None:
        start_video()
        self._parent = wintypes.HWND(handle)
        inside = wintypes.RECT()
        if not user32.GetClientRect(self._parent, ctypes.byref(inside)):
            raise UserError(f"there is no window {handle} to preview in")
        size = max(1, inside.right), max(1, inside.bottom)
        super().__init__(size, pygame.NOFRAME | pygame.HIDDEN)
        self._own = own = _own_handle()
        user32.SetWindowLongW(own, GWL_STYLE, WS_CHILD | WS_DISABLED)
        user32.SetParent(own, self._parent)
        user32.SetWindowPos(own, None, 0, 0, *size, SWP_NOACTIVATE | SWP_SHOWWINDOW)

    def is_orphaned(self) -> bool:
        """The dialog destroys the child itself when another saver is picked."""
        return not (user32.IsWindow(self._parent) and user32.IsWindow(self._own))
