"""Which monitors there are. Monitors that mirror each other count as one."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from snakesaver.desktop.windows import sdl


class Monitor(NamedTuple):
    """One monitor, or several that mirror each other."""

    number: int  # SDL's. The primary monitor is 0.
    area: Rect  # On the desktop, with that of its mirrors.
    uneven: bool = False  # Whether those mirrors differ in size or place.


def find_monitors() -> list[Monitor]:
    """Return the monitors as they are now, the primary one first."""
    if pygame.display.get_driver() == "x11":  # SDL misses one that is moved or switched off.
        from snakesaver.desktop.windows.x11.screen import monitor_areas

        return merge_mirrors(monitor_areas())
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
