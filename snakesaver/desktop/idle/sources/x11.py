"""Any X11 desktop, through the server's screensaver extension."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from Xlib import error
from Xlib.display import Display

from snakesaver.desktop.idle.sources.base import PolledSource
from snakesaver.desktop.idle.sources.session import SessionSource


@contextmanager
def _asking_the_server() -> Iterator[None]:
    try:
        yield
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        raise ConnectionError(f"no X server: {problem}") from problem


class X11Source(SessionSource, PolledSource):
    name = "X11"

    def __init__(self) -> None:
        with _asking_the_server(), redirect_stdout(None):  # The library prints its warnings.
            self._display = Display()
            extensions = self._display.list_extensions()
        # XWayland hears only the input that goes to its own windows.
        on_wayland = "XWAYLAND" in extensions or os.environ.get("XDG_SESSION_TYPE") == "wayland"
        if on_wayland or "MIT-SCREEN-SAVER" not in extensions:
            self._display.close()
            raise ConnectionError("this X server does not know the idle time")
        self._root = self._display.screen().root
        super().__init__()

    def idle_seconds(self) -> float:
        with _asking_the_server():
            milliseconds: int = self._root.screensaver_query_info().idle
            while self._display.pending_events():  # Every client is told of keyboard changes.
                self._display.next_event()
        return milliseconds / 1000

    def inhibited(self) -> bool:
        with _asking_the_server():
            return super().inhibited() or self._saver_suspended()

    def locked(self) -> bool:
        with _asking_the_server():
            return super().locked() or self._covered_by_locker()

    def _saver_suspended(self) -> bool:
        """Return whether a client has called XScreenSaverSuspend.

        The idle time runs on regardless. The only trace is a resource that the client holds.
        """
        if not self._display.has_extension("X-Resource"):
            return False
        suspension = self._display.get_atom("SaverSuspend")
        for client in self._display.res_query_clients().clients:
            with suppress(error.XError):  # The client has just left.
                held = self._display.res_query_client_resources(client.resource_base).types
                if any(kind.resource_type == suspension for kind in held):
                    return True
        return False

    def _covered_by_locker(self) -> bool:
        """Return whether a window that bypasses the window manager covers the whole screen.

        That is all that lockers such as i3lock and slock show of themselves.
        """
        with suppress(error.XError):  # The window has just closed.
            top = self._root.query_pointer().child
            if top and top.get_attributes().override_redirect:
                window, screen = top.get_geometry(), self._root.get_geometry()
                covers = window.width >= screen.width and window.height >= screen.height
                return bool(covers and window.depth)  # One that only takes input has no depth.
        return False

    def close(self) -> None:
        super().close()
        with suppress(ConnectionError), _asking_the_server():
            self._display.close()
