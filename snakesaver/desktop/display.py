"""The kinds of window that a show can be put in."""

import ctypes
import os
import sys
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from snakesaver import memory
from snakesaver.errors import UserError, complain
from snakesaver.files import ASSETS

TITLE = "Snakesaver"
XLIB = "libX11.so.6"
NO_DISPLAY = "cannot open a display; is DISPLAY or WAYLAND_DISPLAY set and reachable?"

# SDL reads these when it starts. The user's own values win.
HINTS = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",  # Let the display go to sleep.
    "SDL_NO_SIGNAL_HANDLERS": "1",  # SIGTERM stays fatal even if SDL is stuck.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # With no bus, one would be started and left running.
}


def _server_lost(display: int) -> None:
    complain("lost the connection to the X server")
    os._exit(1)  # Xlib cannot be returned to.


_SERVER_LOST = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(_server_lost)


def start_video() -> None:
    """Only the display and fonts: opening audio is slow and noisy."""
    os.environ.update({hint: value for hint, value in HINTS.items() if hint not in os.environ})
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "snakesaver"
    if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # Trying Wayland would only print an error.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"{NO_DISPLAY} ({error})") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise UserError(NO_DISPLAY)
    if driver == "x11":
        # Otherwise the whole screen goes through OpenGL on every frame, whatever changed.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        ctypes.CDLL(XLIB).XSetIOErrorHandler(_SERVER_LOST)
    pygame.font.init()
    memory.keep_pictures_off_the_heap()


def dress_window(title: str) -> None:
    pygame.display.set_caption(title)
    pygame.display.set_icon(pygame.image.load(ASSETS / "icon.png"))


class Window:
    """pygame's display, which can send the screen just the rectangles that changed."""

    def __init__(self, size: tuple[int, int], flags: int, monitor: int = 0) -> None:
        pygame.display.set_mode(size, flags, display=monitor)

    @property
    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, rects: Sequence[Rect]) -> None:
        pygame.display.update(rects)

    def is_orphaned(self) -> bool:
        """Whether the window that it was put inside has gone."""
        return False


class ScaledWindow(Window):
    """For Wayland and macOS, where only this kind gets every pixel of a dense screen."""

    def __init__(self, size: tuple[int, int], flags: int, monitor: int = 0) -> None:
        place = (pygame.WINDOWPOS_CENTERED + monitor,) * 2
        self._window = pygame.Window(TITLE, size, place, allow_high_dpi=True, resizable=True)
        if flags & pygame.FULLSCREEN:
            # A compositor may drop the request, or its monitor, until the window has a picture.
            self.show([self.surface.fill("black")])
            self._window.position = place
            self._window.set_fullscreen(desktop=True)

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    def show(self, rects: Sequence[Rect]) -> None:
        self._window.flip()


def open_window(size: tuple[int, int] | None, monitor: int = 0) -> Window:
    """A resizable window, or with no `size` one that fills a monitor."""
    dress_window(TITLE)
    kind = ScaledWindow if pygame.display.get_driver() in ("wayland", "cocoa") else Window
    if size:
        return kind(size, pygame.RESIZABLE)
    window = kind(pygame.display.get_desktop_sizes()[monitor], pygame.FULLSCREEN, monitor)
    pygame.mouse.set_visible(False)
    return window
