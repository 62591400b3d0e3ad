"""The kinds of window that a show can be put in."""

import os
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from snakesaver.errors import UserError
from snakesaver.files import ASSETS

TITLE = "Snakesaver"

# SDL reads these when it starts. The user's own values win.
HINTS = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",  # Let the display go to sleep.
    "SDL_NO_SIGNAL_HANDLERS": "1",  # SIGTERM stays fatal even if SDL is stuck.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
}


def start_video() -> None:
    """Only the display and fonts: opening audio is slow and noisy."""
    os.environ.update({hint: value for hint, value in HINTS.items() if hint not in os.environ})
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "snakesaver"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"cannot open a display: {error}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise UserError("cannot open a display; is DISPLAY or WAYLAND_DISPLAY set and reachable?")
    if driver == "x11":
        # Otherwise the whole screen goes through OpenGL on every frame, whatever changed.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


def icon() -> Surface:
    return pygame.image.load(ASSETS / "icon.png")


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
        self._window = pygame.Window(
            f"{TITLE} {monitor + 1}" if monitor else TITLE,
            size,
            (pygame.WINDOWPOS_CENTERED + monitor,) * 2,
            allow_high_dpi=True,
            resizable=bool(flags & pygame.RESIZABLE),
            fullscreen_desktop=bool(flags & pygame.FULLSCREEN),
        )

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    def show(self, rects: Sequence[Rect]) -> None:
        self._window.flip()


def open_window(size: tuple[int, int] | None, monitor: int = 0) -> Window:
    """A resizable window, or with no `size` one that fills a monitor."""
    pygame.display.set_caption(TITLE)
    pygame.display.set_icon(icon())
    kind = ScaledWindow if pygame.display.get_driver() in ("wayland", "cocoa") else Window
    if size:
        return kind(size, pygame.RESIZABLE)
    window = kind(pygame.display.get_desktop_sizes()[monitor], pygame.FULLSCREEN, monitor)
    pygame.mouse.set_visible(False)
    return window
