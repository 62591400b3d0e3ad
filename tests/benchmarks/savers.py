"""What whole savers cost on a virtual screen, ours beside XScreenSaver's."""

import mmap
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import (
    FROM_SOURCE,
    QUIET,
    ROOT,
    TwoMonitors,
    XDesktop,
    processes_in_session,
)
from tests.view.frames import STYLES

WARM_UP, MEASURED = 3, 6
ROUNDS = 3  # Taken in turns, because the cost of waking up drifts from minute to minute.
RIVALS = ("galaxy", "popsquares", "hexadrop")
OURS = [*FROM_SOURCE, "--seed", "1"]
PACKAGED = ROOT / "dist/snakesaver"


def cost(desktop, saver):
    """Percent of one core for the saver and the X server together, and the saver's memory."""
    time.sleep(WARM_UP)
    pids = list(processes_in_session(saver))
    before = cpu_seconds([*pids, desktop.server.pid])
    time.sleep(MEASURED)
    used = cpu_seconds([*pids, desktop.server.pid]) - before
    return 100 * used / MEASURED, resident_mb(pids)


def measure(command, size="1920x1080", leaves_on_escape=True):
    """CPU, memory, seconds to the first frame, and seconds to leave."""
    with tempfile.TemporaryDirectory() as folder:
        server = ["Xvfb", "-screen", "0", f"{size}x24", "-fbdir", folder]
        with XDesktop(server=server) as desktop, Path(folder, "Xvfb_screen0").open("rb") as file:
            desktop.env |= {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
            screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            time.sleep(1)
            blank, launched = screen[:], time.monotonic()
            saver = desktop.start(command, **QUIET)
            while screen[:] == blank:
                assert saver.poll() is None, f"{command} did not start"
                time.sleep(0.01)
            first_frame = time.monotonic() - launched
            cpu, memory = cost(desktop, saver)
            if not leaves_on_escape:
                return cpu, memory, first_frame, 0
            pressed = time.monotonic()
            desktop.xdotool("key", "Escape")
            while saver.poll() is None:
                time.sleep(0.002)
            return cpu, memory, first_frame, time.monotonic() - pressed


def two_monitors_and_one():
    costs = []
    with (
        tempfile.TemporaryDirectory() as folder,
        TwoMonitors(Path(folder)) as desktop,
    ):
        desktop.env["XDG_CONFIG_HOME"] = folder
        for monitors in (2, 1):
            assert f"Monitors: {monitors}" in desktop.run("xrandr", "--listmonitors").decode()
            saver = desktop.start(OURS, **QUIET)
            costs.append(cost(desktop, saver)[0])
            saver.terminate()
            saver.wait()
            desktop.set_second("--off")
    return costs


def trials():
    """Each row's name, and the arguments of `measure`."""
    for name in RIVALS:
        yield name, [f"/usr/libexec/xscreensaver/{name}", "--root"], "1920x1080", False
    one_tile = [sys.executable, ROOT / "tests/benchmarks/one_tile.py"]
    yield "one flat tile", one_tile, "1920x1080", False
    yield "defaults", OURS
    for theme in STYLES:
        yield f"`{theme}`, half full", [*OURS, "--theme", theme, "--skip-to", "50"]
    yield "defaults at 4K", OURS, "3840x2160"
    yield "`planner`, half full", [*OURS, "--strategy", "planner", "--skip-to", "50"]
    for scene in ("arena", "evolution"):
        yield scene, [*OURS, "--scene", scene]
    if PACKAGED.exists():
        yield "executable, defaults", [PACKAGED, "--seed", "1"]


def main():
    readings = {}
    for _ in range(ROUNDS):
        for name, *arguments in trials():
            readings.setdefault(name, []).append(measure(*arguments))
    print_row("Saver", "CPU %", "Range", "Memory MB", "First frame s", "Exit s", heading=True)
    cpu = {}
    for name, rounds in readings.items():
        cpu[name], memory, first_frame, leaving = map(median, zip(*rounds, strict=True))
        spread = f"{min(rounds)[0]:.1f} to {max(rounds)[0]:.1f}"
        times = f"{first_frame:.2f}", f"{leaving:.2f}" if leaving else "-"
        print_row(name, f"{cpu[name]:.1f}", spread, f"{memory:.0f}", *times)
    ratio = cpu["defaults"] / median(cpu[name] for name in RIVALS)
    print(f"\nThe defaults cost {ratio:.2f} times the C savers' median.")
    both, one = map(median, zip(*(two_monitors_and_one() for _ in range(ROUNDS)), strict=True))
    print(f"An 800x600 monitor beside a 1024x768 one costs {both / one:.2f} times as much.")
