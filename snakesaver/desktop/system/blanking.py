"""When desktops blank or lock the screen by themselves. Nothing here changes a setting."""

import os
import re
from typing import NamedTuple

from snakesaver.desktop.system.login import ask, is_wayland

MINUTE = 60
# The tools of Plasma and Xfce print only what the user has changed.
DEFAULT_LOCK_SECONDS = 300
DEFAULT_DISPLAY_SECONDS = 600


class Blanking(NamedTuple):
    """A timer of the desktop's that hides the saver."""

    action: str  # As in "GNOME blanks the screen".
    seconds: int  # 0 means never.


def _seconds(answer: str | None, default: int = 0, unit: int = 1) -> int:
    """Return the time that ends an answer such as "uint32 300" or "0.5", or else `default`."""
    match = re.search(r"(?:^|\s)([0-9]{1,9}(\.[0-9]+)?)$", answer or "")
    return round(float(match[1]) * unit) if match else default


def _gsetting(schema: str, key: str) -> str | None:
    return ask("gsettings", "get", schema, key)


def gnome() -> list[Blanking]:
    seconds = _seconds(_gsetting("org.gnome.desktop.session", "idle-delay"))
    return [Blanking("GNOME blanks the screen", seconds)]


def cinnamon() -> list[Blanking]:
    saver = _gsetting("org.cinnamon.desktop.session", "idle-delay")
    display = _gsetting("org.cinnamon.settings-daemon.plugins.power", "sleep-display-ac")
    return [
        Blanking("Cinnamon starts its own screensaver", _seconds(saver)),
        Blanking("Cinnamon turns the display off", _seconds(display)),
    ]


def mate() -> list[Blanking]:
    if _gsetting("org.mate.screensaver", "idle-activation-enabled") != "true":
        return []
    seconds = _seconds(_gsetting("org.mate.session", "idle-delay"), unit=MINUTE)
    return [Blanking("MATE starts its own screensaver", seconds)]


def xfce() -> list[Blanking]:
    def setting(name: str) -> str | None:
        return ask("xfconf-query", "-c", "xfce4-screensaver", "-p", f"/saver/{name}")

    switches = setting("enabled"), setting("idle-activation/enabled")
    if "false" in switches or ask("xfce4-screensaver-command", "--query") is None:
        return []
    seconds = _seconds(setting("idle-activation/delay"), DEFAULT_LOCK_SECONDS, MINUTE)
    return [Blanking("Xfce starts its own screensaver", seconds)]


def plasma() -> list[Blanking]:
    is_plasma_5 = os.environ.get("KDE_SESSION_VERSION") == "5"

    def setting(file: str, groups: list[str], key: str) -> str | None:
        words = ["--file", file, *(f"--group={group}" for group in groups), "--key", key]
        return ask("kreadconfig5" if is_plasma_5 else "kreadconfig6", *words)

    def is_on(file: str, groups: list[str], key: str) -> bool:
        return setting(file, groups, key) not in (None, "false")

    lock = display = 0
    if is_on("kscreenlockerrc", ["Daemon"], "Autolock"):
        answer = setting("kscreenlockerrc", ["Daemon"], "Timeout")
        lock = _seconds(answer, DEFAULT_LOCK_SECONDS, MINUTE)
    if is_plasma_5:
        display = _seconds(setting("powermanagementprofilesrc", ["AC", "DPMSControl"], "idleTime"))
    elif is_on("powerdevilrc", ["AC", "Display"], "TurnOffDisplayWhenIdle"):
        answer = setting("powerdevilrc", ["AC", "Display"], "TurnOffDisplayIdleTimeoutSec")
        display = _seconds(answer, DEFAULT_DISPLAY_SECONDS)
    return [
        Blanking("Plasma locks the screen", lock),
        Blanking("Plasma turns the display off", display),
    ]


def x_server() -> list[Blanking]:
    """Return the X server's own timers. Under Wayland it has no say."""
    report = "" if is_wayland() else ask("xset", "q") or ""
    timers = []
    if blank := re.search(r"timeout: +([0-9]+)", report):
        timers.append(Blanking("The X server (`xset s`) blanks the screen", int(blank[1])))
    if "DPMS is Enabled" in report:
        stages = map(int, re.findall(r"(?:Standby|Suspend|Off): +([0-9]+)", report))
        first = min(filter(None, stages), default=0)
        timers.append(Blanking("The X server (`xset dpms`) turns the display off", first))
    return timers
