"""The idle process on a real desktop, seen from outside."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.desktop.harness import FROM_SOURCE, XDesktop, eventually
from tests.desktop.wayland import add_session_bus

DELAY = 1  # Seconds.

# SDL asks for no screensaver as video players do: by XScreenSaverSuspend, or a Wayland inhibitor.
PLAYER = """
import pygame
pygame.display.init()
screen = pygame.display.set_mode((200, 100))
pygame.display.set_allow_screensaver(False)
for frame in range(10**6):
    pygame.event.pump()
    pygame.display.flip()
    pygame.time.wait(50)
    if frame == 5:
        print("playing", flush=True)
"""


class Openbox(XDesktop):
    """A bare X11 desktop with a message bus."""

    def __init__(self):
        super().__init__()
        add_session_bus(self)
        self.bus_address = self.env["DBUS_SESSION_BUS_ADDRESS"]


def start_player(desktop):
    driver = "wayland" if "WAYLAND_DISPLAY" in desktop.env else "x11"
    settings = {"SDL_VIDEODRIVER": driver, "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    player = desktop.start([sys.executable, "-c", PLAYER], settings)
    assert "playing\n" in iter(player.stdout.readline, "")
    return player


def children(pid):
    """Return the ids of a process's children, zombies included."""
    with suppress(OSError):
        return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return []


def descriptors(pid):
    """Return how many files a process keeps open. Its passing looks into /proc do not count."""
    targets = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            targets.append(link.readlink())
    return sum(not target.is_relative_to("/proc") for target in targets)


def lock_holders(desktop):
    """Return the id that each idle process has left in the desktop's runtime folder."""
    locks = Path(desktop.env["XDG_RUNTIME_DIR"]).glob("snakesaver-idle-*.lock")
    return [int(word) for lock in locks for word in lock.read_text().split()[:1]]


def join_login(desktop, monkeypatch):
    """Put the test's own process on the desktop."""
    monkeypatch.delenv("SWAYSOCK", raising=False)
    for name, value in desktop.env.items():
        monkeypatch.setenv(name, value)


class RunningIdle:
    """An idle process that something else has started."""

    def __init__(self, pid):
        self.pid = pid

    def wait_for_saver(self):
        return eventually(lambda: children(self.pid), "the saver had started")[0]

    def wait_until_gone(self, saver):
        eventually(lambda: saver not in children(self.pid), "the saver had gone")

    def assert_stays_away(self):
        """A slow machine can make this miss a fault, but cannot make it fail."""
        deadline = time.monotonic() + 2.5 * DELAY
        while time.monotonic() < deadline:
            assert not children(self.pid), "the saver started"
            time.sleep(0.05)
        assert Path(f"/proc/{self.pid}/cmdline").read_bytes(), "idle has ended"


class Idle(RunningIdle):
    """Starts `snakesaver idle`, and returns once it is waiting. `process` is its Popen."""

    def __init__(self, desktop, program=FROM_SOURCE, after=DELAY):
        self.process = desktop.start([*program, "idle", *(["--after", after] if after else [])])

        def waiting():
            assert self.process.poll() is None, self.process.stderr.read()
            own = self.process.pid, *children(self.process.pid)  # A download runs as two processes.
            return next((pid for pid in lock_holders(desktop) if pid in own), None)

        super().__init__(eventually(waiting, "idle was waiting"))
