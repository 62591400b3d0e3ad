"""Real Wayland compositors, each with a runtime folder and a message bus of its own."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.desktop.harness import (
    KEY_A,
    Desktop,
    XDesktop,
    eventually,
    need_programs,
    unprivileged,
)
from tests.desktop.virtual_input import VirtualInput

# It names no services, so the bus starts no program that the test does not know of.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow user="*"/><allow own="*"/>
<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


def add_session_bus(desktop):
    """Give a desktop a runtime folder and a bus, which stands for the system's bus too."""
    need_programs("dbus-daemon")
    # A test's own folder has too long a name for a socket.
    folder = Path(desktop.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
    (folder / "bus.conf").write_text(BUS_CONFIG.format(folder=folder))
    command = "dbus-daemon", "--config-file", folder / "bus.conf", "--print-address"
    address = desktop.start(command, stderr=subprocess.DEVNULL).stdout.readline().strip()
    desktop.env.pop("SWAYSOCK", None)  # That of whoever runs the tests.
    desktop.env |= {
        "XDG_RUNTIME_DIR": str(folder),
        "DBUS_SESSION_BUS_ADDRESS": address,
        "DBUS_SYSTEM_BUS_ADDRESS": address,
    }
    return folder


class Compositor(Desktop):
    """Use it in a `with`, which starts it. `server` is its process, and `log` its output."""

    def __enter__(self):
        try:
            self.folder = add_session_bus(self)
            self.bus_address = self.env["DBUS_SESSION_BUS_ADDRESS"]
            self.log = self.folder / "log"
            self.env["XDG_SESSION_TYPE"] = "wayland"
            self.open()
        except BaseException:
            self.close()
            raise
        return self

    def start_logged(self, command, env=()):
        """Their children outlive some of these programs, and would hold a pipe open."""
        with self.log.open("a") as log:
            return self.start(command, env, stdout=log, stderr=log)

    def wait_for_startup(self, condition):
        def ready():
            assert self.server.poll() is None, self.log.read_text()
            return condition()

        return eventually(ready, "the compositor had started")


class Sway(Compositor):
    """A headless sway without XWayland. A screenshot shows its monitors side by side."""

    screenshot_command = ("grim", "-t", "ppm", "-")

    def __init__(self, monitors=("960x540",), config=""):
        super().__init__()
        self._monitors, self._config = monitors, config

    def open(self):
        need_programs("sway", "swaymsg", "grim", "setpriv")
        lines, left = ["xwayland disable", "swaybg_command -"], 0
        for number, size in enumerate(self._monitors, 1):
            lines.append(f"output HEADLESS-{number} resolution {size} position {left} 0")
            left += int(size.partition("x")[0])
        (self.folder / "sway.conf").write_text("\n".join([*lines, self._config]))
        if os.geteuid() == 0:
            os.chown(self.folder, 65534, 65534)
        self.env |= {"XDG_CURRENT_DESKTOP": "sway", "SWAYSOCK": str(self.folder / "sway.sock")}
        backend = {
            "WLR_BACKENDS": "headless",
            "WLR_HEADLESS_OUTPUTS": str(len(self._monitors)),
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }
        command = unprivileged(["sway", "-c", self.folder / "sway.conf"])
        self.server = self.start_logged(command, backend)
        self.wait_for_startup(lambda: b"HEADLESS-1" in self.run("swaymsg", "-t", "get_outputs"))
        self.env["WAYLAND_DISPLAY"] = next(self.folder.glob("wayland-?")).name
        devices = self.enter_context(closing(VirtualInput(self.env)))
        self.key, self.click, self.move_pointer = devices.key, devices.click, devices.move_pointer


class KWin(Compositor):
    """KWin with XWayland, nested in the X server `host`, which gives it its input."""

    options = ("--no-lockscreen",)

    def __init__(self, size="960x540"):
        super().__init__()
        self._size = size

    def open(self):
        need_programs("kwin_wayland", "Xwayland")
        self.host = self.enter_context(XDesktop(self._size))
        self.host.run("xset", "r", "off")  # KWin would see a held key go up and down.
        # The original asks for a capability that a container cannot grant. A copy asks for none.
        program = shutil.copy(shutil.which("kwin_wayland"), self.folder)
        width, height = self._size.split("x")
        report = self.folder / "display"
        self.env["XDG_CURRENT_DESKTOP"] = "KDE"
        self.server = self.start_logged(
            [
                *(program, "--x11-display", self.host.env["DISPLAY"], "--socket", "wayland-kwin"),
                *("--width", width, "--height", height, "--xwayland", *self.options),
                f'sh -c "echo $DISPLAY >{report}"',
            ],
            {"KWIN_COMPOSE": "Q"},
        )
        display = self.wait_for_startup(lambda: report.exists() and report.read_text().strip())
        self.env |= {"WAYLAND_DISPLAY": "wayland-kwin", "DISPLAY": display}
        window = eventually(lambda: self.host.xdotool("getactivewindow"), "KWin had a window")
        self.host.run("wmctrl", "-i", "-r", window, "-b", "add,fullscreen")

    def screenshot(self):
        return self.host.screenshot()

    def key(self, down, code=KEY_A):
        self.host.key(down, code)

    def click(self):
        self.host.click()

    def move_pointer(self, right=40, down=40):
        self.host.move_pointer(right, down)
