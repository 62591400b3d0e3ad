"""All that is particular to each Linux desktop, one row each. An unlisted one works as well."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from snakesaver.desktop.system import blanking
from snakesaver.desktop.system.blanking import Blanking
from snakesaver.desktop.system.dbus import Bus, Service


class StartupFile(NamedTuple):
    """Where a desktop that runs no autostart entries takes commands."""

    name: str  # Under ~/.config.
    line: str
    replaces_default: bool = False  # Whether the system's own file is ignored once this exists.

    @property
    def path(self) -> Path:
        return platformdirs.user_config_path() / self.name

    def line_for(self, command: str) -> str:
        if self.path.suffix == ".lua":  # There it stands in a string.
            command = command.replace("\\", "\\\\").replace('"', '\\"')
        return self.line.format(command)


class Desktop(NamedTuple):
    """People mix desktops' parts, so every row's services and lockers are asked everywhere."""

    name: str  # As in XDG_CURRENT_DESKTOP, in lower case.
    variable: str = ""  # An environment variable that it sets, for where that name is missing.
    startup: tuple[StartupFile, ...] = ()  # The first that exists is used, or else the last.
    has_own_locker: bool = False  # If so, a ~/.xscreensaver is no sign of XScreenSaver.
    blanking: Callable[[], list[Blanking]] = list  # Reads when it blanks or locks by itself.
    idle_monitor: str = ""  # The name on the bus of one like Mutter's.
    inhibitors: tuple[tuple[Any, ...], ...] = ()  # Arguments of a `Bus.call` that finds one.
    lockers: tuple[Service, ...] = ()  # Each has GetActive.
    locker_programs: tuple[str, ...] = ()  # Wayland lockers, which show only as processes.
    overviews: tuple[tuple[Service, str], ...] = ()  # Properties that are true while one is open.


FREEDESKTOP_SAVER = Service.named("org.freedesktop.ScreenSaver")
GNOME_SAVER = Service.named("org.gnome.ScreenSaver")
GNOME_SHELL = Service.named("org.gnome.Shell")
GNOME_SESSION = Service.named("org.gnome.SessionManager")  # Cinnamon and MATE have it too.
GNOME_INHIBIT_IDLE = 8
CINNAMON = Service.named("org.Cinnamon")
MATE_SAVER = Service.named("org.mate.ScreenSaver")
PLASMA_POWER = Service.named("org.kde.Solid.PowerManagement.PolicyAgent")
PLASMA_CHANGE_SCREEN_SETTINGS = 4
XFCE_SAVER = Service.named("org.xfce.ScreenSaver")
XFCE_POWER = Service.named("org.freedesktop.PowerManagement.Inhibit")._replace(
    name="org.xfce.PowerManager"  # Plasma has the same interface, but for music as well as video.
)

DESKTOPS = (
    Desktop(
        "gnome",
        has_own_locker=True,
        blanking=blanking.gnome,
        idle_monitor="org.gnome.Mutter.IdleMonitor",
        inhibitors=((GNOME_SESSION, "IsInhibited", "u", GNOME_INHIBIT_IDLE),),
        # The shell answers too, and the other name is started only on demand.
        lockers=(GNOME_SAVER._replace(name=GNOME_SHELL.name), GNOME_SAVER),
        overviews=((GNOME_SHELL, "OverviewActive"),),
    ),
    Desktop(
        "cinnamon",
        has_own_locker=True,
        blanking=blanking.cinnamon,
        idle_monitor="org.cinnamon.Muffin.IdleMonitor",
        lockers=(Service.named("org.cinnamon.ScreenSaver"),),
        overviews=((CINNAMON, "OverviewActive"), (CINNAMON, "ExpoActive")),
    ),
    Desktop(
        "kde",
        has_own_locker=True,
        blanking=blanking.plasma,
        inhibitors=((PLASMA_POWER, "HasInhibition", "u", PLASMA_CHANGE_SCREEN_SETTINGS),),
        lockers=(FREEDESKTOP_SAVER,),
    ),
    Desktop(
        "mate",
        has_own_locker=True,
        blanking=blanking.mate,
        inhibitors=((MATE_SAVER, "GetInhibitors"),),
        lockers=(MATE_SAVER,),
    ),
    Desktop(
        "xfce",
        has_own_locker=True,
        blanking=blanking.xfce,
        inhibitors=((XFCE_POWER, "HasInhibit"), (XFCE_SAVER, "GetInhibitors")),
        lockers=(XFCE_SAVER,),
    ),
    Desktop("budgie", has_own_locker=True),
    Desktop("cosmic", has_own_locker=True),
    Desktop("deepin", has_own_locker=True),
    Desktop("pantheon", has_own_locker=True),
    Desktop("unity", has_own_locker=True),
    Desktop("lxde"),
    Desktop("lxqt"),
    Desktop(
        "sway",
        variable="SWAYSOCK",
        startup=(StartupFile("sway/config", "exec {}", replaces_default=True),),
        locker_programs=("swaylock", "gtklock"),
    ),
    Desktop(
        "hyprland",
        variable="HYPRLAND_INSTANCE_SIGNATURE",
        startup=(
            StartupFile(
                "hypr/hyprland.lua", 'hl.on("hyprland.start", function() hl.exec_cmd("{}") end)'
            ),
            StartupFile("hypr/hyprland.conf", "exec-once = {}"),
        ),
        locker_programs=("hyprlock",),
    ),
    Desktop(
        "i3",
        variable="I3SOCK",
        startup=(StartupFile("i3/config", "exec --no-startup-id {}", replaces_default=True),),
    ),
    Desktop(
        "river",
        startup=(StartupFile("river/init", "{} &", replaces_default=True),),
        locker_programs=("waylock",),
    ),
    Desktop("labwc", startup=(StartupFile("labwc/autostart", "{} &"),)),
    Desktop("openbox", startup=(StartupFile("openbox/autostart", "{} &"),)),
)
LOCKERS = [locker for desktop in DESKTOPS for locker in desktop.lockers]


def current() -> list[Desktop]:
    """Return the rows of this login, the one that started it first. Xfce may run i3, say."""
    listed = os.environ.get("XDG_CURRENT_DESKTOP") or os.environ.get("DESKTOP_SESSION", "")
    names = [name.removeprefix("x-") for name in listed.lower().split(":")]
    names += [desktop.name for desktop in DESKTOPS if os.environ.get(desktop.variable)]
    rows = {desktop.name: desktop for desktop in DESKTOPS}
    return [rows[name] for name in dict.fromkeys(names) if name in rows]


def blanking_timers() -> list[Blanking]:
    """Return this desktop's own timers."""
    return [timer for desktop in current() for timer in desktop.blanking()]


def close_overviews(bus: Bus) -> None:
    """Close any overview, where a window is a thumbnail that gets no input."""
    for desktop in DESKTOPS:
        for service, name in desktop.overviews:
            if bus.get(service, name):
                bus.set(service, name, "b", False)
