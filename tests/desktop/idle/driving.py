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
    """A bare X11 desktop that is driven as the compositors are."""

    def __init__(self):
        super().__init__()
        add_session_bus(self)
        self.bus_address = self.env["DBUS_SESSION_BUS_ADDRESS"]

    def press_key(self):
        self.xdotool("key", "a")

    def move_pointer(self, right=40, down=40):
        self.xdotool("mousemove_relative", "--", right, down)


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
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


class Idle:
    """`snakesaver idle`, once it is waiting. `process` is its Popen."""

    def __init__(self, desktop, program=FROM_SOURCE, after=DELAY):
        self.process = desktop.start([*program, "idle", *(["--after", after] if after else [])])
        self.pid = self.process.pid
        folder = Path(desktop.env["XDG_RUNTIME_DIR"])

        def waiting():
            assert self.process.poll() is None, self.process.stderr.read()
            locks = [path.read_text() for path in folder.glob("snakesaver-idle-*.lock")]
            return any(text.startswith(f"{self.pid} ") for text in locks)

        eventually(waiting, "idle was waiting")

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
        assert self.process.poll() is None
