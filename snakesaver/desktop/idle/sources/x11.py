"""Any X11 desktop, through the server's screensaver extension."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from Xlib import X, error
from Xlib.xobject.drawable import Window

from snakesaver.desktop.idle.sources.base import PolledSource
from snakesaver.desktop.idle.sources.session import SessionSource
from snakesaver.desktop.windows.x11 import server


@contextmanager
def _asking_the_server() -> Iterator[None]:
    try:
        yield
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        raise ConnectionError(f"no X server: {problem}") from problem


class X11Source(SessionSource, PolledSource):
    def __init__(self) -> None:
        with _asking_the_server():
            self._display = server.connect()
            # XWayland hears only the input that goes to its own windows.
            on_wayland = server.is_xwayland(self._display)
        if on_wayland or not self._display.has_extension("MIT-SCREEN-SAVER"):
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
            return super().inhibited() or self._saver_suspended() or self._is_presenting()

    def locked(self) -> bool:
        with _asking_the_server():
            return super().locked() or bool(server.lockers(self._display))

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

    def _is_presenting(self) -> bool:
        """Return whether a fullscreen window shows while the server's own saver is switched off.

        That is how LibreOffice and xdg-screensaver inhibit. Many people switch it off for good, so
        the switch alone says nothing.
        """
        if self._display.get_screen_saver().timeout:
            return False
        atom = self._display.get_atom
        for number in self._numbers(self._root, "_NET_CLIENT_LIST"):
            window = self._display.create_resource_object("window", number)
            with suppress(error.XError):  # The window has just closed.
                state = self._numbers(window, "_NET_WM_STATE")
                shows = window.get_attributes().map_state == X.IsViewable
                hidden = atom("_NET_WM_STATE_HIDDEN") in state
                if shows and not hidden and atom("_NET_WM_STATE_FULLSCREEN") in state:
                    return True
        return False

    def _numbers(self, window: Window, name: str) -> list[int]:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def close(self) -> None:
        super().close()
        with suppress(ConnectionError), _asking_the_server():
            self._display.close()
