"""A real GNOME Shell, headless, with gnome-session when a test logs in."""

import json
from pathlib import Path

import pygame
from jeepney import DBusAddress, new_method_call

from snakesaver.desktop.system.dbus import Bus, Service
from tests.desktop.harness import KEY_A, KEY_SHIFT, PATIENCE, eventually, need_programs
from tests.desktop.virtual_input import LEFT_BUTTON
from tests.desktop.wayland import Compositor

SHELL = Service.named("org.gnome.Shell")
SCREENSHOT = Service.named("org.gnome.Shell.Screenshot")
SESSION = Service.named("org.gnome.SessionManager")
REMOTE_DESKTOP = Service.named("org.gnome.Mutter.RemoteDesktop")
DISPLAY_CONFIG = Service.named("org.gnome.Mutter.DisplayConfig")
# The shell makes its lock screen only under GDM.
ADD_LOCK_SCREEN = "!!(Main.screenShield = new imports.ui.screenShield.ScreenShield())"


class Gnome(Compositor):
    """It starts with the overview open, as after a login. `bus` is a connection to its bus."""

    session_command = "gnome-session", "--builtin"

    def __init__(self, monitors=("1280x720", "1024x768")):
        super().__init__()
        self._monitors = monitors

    def open(self):
        need_programs("gnome-shell", "Xwayland")
        self.env |= {
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_CONFIG_DIRS": str(self.folder / "nothing"),
            "GSETTINGS_BACKEND": "keyfile",
            "NO_AT_BRIDGE": "1",
        }
        self.bus = Bus(self.bus_address, PATIENCE)
        self.callback(self.bus.close)
        try:
            self._start_shell()
        except TimeoutError:  # Now and then the shell hangs as it starts, before any saver has run.
            self.stop(self.server)
            self._start_shell()
        self.env["WAYLAND_DISPLAY"] = "wayland-gnome"
        for name in ("DISPLAY", "XAUTHORITY"):
            self.env[name] = self.evaluate(f"GLib.getenv('{name}')")
        path = self.bus.call(REMOTE_DESKTOP, "CreateSession")
        self._input = Service(REMOTE_DESKTOP.name, path, f"{REMOTE_DESKTOP.name}.Session")
        self.bus.call(self._input, "Start")
        # Each virtual device comes into being at its first use.
        self.move_pointer(200, 200)
        self.press_key(KEY_SHIFT)

    def _start_shell(self):
        self.server = self.start_logged(
            [
                *("gnome-shell", "--headless", "--wayland", "--unsafe-mode"),
                *("--wayland-display", "wayland-gnome"),
                *(f"--virtual-monitor={size}" for size in self._monitors),
            ]
        )
        self.wait_for_startup(lambda: self.evaluate("Main.layoutManager._startingUp") is False)

    def log_in(self):
        """Start gnome-session, which runs the autostart entries and keeps the inhibitors."""
        need_programs("gnome-session")
        sessions = Path(self.env["HOME"], ".config/gnome-session/sessions")
        sessions.mkdir(parents=True, exist_ok=True)
        (sessions / "bare.session").write_text("[GNOME Session]\nName=Bare\nRequiredComponents=\n")
        options = "--disable-acceleration-check", "--session=bare"
        session = self.start_logged([*self.session_command, *options])
        eventually(lambda: self.bus.call(SESSION, "IsSessionRunning"), "the session was running")
        return session

    def evaluate(self, code):
        """Return the value of a JavaScript expression in the shell, or None."""
        address = DBusAddress(SHELL.path, SHELL.name, SHELL.interface)
        message = new_method_call(address, "Eval", "s", (code,))
        reply = self.bus.connection.send_and_get_reply(message, timeout=PATIENCE).body
        return json.loads(reply[1]) if reply[0] is True and reply[1] else None

    def windows(self):
        """Return the class of each window that is open."""
        return self.evaluate("global.get_window_actors().map(a => a.meta_window.get_wm_class())")

    def screenshot(self, with_pointer=False):
        path = str(self.folder / "screenshot.png")
        assert self.bus.call(SCREENSHOT, "Screenshot", "bbs", with_pointer, False, path)
        return pygame.image.load(path)

    def key(self, down, code=KEY_A):
        self.bus.call(self._input, "NotifyKeyboardKeycode", "ub", code, down)

    def click(self):
        for down in (True, False):
            self.bus.call(self._input, "NotifyPointerButton", "ib", LEFT_BUTTON, down)

    def move_pointer(self, right=40, down=40):
        self.bus.call(self._input, "NotifyPointerMotionRelative", "dd", right, down)

    def set_overview(self, shown):
        self.bus.set(SHELL, "OverviewActive", "b", shown)
        settled = "Main.overview.animationInProgress ? null : Main.overview.visible"
        eventually(lambda: self.evaluate(settled) is shown, "the overview had moved")

    def set_display_power(self, on):
        self.bus.set(DISPLAY_CONFIG, "PowerSaveMode", "i", 0 if on else 3)
