"""Real X servers, and the programs that run on them."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pygame
import pytest

from snakesaver.settings.themes import shipped_themes

ROOT = Path(__file__).parents[2]
FROM_SOURCE = [sys.executable, "-m", "snakesaver"]
AURORA = "--theme", "aurora"  # Its background tells the saver from the desktop.
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
# Seconds. Only so that a broken test ends; nothing is timed against it.
PATIENCE = int(os.environ.get("SNAKESAVER_PATIENCE", 30))
KEY_A, KEY_SHIFT, KEY_VOLUME_UP = 30, 42, 115  # The kernel's codes.
X11_KEY_OFFSET = 8
AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]


def need(available, what):
    if not available:
        (pytest.fail if os.environ.get("SNAKESAVER_NO_SKIPS") else pytest.skip)(f"needs {what}")


def need_programs(*programs):
    for program in programs:
        need(shutil.which(program), program)


@contextmanager
def private_home():
    """Keep a command away from the files and the desktop of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(("XDG_", "DBUS_", "SDL_")) or name.endswith("DISPLAY"):
            del os.environ[name]
    with tempfile.TemporaryDirectory() as os.environ["HOME"]:
        yield


def unprivileged(command):
    """XScreenSaver and sway refuse to work as root."""
    return [*AS_NOBODY, *command] if os.geteuid() == 0 else list(command)


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return result


def processes_in_session(leader):
    """The command line of each living process that `leader` started, by its id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = (folder / "stat").read_text().rpartition(")")[2].split()
            if int(fields[3]) == leader.pid and fields[0] != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
    return found


def lit_pixels(picture):
    dark = pygame.mask.from_threshold(picture, (0, 0, 0), (90, 90, 90, 255))
    return picture.width * picture.height - dark.count()


def covered_area(picture, theme="aurora"):
    """The rectangle that a theme's background spans."""
    colour = shipped_themes()[theme].margin
    found = pygame.mask.from_threshold(picture, colour, (1, 1, 1, 255)).get_bounding_rects()
    return found[0].unionall(found) if found else pygame.Rect(0, 0, 0, 0)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGB")


def saved_games(home):
    """Each monitor's game in progress, as it is saved."""
    paths = sorted(home.glob(".local/share/snakesaver/games/*.json"))
    return [json.loads(path.read_text())["game"] for path in paths]


class Desktop(ExitStack):
    """Ends everything that it started."""

    def __init__(self):
        super().__init__()
        # No test may reach the bus of whoever runs it.
        self.env = {name: value for name, value in os.environ.items() if "DBUS_" not in name}

    def start(self, command, env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        process = subprocess.Popen(
            list(map(str, command)), env=self.env | dict(env), start_new_session=True, **options
        )
        self.enter_context(process)
        self.callback(self.stop, process)
        return process

    @staticmethod
    def stop(process):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(2)
        for pid in processes_in_session(process):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def run(self, *command):
        done = subprocess.run(
            list(map(str, command)), env=self.env, capture_output=True, timeout=4 * PATIENCE
        )
        return done.stdout

    def saver(self, *arguments, **options):
        """Start the program. A saver's theme is `aurora`, unless the arguments name another."""
        is_command = arguments and not str(arguments[0]).startswith("-")
        return self.start([*FROM_SOURCE, *([] if is_command else AURORA), *arguments], **options)

    def press_key(self, code=KEY_A):
        self.key(True, code)
        self.key(False, code)

    def screenshot(self):
        return pygame.image.load(io.BytesIO(self.run(*self.screenshot_command)))

    def wait_for_play(self, area=None):
        """Returns a picture once bright things have been seen in three arrangements."""
        seen = set()

        def moving():
            picture = self.screenshot()
            part = picture.subsurface(area) if area else picture
            if lit_pixels(part) > 20:
                seen.add(pixels(part))
            return len(seen) >= 3 and picture

        return eventually(moving, "a game was playing")

    def wait_until_covered(self, area):
        """Waits until a saver in the theme `aurora` reaches every corner of `area`."""
        area, colour = pygame.Rect(area), shipped_themes()["aurora"].margin
        corners = [(x, y) for x in (area.left, area.right - 1) for y in (area.top, area.bottom - 1)]

        def covered():
            picture = self.screenshot()
            return all(picture.get_at(corner)[:3] == colour for corner in corners)

        eventually(covered, f"the saver covered {area}")

    def wait_until_still(self):
        def still():
            before = pixels(self.screenshot())
            time.sleep(0.4)
            return pixels(self.screenshot()) == before

        eventually(still, "the picture stood still")


class XDesktop(Desktop):
    screenshot_command = ("import", "-silent", "-window", "root", "-depth", "8", "ppm:-")

    def __init__(self, size="960x540", server=None):
        super().__init__()
        server = server or ["Xvfb", "-screen", "0", f"{size}x24"]
        need_programs(server[0], "openbox", "xdotool", "wmctrl", "import")
        shared = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-s", "0"]
        self.server = self.start([*server, *shared], stderr=subprocess.DEVNULL)
        self.env["DISPLAY"] = f":{self.server.stdout.readline().strip()}"
        self.start_manager()

    def start_manager(self):
        manager = self.start(["openbox", "--startup", "echo ready"], stderr=subprocess.DEVNULL)
        while manager.stdout.readline() not in ("ready\n", ""):
            pass
        # It sleeps on requests that arrived while it was starting, until another one comes.
        eventually(lambda: self.xdotool("set_desktop", 1, "get_desktop") == "1", "it was awake")

    def xdotool(self, *words):
        return self.run("xdotool", *words).decode().strip()

    def key(self, down, code=KEY_A):
        self.xdotool("keydown" if down else "keyup", f"{code + X11_KEY_OFFSET:02}")

    def click(self):
        self.xdotool("click", 1)

    def move_pointer(self, right=40, down=40):
        self.xdotool("mousemove_relative", "--", right, down)

    def window(self, name):
        def listed():
            lines = self.run("wmctrl", "-l").decode().splitlines()
            return [str(int(line.split()[0], 16)) for line in lines if line.endswith(name)]

        return eventually(listed, f"{name} opened")[0]

    def add_panel(self):
        """Opens a dock that reserves the top of the screen, as a desktop's panel does."""
        need_programs("xterm", "xprop")
        self.start(["xterm", "-T", "Panel", "-geometry", "200x2+0+0"])
        window = self.window("Panel")
        self.xdotool("windowunmap", "--sync", window)
        for name, form, value in (
            ("_NET_WM_WINDOW_TYPE", "32a", "_NET_WM_WINDOW_TYPE_DOCK"),
            ("_NET_WM_STRUT", "32cccc", "0,0,30,0"),
        ):
            self.run("xprop", "-id", window, "-f", name, form, "-set", name, value)
        self.xdotool("windowmap", "--sync", window)

    def window_picture(self, window):
        command = "import", "-silent", "-window", window, "-depth", "8", "ppm:-"
        return pygame.image.load(io.BytesIO(self.run(*command)))


class TwoMonitors(XDesktop):
    """Xvfb always looks like one monitor to SDL; Xorg's dummy driver can be several."""

    CONFIG = (
        'Section "ServerFlags"\nOption "AutoAddDevices" "off"\nEndSection\n'
        'Section "Device"\nIdentifier "card"\nDriver "dummy"\nVideoRam 65536\nEndSection\n'
        'Section "Screen"\nIdentifier "wall"\nDevice "card"\nDefaultDepth 24\n'
        'SubSection "Display"\nDepth 24\nVirtual 3840 1200\nEndSubSection\nEndSection\n'
    )

    monitors = (0, 0, 1024, 768), (1024, 0, 800, 600)

    def __init__(self, folder):
        need_programs("xrandr", "setxkbmap")
        need(
            list(Path("/usr/lib").glob("xorg/modules/drivers/dummy_drv.so")), "Xorg's dummy driver"
        )
        (folder / "xorg.conf").write_text(self.CONFIG)
        files = "-config", folder / "xorg.conf", "-logfile", folder / "xorg.log"
        super().__init__(server=["/usr/lib/xorg/Xorg", *files, "-novtswitch", "-sharevts"])

    def start_manager(self):
        self.switch_monitors_on()
        super().start_manager()

    def switch_monitors_on(self):
        self.run("setxkbmap", "-rules", "evdev", "-model", "pc105", "us")  # The kernel's key codes.
        first, second = (f"{width}x{height}" for _, _, width, height in self.monitors)
        self.run("xrandr", "--output", "DUMMY0", "--mode", first, "--primary")
        self.run("xrandr", "--addmode", "DUMMY1", second)
        self.set_second("--mode", second, "--right-of", "DUMMY0")

    def set_second(self, *how):
        self.run("xrandr", "--output", "DUMMY1", *how)
        self.run("xrandr", "--query")  # Only a probe makes the driver call it connected or not.


def finish(process):
    """Its exit status and stderr, once it and all that it started have gone."""
    _, errors = process.communicate(timeout=PATIENCE)
    eventually(lambda: not processes_in_session(process), "nothing was left running")
    return process.returncode, errors
