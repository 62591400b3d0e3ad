"""Which monitors there are. Monitors that mirror each other count as one."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from snakesaver.desktop.windows import sdl

if TYPE_CHECKING:
    from snakesaver.desktop.windows.wayland.outputs import Compositor


class Monitor(NamedTuple):
    """One monitor, or several that mirror each other."""

    number: int  # SDL's, where the primary monitor is 0, or else a Wayland output's.
    area: Rect  # On the desktop, with that of its mirrors.
    uneven: bool = False  # Whether those mirrors differ in size or place.
    pixels: tuple[int, int] | None = None  # Its resolution, where it is covered by a layer.


@cache
def compositor() -> "Compositor | None":
    """Return the Wayland compositor of this login, if it has one."""
    if "WAYLAND_DISPLAY" in os.environ:
        from snakesaver.desktop.windows.wayland.outputs import Compositor

        with suppress(ConnectionError):
            return Compositor()
    return None


def has_monitor() -> bool:
    """Return False if a compositor has no monitor, without which SDL cannot start."""
    found = compositor()
    return not found or bool(found.output_numbers())


def find_monitors() -> list[Monitor]:
    """Return the monitors that are on now, the primary one first. There may be none."""
    driver = pygame.display.get_driver()
    if driver == "x11":  # SDL misses one that is moved or switched off.
        from snakesaver.desktop.windows.x11.connection import connection

        return merge_mirrors([Rect(area) for area in connection().monitor_areas()])
    if driver == "wayland" and (found := compositor()) and found.has_layers:
        # A layer shows on one output only, so mirrors are not merged.
        return [Monitor(n, Rect(each.area), False, each.pixels) for n, each in found.outputs()]
    count = pygame.display.get_num_displays()
    return merge_mirrors([sdl.display_bounds(number) for number in range(count)])


def merge_mirrors(areas: Sequence[Rect]) -> list[Monitor]:
    """Return a monitor for each group of areas that mostly show the same part of the desktop."""
    monitors: list[Monitor] = []
    for number, area in enumerate(areas):
        mirrors = [monitor for monitor in monitors if _are_mirrors(monitor.area, area)]
        monitors = [monitor for monitor in monitors if monitor not in mirrors]
        first = min((monitor.number for monitor in mirrors), default=number)
        whole = area.unionall([monitor.area for monitor in mirrors])
        uneven = any(monitor.uneven or monitor.area != area for monitor in mirrors)
        monitors.append(Monitor(first, whole, uneven))
    return sorted(monitors, key=lambda monitor: monitor.number)


def _are_mirrors(one: Rect, other: Rect) -> bool:
    shared = one.clip(other)
    return 2 * shared.w * shared.h > min(one.w * one.h, other.w * other.h)
