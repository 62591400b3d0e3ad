"""When the battery counts as low."""

import sys

import pytest

from snakesaver.desktop.system import battery
from tests.desktop.test_install_desktops import stand_in

MAINS = {"type": "Mains", "online": 1}
MOUSE = {"type": "Battery", "scope": "Device", "status": "Discharging", "capacity": 3}
EMPTY_BAY = {"type": "Battery", "status": "Unknown"}


def cell(capacity, status="Discharging", **more):
    return {"type": "Battery", "status": status, "capacity": capacity, **more}


@pytest.mark.parametrize(
    ("supplies", "is_low"),
    [
        ([], False),
        ([cell(4)], True),
        ([cell(19), EMPTY_BAY], True),
        ([cell(20)], False),
        ([cell(4, "Charging"), MAINS], False),
        ([MOUSE, MAINS], False),
        ([cell(5, energy_full=70), cell(100, "Not charging", energy_full=24)], False),
        ([cell(5, energy_full=70), cell(50, "Not charging", energy_full=24)], True),
    ],
)
def test_on_linux_it_is_all_the_computers_own_batteries_together(
    tmp_path, monkeypatch, supplies, is_low
):
    monkeypatch.setattr(battery, "POWER_SUPPLIES", tmp_path / "supplies")
    for number, supply in enumerate(supplies):
        folder = battery.POWER_SUPPLIES / str(number)
        folder.mkdir(parents=True)
        for name, value in supply.items():
            (folder / name).write_text(f"{value}\n")
    assert battery.is_low() == is_low


@pytest.mark.parametrize(
    ("state", "is_low"),
    [("4%; discharging", True), ("100%; discharging", False), ("4%; charging", False)],
)
def test_on_a_mac_it_is_what_pmset_says(tmp_path, monkeypatch, state, is_low):
    answer = f" -InternalBattery-0 (id=4653155)\t{state}; 0:12 remaining present: true"
    stand_in(tmp_path, monkeypatch, "pmset", {"-g batt": answer})
    monkeypatch.setattr(sys, "platform", "darwin")
    assert battery.is_low() == is_low
