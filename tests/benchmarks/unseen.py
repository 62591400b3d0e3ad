"""What the saver costs while GNOME's display is off: python -m tests.benchmarks.unseen

It runs on two monitors of a headless GNOME Shell. CPU is the saver's own share of a core.
"""

import argparse
import time

from tests.benchmarks.meters import cpu_seconds, print_row
from tests.desktop.gnome import Gnome
from tests.desktop.harness import private_home
from tests.desktop.probe import STILL_SECONDS, Probe

WARM_UP_SECONDS = 3
LOOK_SECONDS = 0.01
LONGEST_WAIT = 10


def share_of_a_core(saver, seconds):
    before = cpu_seconds([saver.process.pid])
    time.sleep(seconds)
    return (cpu_seconds([saver.process.pid]) - before) / seconds


def seconds_until_last_work(saver):
    """Return how long the saver goes on playing."""
    began = last_worked = time.monotonic()
    advances = saver.counts.advances
    while time.monotonic() < min(last_worked + STILL_SECONDS, began + LONGEST_WAIT):
        time.sleep(LOOK_SECONDS)
        if saver.counts.advances != advances:
            advances, last_worked = saver.counts.advances, time.monotonic()
    return last_worked - began


def seconds_until_next_frame(saver):
    began, frames = time.monotonic(), saver.counts.frames
    while saver.counts.frames == frames and time.monotonic() < began + LONGEST_WAIT:
        time.sleep(LOOK_SECONDS)
    return time.monotonic() - began


def measure(gnome, scene, seconds):
    saver = Probe(gnome, "--screensaver", "--seed", "1", "--scene", scene)
    saver.wait_until_playing()
    time.sleep(WARM_UP_SECONDS)
    lit = share_of_a_core(saver, seconds)
    gnome.set_display_power(on=False)
    stopping = seconds_until_last_work(saver)
    dark = share_of_a_core(saver, seconds)
    gnome.set_display_power(on=True)
    resuming = seconds_until_next_frame(saver)
    saver.end()
    return f"{lit:.2%}", f"{dark:.2%}", f"{dark / lit:.3f}", f"{stopping:.2f}", f"{resuming:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10)
    seconds = parser.parse_args().seconds
    columns = "CPU, display on", "CPU, display off", "Off / on", "Stops after s", "Resumes after s"
    print_row("Scene", *columns, heading=True)
    with private_home(), Gnome() as gnome:
        gnome.set_overview(False)
        for scene in ("solo", "evolution"):
            print_row(scene, *measure(gnome, scene, seconds))


if __name__ == "__main__":
    main()
