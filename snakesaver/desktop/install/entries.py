"""The .desktop files that describe the saver to Linux desktops."""

import re
from pathlib import Path

SUMMARY = "Snake plays itself"
SYSTEM_PROGRAM = "/usr/libexec/xscreensaver/snakesaver"


def _desktop_file(*lines: str) -> str:
    return "\n".join(["[Desktop Entry]", "Type=Application", *lines, ""])


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\")


def _icon_line(program: Path) -> str:
    return _escaped(f"Icon={program.with_name('icon.png')}")


def exec_line(program: Path, arguments: str) -> str:
    quoted = re.sub(r'(["`$\\])', r"\\\1", str(program)).replace("%", "%%")
    # The first word may hold no "=", and GNOME looks it up before it turns "%%" into "%". So such
    # a path goes after a program that does nothing but run it.
    runner = "nice -n 0 " if re.search("[%=]", quoted) else ""
    return _escaped(f'Exec={runner}"{quoted}" {arguments}'.strip())


def menu_entry(name: str, program: Path, arguments: str, category: str) -> str:
    return _desktop_file(
        f"Name={name}",
        f"Comment={SUMMARY}",
        exec_line(program, arguments),
        _icon_line(program),
        f"Categories={category};",
        "StartupWMClass=snakesaver",
    )


def autostart_entry(program: Path) -> str:
    return _desktop_file(
        "Name=Snakesaver",
        "Comment=Starts the screensaver when you are away",
        exec_line(program, "idle"),
        _icon_line(program),
    )


def screensaver_entry() -> str:
    """Return the entry for MATE's and Xfce's lockers, which run savers only from system folders."""
    return _desktop_file(
        "Name=Snakesaver",
        f"Comment={SUMMARY}",
        f"Exec={SYSTEM_PROGRAM} --root",
        f"TryExec={SYSTEM_PROGRAM}",
        "Categories=Screensaver;",
        "OnlyShowIn=MATE;XFCE;",
    )
