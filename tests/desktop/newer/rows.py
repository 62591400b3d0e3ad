"""The conformance test's rows for Debian 13's desktops. Start it with `run`, which is beside it."""

import os
from contextlib import closing

from snakesaver.desktop.system.dbus import Bus, Service
from snakesaver.desktop.system.desktops import CINNAMON
from tests.desktop.harness import PATIENCE, QUIET, eventually, unprivileged
from tests.desktop.rows import LOCKED_COLOUR, GnomeRow, KWinRow, SwayRow, X11Row
from tests.desktop.virtual_input import VirtualInput
from tests.desktop.wayland import Compositor

CINNAMON_SAVER = Service.named("org.cinnamon.ScreenSaver")
HYPRLAND_CONFIG = """
monitor = Virtual-1, disable
monitor = FIRST, 480x360@10, 0x0, 1
monitor = SECOND, 320x240@10, 480x0, 1
windowrule = match:class negative:witness, idle_inhibit fullscreen
animations:enabled = false
decoration:blur:enabled = false
decoration:shadow:enabled = false
ecosystem:no_donation_nag = true
ecosystem:no_update_news = true
misc:disable_hyprland_guiutils_check = true
misc:disable_hyprland_logo = true
misc:disable_splash_rendering = true
misc:disable_watchdog_warning = true
misc:enable_anr_dialog = false
render:cm_enabled = false
xwayland:enabled = false
"""


class Gnome48(GnomeRow):
    session_command = ("/usr/libexec/gnome-session-binary",)

    def lock(self):
        """The shell makes its lock screen only under GDM, and its modules are now read-only."""
        module = "import('resource:///org/gnome/shell/ui/screenShield.js')"
        shield = f"{module}.then(found => globalThis.shield = new found.ScreenShield())"
        assert self.evaluate(f"{shield}.then(made => made.lock(false) ?? true)")


class KWin6(KWinRow):
    """It leaves its host's pointer as it was when it hides its own, so it draws one instead."""

    def open(self):
        self.env["KWIN_FORCE_SW_CURSOR"] = "1"
        super().open()

    pointer_is_shown = SwayRow.pointer_is_shown


class Cinnamon(X11Row):
    manager = ("cinnamon", "--x11", "--replace", "--sm-disable")

    def start_manager(self):
        super().start_manager()
        self.bus = self.enter_context(closing(Bus(self.env["DBUS_SESSION_BUS_ADDRESS"], PATIENCE)))
        eventually(lambda: self.bus.get(CINNAMON, "OverviewActive") is False, "it had started")
        self.switch_monitors_on()  # It has chosen sizes of its own.

    def lock(self):
        os.chown(self.folder, 65534, 65534)
        nobody = {"HOME": str(self.folder), "USER": "nobody"}  # It locks nothing for root.
        self.start(unprivileged(["cinnamon-screensaver"]), nobody, **QUIET)
        eventually(lambda: self.bus.has_owner(CINNAMON_SAVER.name), "the locker had started")
        self.bus.call(CINNAMON_SAVER, "Lock", "s", "")


class Hyprland(Compositor):
    """It runs only in the virtual machine. Its lock comes from hypridle."""

    monitors, untried = ((0, 0, 480, 360), (480, 0, 320, 240)), ()
    screenshot_command = ("grim", "-t", "ppm", "-")

    def open(self):
        os.chown(self.folder, 65534, 65534)
        (config := self.folder / "hyprland.conf").write_text(HYPRLAND_CONFIG)
        command = unprivileged(["Hyprland", "--config", config])
        self.server = self.start_logged(command, {"HOME": str(self.folder), "LP_NUM_THREADS": "0"})
        socket = self.wait_for_startup(lambda: next(self.folder.glob("hypr/*/.socket.sock"), None))
        self.env |= {
            "XDG_CURRENT_DESKTOP": "Hyprland",
            "HYPRLAND_INSTANCE_SIGNATURE": socket.parent.name,
            "WAYLAND_DISPLAY": "wayland-1",
        }
        self.wait_for_startup(lambda: b"Virtual-1" in self.run("hyprctl", "monitors", "all"))
        for name in ("FIRST", "SECOND"):
            self.run("hyprctl", "output", "create", "headless", name)
        self.wait_for_startup(lambda: b"SECOND" in self.run("hyprctl", "monitors"))
        assert not (errors := self.run("hyprctl", "configerrors").strip()), errors
        self.run("hyprctl", "dismissnotify")
        devices = self.enter_context(closing(VirtualInput(self.env)))
        self.key, self.click, self.move_pointer = devices.key, devices.click, devices.move_pointer

    pointer_is_shown = SwayRow.pointer_is_shown

    def lock(self):
        listener = f"listener {{\ntimeout = 2\non-timeout = swaylock --color {LOCKED_COLOUR}\n}}\n"
        (config := self.folder / "hypridle.conf").write_text(listener)
        self.start_logged(["hypridle", "--config", config])
