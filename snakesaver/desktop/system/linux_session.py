"""What a Linux desktop tells of its display and lock screen, and getting out of its overview."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from jeepney import MatchRule

from snakesaver.desktop.system.dbus import Bus, Service
from snakesaver.desktop.system.desktops import GNOME_SHELL, LOCKERS, close_overviews
from snakesaver.desktop.windows.libwayland import (
    NO_ARGUMENTS,
    ONE_NUMBER,
    WaylandClient,
    interface,
)

GNOME_DISPLAY = Service.named("org.gnome.Mutter.DisplayConfig")
KWIN_DPMS_MANAGER = interface("org_kde_kwin_dpms_manager", {"get": "no"}, {})
KWIN_DPMS = interface(
    "org_kde_kwin_dpms", {"set": "u"}, {"supported": "u", "mode": "u", "done": ""}
)
GET_DPMS = 0  # The opcode.
DISPLAY_ON = 0  # For both desktops. GNOME says -1 when it does not know.
OVERVIEW_PATIENCE = 2.0  # Seconds.
AN_HOUR = 3600


def leave_overview() -> None:
    """Close the desktop's overview, and wait until GNOME's has gone.

    A window that opens meanwhile may be put on the wrong monitor.
    """
    deadline = time.monotonic() + OVERVIEW_PATIENCE
    with closing(Bus(timeout=OVERVIEW_PATIENCE / 2)) as bus:
        close_overviews(bus)
        while time.monotonic() < deadline and bus.get(GNOME_SHELL, "OverviewActive"):
            time.sleep(0.02)


class SessionState:
    """Whether the display is off, and whether the screen is locked. Threads keep both current."""

    def __init__(self) -> None:
        self.display_off = self.locked = False
        for follow in (self._follow_bus, self._follow_kwin):
            threading.Thread(target=_until_disconnected, args=(follow,), daemon=True).start()

    def _follow_bus(self) -> None:
        """Follow GNOME's display, and any desktop's lock screen."""
        bus = Bus()
        if not bus.connection:
            return
        bus.subscribe(MatchRule(type="signal", path=GNOME_DISPLAY.path, member="PropertiesChanged"))
        bus.subscribe(MatchRule(type="signal", member="ActiveChanged"))
        try:
            with bus.connection.filter(MatchRule(type="signal")) as changes:
                while True:
                    if (mode := bus.get(GNOME_DISPLAY, "PowerSaveMode")) is not None:
                        self.display_off = mode > DISPLAY_ON
                    self.locked = any(bus.call(locker, "GetActive") for locker in LOCKERS)
                    bus.connection.recv_until_filtered(changes)
        finally:
            self.display_off = self.locked = False

    def _follow_kwin(self) -> None:
        """Follow one output of KWin on Wayland. Plasma switches them all off together."""

        def set_mode(data: int, proxy: int, mode: int) -> None:
            self.display_off = mode != DISPLAY_ON

        handlers = [
            ONE_NUMBER(lambda *_: None),
            ONE_NUMBER(set_mode),
            NO_ARGUMENTS(lambda *_: None),
        ]
        while True:  # An output may go as it falls asleep, and another is then followed.
            with closing(WaylandClient()) as client:
                if KWIN_DPMS_MANAGER.name.decode() not in client.globals:
                    return
                if followed := client.globals.get("wl_output"):
                    output = client.bind(client.core_interface("wl_output"))
                    manager = client.bind(KWIN_DPMS_MANAGER)
                    dpms = client.create(manager, GET_DPMS, KWIN_DPMS, None, output)
                    client.add_listener(dpms, handlers)
                try:
                    while client.globals.get("wl_output") == followed:
                        client.dispatch(AN_HOUR)
                finally:
                    self.display_off = False


def _until_disconnected(follow: Callable[[], None]) -> None:
    with suppress(OSError):
        follow()
