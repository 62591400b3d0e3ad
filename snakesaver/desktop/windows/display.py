"""Start SDL's video, and open windows of our own."""

import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import pygame

from snakesaver import memory
from snakesaver.desktop.windows.canvas import canvas_for
from snakesaver.desktop.windows.monitors import Monitor, compositor, find_monitors
from snakesaver.desktop.windows.window import Window
from snakesaver.errors import UserError
from snakesaver.files import ASSETS

TITLE = "Snakesaver"
NO_DISPLAY = "cannot open a display; is DISPLAY or WAYLAND_DISPLAY set and reachable?"
BUS_ADDRESS = "DBUS_SESSION_BUS_ADDRESS"
SESSION_VARIABLES = BUS_ADDRESS, "XDG_RUNTIME_DIR"
UNSEEN_DRIVERS = "offscreen", "dummy"
FULLSCREEN_PATIENCE = 3  # Seconds.
ROUNDING = 2  # Points, by which the sizes of a scaled monitor and of its window may differ.

# SDL reads these from the environment. Values left there for other programs do not suit a saver.
HINTS = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",  # Let the screen lock, and the display go to sleep.
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Its handlers cannot end a process that is stuck.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # Cover the monitor, with no slide to a new Space.
    "SDL_MAC_BACKGROUND_APP": "0",  # Take the keyboard even when launchd started us.
    "SDL_VIDEO_X11_WMCLASS": "snakesaver",
    "SDL_VIDEO_WAYLAND_WMCLASS": "snakesaver",
}


def in_linux_session() -> bool:
    """Return whether there may be a session's bus or a compositor, which a bare X server lacks."""
    return sys.platform == "linux" and not os.environ.keys().isdisjoint(SESSION_VARIABLES)


def start_video(driver: str | None = None) -> None:
    """Start only the display and fonts: opening audio is slow and noisy."""
    os.environ.update(HINTS)
    if driver := driver or _best_driver():
        os.environ["SDL_VIDEODRIVER"] = driver
    if sys.platform == "linux" and "DISPLAY" in os.environ:
        with suppress(OSError):  # There is no libX11.
            from snakesaver.desktop.windows.x11.xlib import handle_errors

            handle_errors()  # First, because SDL puts back what it found before it disconnects.
    no_bus = BUS_ADDRESS not in os.environ
    os.environ.setdefault(BUS_ADDRESS, "disabled:")  # Or SDL starts a bus and leaves it running.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"{NO_DISPLAY} ({error})") from error
    finally:
        if no_bus:
            del os.environ[BUS_ADDRESS]
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
        raise UserError(NO_DISPLAY)
    if driver == "x11":
        # Otherwise the whole screen goes through OpenGL on every frame, whatever changed.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    memory.keep_pictures_off_the_heap()


def _best_driver() -> str | None:
    """Return the driver to ask SDL for, if its own choice or the user's would not do."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform != "linux" or chosen in UNSEEN_DRIVERS:
        return None
    if "WAYLAND_DISPLAY" in os.environ:
        # Through XWayland there would be only an ordinary window to cover a monitor with.
        return "wayland,x11" if (found := compositor()) and found.has_layers else None
    # With no runtime folder, trying Wayland would only print an error.
    return None if chosen or "XDG_RUNTIME_DIR" in os.environ else "x11"


def open_window(size: tuple[int, int] | None, title: str = TITLE) -> Window:
    """Open a resizable window, or with no `size` one that fills the first monitor."""
    if size is None:
        return cover_monitors(find_monitors()[:1])[0]
    native = pygame.Window(title, size, hidden=True, resizable=True, allow_high_dpi=True)
    return _reveal(native)


def cover_monitors(monitors: Sequence[Monitor]) -> list[Window]:
    """Open a window that fills each monitor, and any that mirror it. Close the first one last.

    They are of a kind that the window manager leaves alone, wherever the desktop has one.
    """
    if pygame.display.get_driver() == "x11":
        from snakesaver.desktop.windows.x11.connection import connection
        from snakesaver.desktop.windows.x11.cover import cover_areas

        if not connection().is_xwayland:  # There only a managed window is given the keyboard.
            return [*cover_areas(TITLE, [monitor.area for monitor in monitors])]
    # The primary monitor's window comes last, and so keeps the focus.
    return [_cover(each, primary=each is monitors[0]) for each in reversed(monitors)][::-1]


def _cover(monitor: Monitor, primary: bool) -> Window:
    if sys.platform == "linux" and monitor.pixels:
        from snakesaver.desktop.windows.wayland.cover import LayerCover

        return LayerCover(TITLE, monitor, primary)
    make = partial(pygame.Window, TITLE, monitor.area.size, hidden=True, allow_high_dpi=True)
    if pygame.display.get_driver() == "wayland":
        return _go_fullscreen(_reveal(make(resizable=True)), monitor)
    if monitor.uneven:  # A window manager's fullscreen may fill only the smaller one.
        return _reveal(make(monitor.area.topleft, borderless=True, always_on_top=True))
    return _reveal(make(monitor.area.topleft, fullscreen_desktop=True))


def layers_get_the_keyboard() -> bool:
    """Return whether monitors are covered by layers, on a computer that has a keyboard."""
    found = compositor() if pygame.display.get_driver() == "wayland" else None
    return bool(found and found.has_layers and found.has_keyboard)


def _go_fullscreen(window: Window, monitor: Monitor) -> Window:
    """Have a Wayland window fill a monitor, and wait until it does, so that its board fits."""
    native, deadline = window.native, time.monotonic() + FULLSCREEN_PATIENCE
    assert native
    # A compositor may drop the request, or its monitor, until the window has a picture.
    window.show([window.surface.get_rect()])
    native.position = (pygame.WINDOWPOS_CENTERED + monitor.number,) * 2
    native.set_fullscreen(desktop=True)
    while math.dist(native.size, monitor.area.size) > ROUNDING and time.monotonic() < deadline:
        window.show([window.surface.get_rect()])
        time.sleep(0.02)
        pygame.event.pump()
    return window


def _reveal(native: pygame.Window) -> Window:
    """Show a window that was made hidden, so that none of its first events are missed."""
    native.set_icon(pygame.image.load(ASSETS / "icon.png"))
    window: Window
    driver = pygame.display.get_driver()
    if driver == "x11":
        from snakesaver.desktop.windows.x11.window import X11Window

        window = X11Window(native.handle, native)
    elif sys.platform == "linux" and driver == "wayland":
        from snakesaver.desktop.windows.wayland.window import wayland_window

        window = wayland_window(native)
    else:
        window = Window(canvas_for(native), native)
    native.show()
    return window
