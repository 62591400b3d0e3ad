"""What whole savers cost on a virtual screen, ours beside XScreenSaver's."""

import mmap
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import (
    FROM_SOURCE,
    QUIET,
    ROOT,
    TwoMonitors,
    XDesktop,
    processes_in_session,
)

WARM_UP, MEASURED = 4, 12
RIVALS = ("galaxy", "popsquares", "hexadrop")
OURS = [*FROM_SOURCE, "--seed", "1"]
PACKAGED = ROOT / "dist/snakesaver"


def cost(desktop, saver, warm_up=WARM_UP):
    """Percent of one core for the saver and the X server together, and the saver's memory."""
    time.sleep(warm_up)
    pids = list(processes_in_session(saver))
    before = cpu_seconds([*pids, desktop.server.pid])
    time.sleep(MEASURED)
    used = cpu_seconds([*pids, desktop.server.pid]) - before
    return 100 * used / MEASURED, resident_mb(pids)


def measure(name, command, size="1920x1080", warm_up=WARM_UP):
    with tempfile.TemporaryDirectory() as folder:
        server = ["Xvfb", "-screen", "0", f"{size}x24", "-fbdir", folder]
        with XDesktop(server=server) as desktop, Path(folder, "Xvfb_screen0").open("rb") as file:
            desktop.env |= {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
            screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            time.sleep(1)
            blank, launched = screen[:], time.monotonic()
            saver = desktop.start(command, **QUIET)
            while screen[:] == blank:
                assert saver.poll() is None, f"{name} did not start"
                time.sleep(0.01)
            first_frame = time.monotonic() - launched
            cpu, memory = cost(desktop, saver, warm_up)
            leaving = "-"
            if name not in RIVALS:
                desktop.xdotool("key", "Escape")
                pressed = time.monotonic()
                while saver.poll() is None:
                    time.sleep(0.002)
                leaving = f"{time.monotonic() - pressed:.2f}"
    print_row(name, f"{cpu:.1f}", f"{memory:.0f}", f"{first_frame:.2f}", leaving)
    return cpu


def two_monitors():
    costs = []
    with (
        tempfile.TemporaryDirectory() as folder,
        TwoMonitors(Path(folder), "1920x1080", "1280x1024") as desktop,
    ):
        desktop.env["XDG_CONFIG_HOME"] = folder
        for _ in ("both", "the first alone"):
            saver = desktop.start(OURS, **QUIET)
            costs.append(cost(desktop, saver)[0])
            saver.terminate()
            saver.wait()
            desktop.set_second("--off")
    both, one = costs
    print(f"1920x1080 with 1280x1024 beside it: {both:.1f}%, {both / one:.2f} x the first alone.")


def main():
    print_row("Saver", "CPU %", "Memory MB", "First frame s", "Exit s", heading=True)
    rivals = [measure(name, [f"/usr/libexec/xscreensaver/{name}", "--root"]) for name in RIVALS]
    default = measure("defaults, early in a game", OURS)
    measure("defaults, 85% full", [*OURS, "--skip-to", "85"])
    measure("defaults at 4K", OURS, "3840x2160")
    measure("`planner`, early", [*OURS, "--strategy", "planner"])
    measure("`planner`, half full", [*OURS, "--strategy", "planner", "--skip-to", "50"], warm_up=8)
    for scene in ("arena", "evolution"):
        measure(scene, [*OURS, "--scene", scene])
    measure("settings window", [*FROM_SOURCE, "settings"])
    if PACKAGED.exists():
        for scene in ("solo", "arena", "evolution"):
            measure(f"one-file executable, {scene}", [PACKAGED, "--seed", "1", "--scene", scene])
        measure("one-file executable, settings", [PACKAGED, "settings"])
    print(f"\nThe defaults cost {default / statistics.median(rivals):.2f} of the C savers' median.")
    two_monitors()
