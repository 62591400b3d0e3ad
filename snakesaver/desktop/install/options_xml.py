"""The XML from which XScreenSaver and Xfce build their dialogs of the saver's options.

Every option is a menu whose first choice passes no flag, because that is the one control that both
read alike. Xfce makes a checkbox of a text box, passes a checkbox's `arg-unset` when it is ticked,
and passes every spin button's value, changed or not, which would override the settings file.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from snakesaver.desktop.install.entries import SUMMARY
from snakesaver.settings.kinds import Number, Switch
from snakesaver.settings.table import TABLE, Setting

LEFT_TO_THE_HOST = ("monitors", "idle_minutes")
ROUND_NUMBERS = (4, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 160, 200)


def _menu_values(setting: Setting) -> list[str]:
    """Return the values to offer, which are none for a setting that cannot be a menu."""
    kind = setting.kind
    if isinstance(kind, Number):
        within = (number for number in ROUND_NUMBERS if kind.least < number < kind.most)
        numbers = {kind.least, *within, setting.default, kind.most} - {kind.word}
        return [str(value) for value in (kind.word, *sorted(numbers)) if value]
    if isinstance(kind, Switch):
        return ["on", "off"]
    return list(getattr(kind, "options", ()))


def _menu(setting: Setting) -> Element:
    flag = setting.name.replace("_", "-")
    menu = Element("select", id=flag)
    SubElement(menu, "option", id=flag, _label=f"{setting.label}: as in Snakesaver Settings")
    for value in _menu_values(setting):
        argument = {"arg-set": f"--{flag} {value}"}
        label = f"{setting.label}: {value}"
        SubElement(menu, "option", argument, id=f"{flag}-{value}", _label=label)
    return menu


def options_xml() -> str:
    root = Element("screensaver", name="snakesaver", _label="Snakesaver")
    SubElement(root, "command", arg="--root")
    offered = [row for row in TABLE.values() if row.name not in LEFT_TO_THE_HOST]
    menus = [_menu(row) for row in offered if _menu_values(row)]
    columns, half = SubElement(root, "hgroup"), (len(menus) + 1) // 2
    SubElement(columns, "vgroup").extend(menus[:half])
    SubElement(columns, "vgroup").extend(menus[half:])
    description = f"{SUMMARY}. A choice made here overrides the one in Snakesaver Settings."
    SubElement(root, "_description").text = description
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"
