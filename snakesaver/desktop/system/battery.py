"""Whether the computer's battery is too low to spend on a screensaver."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from snakesaver.desktop.system.login import ask

LOW_PERCENT = 20
POWER_SUPPLIES = Path("/sys/class/power_supply")


def is_low() -> bool:
    percent = _percent_on_a_mac() if sys.platform == "darwin" else _percent_on_linux()
    return percent is not None and percent < LOW_PERCENT


def _percent_on_a_mac() -> float | None:
    """Return the charge that is left, or None on mains power."""
    found = re.search(r"([0-9]+)%; discharging", ask("pmset", "-g", "batt") or "")
    return int(found[1]) if found else None


def _percent_on_linux() -> float | None:
    """Return the charge that is left in all batteries together, or None on mains power."""
    batteries = [
        supply
        for supply in POWER_SUPPLIES.glob("*")
        if _read(supply, "type") == "Battery" and _read(supply, "scope") != "Device"  # A mouse's.
    ]
    if not any(_read(battery, "status") == "Discharging" for battery in batteries):
        return None
    left = whole = 0
    for battery in batteries:
        with suppress(ValueError):  # An empty bay has no figures.
            size = int(_read(battery, "energy_full") or _read(battery, "charge_full") or 1)
            left += size * int(_read(battery, "capacity"))
            whole += size
    return left / whole if whole else None


def _read(supply: Path, name: str) -> str:
    with suppress(OSError):
        return (supply / name).read_text().strip()
    return ""
