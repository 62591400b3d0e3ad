"""Our own connection to the X server. SDL's throws away the events that SDL does not know."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

from Xlib import X
from Xlib.error import ConnectionClosedError, DisplayError
from Xlib.ext import dpms, ge, randr, screensaver
from Xlib.xobject.drawable import Window

from snakesaver.desktop.windows.x11 import server, xlib
from snakesaver.errors import UserError

# Seconds after a change for which the server is asked afresh. A locker grabs once it has a window.
SETTLES_AFTER = 2.0
POWER_SECONDS = 3.0  # No event tells of DPMS, though it usually blanks the screen too, which does.

INPUT_EVENTS = X.KeyPress, X.KeyRelease, ge.GenericEventCode

Listener = Callable[[Any], None]


class Connection:
    """Passes each event to the `listeners`, and asks nothing whose answer cannot have changed."""

    def __init__(self) -> None:
        try:
            self.display = display = server.connect()
        except (DisplayError, ConnectionClosedError) as error:
            raise UserError(f"the X server refuses another connection ({error})") from error
        protocol: Any = display.display
        protocol.close_internal = xlib.exit_for_lost_server
        self.queued_events: list[Any] = protocol.event_queue  # Read already, along with a reply.
        self.root: Any = display.screen().root
        self.is_xwayland = server.is_xwayland(display)
        self.listeners: list[Listener] = []
        self._masks: dict[int, int] = {}
        self.follow(self.root, X.StructureNotifyMask | X.SubstructureNotifyMask)
        if display.has_extension("RANDR"):
            self.root.xrandr_select_input(randr.RRCrtcChangeNotifyMask)
        if display.has_extension("MIT-SCREEN-SAVER"):
            self.root.screensaver_select_input(screensaver.NotifyMask)
        self.note_change()
        self._is_dark, self._darkness_due = False, 0.0
        self._monitors = server.monitor_areas(display)
        self._lockers = server.lockers(display)

    def window(self, handle: int) -> Any:
        """Return a window, with the extensions' methods that the library's stubs do not list."""
        return self.display.create_resource_object("window", handle)

    def follow(self, window: Window, mask: int) -> None:
        """Ask for more of a window's events, and wait until the server has agreed."""
        self._masks[window.id] = mask = self._masks.get(window.id, 0) | mask
        window.change_attributes(event_mask=mask)
        self.display.sync()

    def forget(self, window: Window) -> None:
        self._masks.pop(window.id, None)

    def read_events(self) -> None:
        for _ in range(self.display.pending_events()):
            event = self.display.next_event()
            if event.type not in INPUT_EVENTS:  # The rest tell of a window or the screen.
                self.note_change()
            for listener in self.listeners:
                listener(event)

    def note_change(self) -> None:
        self._changed_at = time.perf_counter()

    @property
    def is_changing(self) -> bool:
        return time.perf_counter() < self._changed_at + SETTLES_AFTER

    def monitor_areas(self) -> list[server.Area]:
        self.read_events()
        if self.is_changing:
            self._monitors = server.monitor_areas(self.display)
        return self._monitors

    def lockers(self) -> list[Window]:
        if self.is_changing:
            self._lockers = server.lockers(self.display)
        return self._lockers

    def is_dark(self) -> bool:
        """Return whether the server has switched the monitors off, or blanked them."""
        now = time.perf_counter()
        if self.is_changing or now >= self._darkness_due:
            self._is_dark, self._darkness_due = self._ask_if_dark(), now + POWER_SECONDS
        return self._is_dark

    def _ask_if_dark(self) -> bool:
        if self.display.has_extension("DPMS"):
            power = self.display.dpms_info()
            if power.state and power.power_level != dpms.DPMSModeOn:
                return True
        if self.display.has_extension("MIT-SCREEN-SAVER"):
            saver = self.root.screensaver_query_info()
            # An external saver is drawn by another program, which may be showing us.
            return bool(
                saver.state == screensaver.StateOn and saver.kind != screensaver.KindExternal
            )
        return False


@cache
def connection() -> Connection:
    """Return the one connection of this process."""
    return Connection()
