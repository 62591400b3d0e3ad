"""Reading the kernel's accounts of processor time and memory. Linux only."""

import mmap
from contextlib import suppress
from pathlib import Path


def cpu_seconds(pids):
    total = 0
    for pid in pids:
        for thread in Path(f"/proc/{pid}/task").glob("*/schedstat"):
            with suppress(OSError):
                total += int(thread.read_text().split()[0])
    return total / 1e9


def resident_mb(pids):
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * mmap.PAGESIZE / 1e6


def print_row(*cells, heading=False):
    print(f"{chr(10) * heading}| {' | '.join(map(str, cells))} |", flush=True)
    if heading:
        print("|---" * len(cells) + "|")
