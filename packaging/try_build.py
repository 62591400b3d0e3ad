"""Try the executable in dist/ as a user would: play, install, ask its status and uninstall.

It takes over the screen, and installs for whoever runs it. Run: python packaging/try_build.py
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

DIST = Path(__file__).resolve().parent.parent / "dist"
PROGRAMS = {"win32": "Snakesaver.scr", "darwin": "Snakesaver.app/Contents/MacOS/snakesaver"}
PROGRAM = DIST / PROGRAMS.get(sys.platform, "snakesaver")
PATIENCE = 120  # Seconds.
MOVES = 5


def run(*words: str) -> str:
    return subprocess.check_output(
        [PROGRAM, *words], stdin=subprocess.DEVNULL, text=True, timeout=PATIENCE
    )


def status() -> dict:
    return json.loads(run("status", "--json"))


def share_changed(before: Image.Image, after: Image.Image) -> float:
    difference = ImageChops.difference(before.convert("RGB"), after.convert("RGB"))
    unchanged = difference.convert("L").histogram()[0]
    return 1 - unchanged / (after.width * after.height)


def play() -> None:
    """Exit unless the saver changes most of the screen, and then keeps moving."""
    desktop = last = ImageGrab.grab()
    saver = subprocess.Popen([PROGRAM, "--theme=lcd", "--scene=solo"], stdin=subprocess.DEVNULL)
    moves, deadline = 0, time.monotonic() + PATIENCE
    try:
        while moves < MOVES:
            if saver.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"it did not play; its exit status is {saver.returncode}")
            time.sleep(1)
            picture = ImageGrab.grab()
            moves += share_changed(desktop, picture) > 0.8 and share_changed(last, picture) > 0
            last = picture
    finally:
        if sys.platform == "win32":  # The launcher does not pass this on to its child.
            subprocess.run(["taskkill", "/f", "/im", PROGRAM.name])
        saver.terminate()
        saver.wait(PATIENCE)


def install_and_uninstall() -> None:
    try:
        print(run("install"))
        found = status()
    finally:
        print(run("uninstall"))
    # That this computer's display sleeps early is no fault of the build's.
    obstacles = [text for text in found["obstacles"] if "Make that longer" not in text]
    if obstacles or found["log"] or not found["installed"]:
        sys.exit("\n".join(found["sentences"]))
    if status()["installed"]:
        sys.exit("it is still installed")


if __name__ == "__main__":
    if status()["installed"]:
        sys.exit("Snakesaver is installed here, and this would uninstall it")
    play()
    install_and_uninstall()
    print(f"{PROGRAM} plays, installs and uninstalls.")
