"""KDE Plasma, sway, Hyprland and other Wayland compositors, through ext-idle-notify.

Compositors from before 2023 have KDE's idle protocol instead, from which that one was made.
Both honour Wayland's idle inhibitors by themselves.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_void_p
from pathlib import Path

from snakesaver.desktop.idle.sources.session import SessionSource
from snakesaver.desktop.system.desktops import DESKTOPS
from snakesaver.desktop.system.login import environment_of
from snakesaver.desktop.windows.libwayland import WaylandClient, interface

# In the signatures, n is a new object, o an object and u a number.
EXT_NOTIFIER = interface(
    "ext_idle_notifier_v1", {"destroy": "", "get_idle_notification": "nuo"}, {}
)
EXT_NOTIFICATION = interface(
    "ext_idle_notification_v1", {"destroy": ""}, {"idled": "", "resumed": ""}
)
KDE_NOTIFIER = interface("org_kde_kwin_idle", {"get_idle_timeout": "nou"}, {})
KDE_NOTIFICATION = interface(
    "org_kde_kwin_idle_timeout", {"release": ""}, {"idle": "", "resumed": ""}
)
GET_IDLE_NOTIFICATION, GET_IDLE_TIMEOUT, DESTROY = 1, 0, 0  # Opcodes.
LOCKER_PROGRAMS = {name for desktop in DESKTOPS for name in desktop.locker_programs}
PROBE_SECONDS = 2  # KWin makes every timeout half a second at least.


class WaylandSource(SessionSource):
    def __init__(self) -> None:
        self._client = client = WaylandClient()
        offered = [
            kind for kind in (EXT_NOTIFIER, KDE_NOTIFIER) if kind.name.decode() in client.globals
        ]
        if not offered or "wl_seat" not in client.globals:
            client.close()
            raise ConnectionError("this compositor has no idle protocol")
        self._protocol = offered[0]
        self._notifier = client.bind(self._protocol)
        self._seat = client.bind(client.core_interface("wl_seat"))
        self._notification: c_void_p | None = None
        self._idle = self._resumed = False
        self._lockers = LockerProcesses()
        super().__init__()

    def restart(self, delay: float) -> None:
        if self._notification:
            self._client.destroy(self._notification, DESTROY)
        self._idle = self._resumed = False
        self._notification = self._new_notification(round(delay * 1000))
        self._client.listen(self._notification, self._on_idled, self._on_resumed)

    def _new_notification(self, milliseconds: int) -> c_void_p:
        create, notifier, seat = self._client.create, self._notifier, self._seat
        if self._protocol is EXT_NOTIFIER:
            return create(
                notifier, GET_IDLE_NOTIFICATION, EXT_NOTIFICATION, None, milliseconds, seat
            )
        return create(notifier, GET_IDLE_TIMEOUT, KDE_NOTIFICATION, None, seat, milliseconds)

    def _on_idled(self) -> None:
        self._idle = True

    def _on_resumed(self) -> None:
        self._idle, self._resumed = False, True

    def wait_for_idle(self, seconds: float) -> bool:
        idle = self._wait_until(lambda: self._idle, seconds)
        self._resumed = False
        return idle

    def wait_for_input(self, seconds: float) -> bool:
        return self._wait_until(lambda: self._resumed, seconds)

    def _wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition() and (remaining := deadline - time.monotonic()) > 0:
            self._client.dispatch(remaining)
        return condition()

    def inhibited(self) -> bool:
        return super().inhibited() or not self._shortest_timeout_ends()

    def _shortest_timeout_ends(self) -> bool:
        """No protocol lists Wayland's inhibitors, but under one no timeout ends."""
        ended: list[bool] = []
        probe = self._new_notification(1)
        self._client.listen(probe, lambda: ended.append(True), lambda: None)
        try:
            return self._wait_until(lambda: bool(ended), PROBE_SECONDS)
        finally:
            self._client.destroy(probe, DESTROY)

    def locked(self) -> bool:
        return super().locked() or self._lockers.any_running()

    def close(self) -> None:
        super().close()
        self._client.close()


class LockerProcesses:
    """Finds this login's lockers by name, since no protocol tells other clients of a lock."""

    def __init__(self) -> None:
        self._earlier: set[str] = set()
        self._harmless: set[str] = set()

    def any_running(self) -> bool:
        processes = {name for name in os.listdir("/proc") if name.isdigit()}  # noqa: PTH208
        lockers = {pid for pid in processes - self._harmless if _is_locker(pid)}
        # A new process gets a second look, as it may not have had its own name yet.
        self._harmless = (processes & self._earlier) - lockers
        self._earlier = processes
        return bool(lockers)


def _is_locker(pid: str) -> bool:
    with suppress(OSError):
        if Path("/proc", pid, "comm").read_text(errors="replace").strip() in LOCKER_PROGRAMS:
            theirs, login = environment_of(pid), ("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY")
            return all(theirs.get(name) == os.environ[name] for name in login)
    return False
