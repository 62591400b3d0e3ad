"""The files that describe the saver to Linux desktops."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from snakesaver.settings.kinds import Choice, Number, Switch
from snakesaver.settings.table import TABLE

SUMMARY = "Snake plays itself"
SYSTEM_PROGRAM = "/usr/libexec/xscreensaver/snakesaver"


def _desktop_file(**keys: str) -> str:
    keys = {"Type": "Application", "Comment": SUMMARY, **keys}
    lines = (f"{key}={value}\n".replace("\\", "\\\\") for key, value in keys.items())
    return "[Desktop Entry]\n" + "".join(lines)


def menu_entry(name: str, program: Path, arguments: str, category: str) -> str:
    quoted = re.sub(r'(["`$\\])', r"\\\1", str(program)).replace("%", "%%")
    return _desktop_file(
        Name=name,
        Exec=f'"{quoted}" {arguments}'.strip(),
        Icon=str(program.with_name("icon.png")),
        Categories=f"{category};",
        StartupWMClass="snakesaver",
    )


def screensaver_entry() -> str:
    """For MATE and Xfce, which run savers only from the system's own folder."""
    return _desktop_file(
        Name="Snakesaver",
        Exec=f"{SYSTEM_PROGRAM} --root",
        TryExec=SYSTEM_PROGRAM,
        Categories="Screensaver;",
        OnlyShowIn="MATE;XFCE;",
    )


def options_xml() -> str:
    """What XScreenSaver's own dialog offers. An option left alone passes no flag."""
    root = Element("screensaver", name="snakesaver", _label="Snakesaver")
    SubElement(root, "command", arg="--root")
    for name, default, kind, label, _ in TABLE.values():
        flag = name.replace("_", "-")
        if name == "monitors":  # The host covers them itself.
            continue
        if isinstance(kind, Number):
            limits = {"low": str(kind.least), "high": str(kind.most), "default": str(default)}
            arg = f"--{flag} %"
            SubElement(root, "number", limits, id=name, type="spinbutton", arg=arg, _label=label)
        elif isinstance(kind, Switch):
            SubElement(root, "boolean", {"arg-unset": f"--no-{flag}"}, id=name, _label=label)
        elif isinstance(kind, Choice):
            menu = SubElement(root, "select", id=name)
            SubElement(menu, "option", id=name, _label=f"{label}: as in the settings file")
            for option in kind.options:
                argument = {"arg-set": f"--{flag} {option}"}
                SubElement(menu, "option", argument, id=option, _label=f"{label}: {option}")
        else:
            SubElement(root, "string", id=name, arg=f"--{flag} %", _label=label)
    SubElement(root, "_description").text = f"{SUMMARY}. Options changed here beat settings.toml."
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"
