"""What the settings window costs at 1080p: python -m tests.benchmarks.settings_window"""

import os
import tempfile
import time

from tests.benchmarks.meters import cpu_seconds, print_row, resident_mb
from tests.desktop.harness import XDesktop, eventually, lit_pixels

SETTLE_SECONDS, SECONDS = 3, 8


def main(desktop):
    began, process = time.monotonic(), desktop.saver("settings")
    window = desktop.window("Snakesaver Settings")
    eventually(lambda: lit_pixels(desktop.window_picture(window)), "the form was drawn")
    print(f"Drawn within {time.monotonic() - began:.2f} s, counting the screenshot that shows it.")
    print_row("State", "Share of a core", "Memory", heading=True)
    for state, xdotool_words in (
        ("Preview playing", ("windowactivate", window)),
        ("Asking to save", ("key", "Tab", "Right", "Escape")),
        ("Minimised", ("key", "Escape", "windowminimize", window)),
    ):
        desktop.xdotool(*xdotool_words)
        time.sleep(SETTLE_SECONDS)
        before = cpu_seconds([process.pid])
        time.sleep(SECONDS)
        share = (cpu_seconds([process.pid]) - before) / SECONDS
        print_row(state, f"{share:.1%}", f"{resident_mb([process.pid]):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        with XDesktop("1920x1080") as desktop:
            main(desktop)
