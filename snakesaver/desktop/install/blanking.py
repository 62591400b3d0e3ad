"""When Linux desktops blank or lock the screen by themselves. Nothing here changes a setting."""

import re
from collections.abc import Callable

from snakesaver.desktop.install import session
from snakesaver.desktop.install.state import Blanking

DEFAULT_MINUTES = 5  # Of Plasma's and Xfce's lockers, whose tools print only what was changed.


def _number(answer: str | None, default: int = 0) -> int:
    """Return the number that ends an answer such as "uint32 300"."""
    match = re.search(r"(?:^|\s)([0-9]{1,9})$", answer or "")
    return int(match[1]) if match else default


def _gsetting(schema: str, key: str) -> str | None:
    return session.ask("gsettings", "get", schema, key)


def _gnome() -> list[Blanking]:
    seconds = _number(_gsetting("org.gnome.desktop.session", "idle-delay"))
    return [Blanking("GNOME blanks the screen", seconds)]


def _cinnamon() -> list[Blanking]:
    seconds = _number(_gsetting("org.cinnamon.desktop.session", "idle-delay"))
    return [Blanking("Cinnamon starts its own screensaver", seconds)]


def _mate() -> list[Blanking]:
    if _gsetting("org.mate.screensaver", "idle-activation-enabled") != "true":
        return []
    minutes = _number(_gsetting("org.mate.session", "idle-delay"))
    return [Blanking("MATE starts its own screensaver", 60 * minutes)]


def _xfce() -> list[Blanking]:
    def setting(name: str) -> str | None:
        return session.ask("xfconf-query", "-c", "xfce4-screensaver", "-p", f"/saver/{name}")

    switches = setting("enabled"), setting("idle-activation/enabled")
    if "false" in switches or session.ask("xfce4-screensaver-command", "--query") is None:
        return []
    minutes = _number(setting("idle-activation/delay"), DEFAULT_MINUTES)
    return [Blanking("Xfce starts its own screensaver", 60 * minutes)]


def _plasma() -> list[Blanking]:
    def setting(file: str, groups: list[str], key: str) -> str | None:
        words = ["--file", file, *(f"--group={group}" for group in groups), "--key", key]
        answer = session.ask("kreadconfig6", *words)
        return session.ask("kreadconfig5", *words) if answer is None else answer

    timers = []
    if setting("kscreenlockerrc", ["Daemon"], "Autolock") not in (None, "false"):
        minutes = _number(setting("kscreenlockerrc", ["Daemon"], "Timeout"), DEFAULT_MINUTES)
        timers.append(Blanking("Plasma locks the screen", 60 * minutes))
    if setting("powerdevilrc", ["AC", "Display"], "TurnOffDisplayWhenIdle") != "false":
        seconds = _number(
            setting("powerdevilrc", ["AC", "Display"], "TurnOffDisplayIdleTimeoutSec")
            or setting("powermanagementprofilesrc", ["AC", "DPMSControl"], "idleTime")
        )
        timers.append(Blanking("Plasma turns the display off", seconds))
    return timers


def x_server_timers() -> list[Blanking]:
    """Return the X server's own timers. Under Wayland it has no say."""
    report = "" if session.is_wayland() else session.ask("xset", "q") or ""
    timers = []
    if blank := re.search(r"timeout: +([0-9]+)", report):
        timers.append(Blanking("The X server (`xset s`) blanks the screen", int(blank[1])))
    if "DPMS is Enabled" in report:
        stages = map(int, re.findall(r"(?:Standby|Suspend|Off): +([0-9]+)", report))
        first = min(filter(None, stages), default=0)
        timers.append(Blanking("The X server (`xset dpms`) turns the display off", first))
    return timers


DESKTOPS: dict[str, Callable[[], list[Blanking]]] = {
    "gnome": _gnome,
    "cinnamon": _cinnamon,
    "mate": _mate,
    "xfce": _xfce,
    "kde": _plasma,
}


def desktop_timers() -> list[Blanking]:
    names = session.desktop_names()
    return [timer for name, read in DESKTOPS.items() if name in names for timer in read()]
