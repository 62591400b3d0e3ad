"""The desktops of the conformance test, one row each.

A row is a `Desktop` that takes no arguments. Beside `key`, `click` and `move_pointer` it has its
`monitors` as they lie in a screenshot, `pointer_is_shown`, `lock`, and the promises that are
`untried` on it. The pointer is in the top left corner when it is asked about.
"""

import tempfile
from contextlib import closing
from pathlib import Path

import pygame
from Xlib.display import Display
from Xlib.protocol import rq

from snakesaver.desktop.system.dbus import Bus, Service
from tests.desktop.gnome import ADD_LOCK_SCREEN, Gnome
from tests.desktop.harness import PATIENCE, QUIET, TwoMonitors, eventually, need_programs
from tests.desktop.wayland import KWin, Sway, add_session_bus

MONITORS = (0, 0, 800, 600), (800, 0, 640, 480)
SIZES = [f"{width}x{height}" for _, _, width, height in MONITORS]
LOCKED_COLOUR = "500050"


class GetCursorImage(rq.ReplyRequest):
    """The one request of XFixes that python-xlib lacks here."""

    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(4), rq.RequestLength())
    _header = rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.Pad(28)
    _reply = rq.Struct(*_header, rq.List("pixels", rq.Card32Obj))


def x_pointer_is_shown(desktop):
    with closing(Display(desktop.env["DISPLAY"])) as display:
        display.xfixes_query_version()
        opcode = display.display.get_extension_major("XFIXES")
        return any(p >> 24 for p in GetCursorImage(display=display.display, opcode=opcode).pixels)


def corner_is_marked(picture):
    corner = picture.subsurface(0, 0, 6, 10)
    return pygame.mask.from_threshold(corner, corner.get_at((5, 0)), (24, 24, 24)).count() < 60


class X11Row(TwoMonitors):
    """Set `manager` to a window manager's command, and `helpers` to those that start before it."""

    monitors, untried, helpers = MONITORS, (), ()

    def __init__(self):
        need_programs(self.manager[0], *(helper[0] for helper in self.helpers))
        folder = tempfile.TemporaryDirectory()
        super().__init__(Path(folder.name))
        self.callback(folder.cleanup)

    def start_manager(self):
        self.switch_monitors_on()
        self.folder = add_session_bus(self)
        self.run("xset", "s", 3600)  # With no timeout, a fullscreen window passes for a slide show.
        for command in (*self.helpers, self.manager):
            self.start(command, **QUIET)
        eventually(lambda: self.run("wmctrl", "-m"), "the window manager had started")

    pointer_is_shown = x_pointer_is_shown

    def lock(self):
        need_programs("i3lock")
        self.start(["i3lock", "--nofork", "--color", LOCKED_COLOUR], **QUIET)


class Openbox(X11Row):
    manager = ("openbox",)


class OpenboxUnderACompositor(Openbox):
    helpers = (("xcompmgr",),)


class I3(X11Row):
    manager = ("i3", "-c", Path(__file__).with_name("i3.conf"))


class IceWM(X11Row):
    manager = ("icewm",)


class Fluxbox(X11Row):
    manager = ("fluxbox",)

    def start_manager(self):
        # Or it opens a dialog to say that it cannot set a wallpaper.
        (folder := Path(self.env["HOME"], ".fluxbox")).mkdir(exist_ok=True)
        (folder / "overlay").write_text("background: unset\n")
        super().start_manager()


class Awesome(X11Row):
    manager = ("awesome",)


class Xfwm4(X11Row):
    # It needs its settings' service, which a session's own bus would start.
    manager = ("dbus-run-session", "xfwm4", "--vblank=off")


class SwayRow(Sway):
    """It has the rule by which many people keep the screen awake for videos."""

    monitors, untried = MONITORS, ()

    def __init__(self):
        super().__init__(SIZES, 'for_window [app_id="^(?!witness)"] inhibit_idle fullscreen')

    def pointer_is_shown(self):
        return corner_is_marked(self.screenshot())

    def lock(self):
        need_programs("swaylock")
        self.start_logged(["swaylock", "--color", LOCKED_COLOUR])


class KWinRow(KWin):
    monitors, untried, options = MONITORS[:1], (), ()
    locker_is_blank = True  # Its prompt needs the rest of Plasma.

    def __init__(self):
        super().__init__(SIZES[0])

    def pointer_is_shown(self):
        return x_pointer_is_shown(self.host)

    def lock(self):
        with closing(Bus(self.bus_address, PATIENCE)) as bus:
            bus.call(Service.named("org.freedesktop.ScreenSaver"), "Lock")


class GnomeRow(Gnome):
    monitors, untried = MONITORS, ()

    def __init__(self):
        super().__init__(SIZES)

    def open(self):
        super().open()
        self.log_in()  # The session keeps the inhibitors.
        self.evaluate("Main.messageTray.bannerBlocked = true")
        self.evaluate("Main.layoutManager.hotCorners.forEach(corner => corner?.destroy())")
        self.set_overview(False)

    def pointer_is_shown(self):
        return corner_is_marked(self.screenshot(with_pointer=True))

    def lock(self):
        assert self.evaluate(ADD_LOCK_SCREEN)
        self.evaluate("Main.screenShield.lock(false)")


ROWS = {
    "Openbox": Openbox,
    "Openbox with xcompmgr": OpenboxUnderACompositor,
    "i3": I3,
    "IceWM": IceWM,
    "Fluxbox": Fluxbox,
    "awesome": Awesome,
    "xfwm4": Xfwm4,
    "sway": SwayRow,
    "KWin": KWinRow,
    "GNOME": GnomeRow,
}
