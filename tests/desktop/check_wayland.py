"""Try the swayidle recipe under a headless sway: pytest tests/desktop/check_wayland.py"""

import re

from tests.desktop.harness import (
    QUIET,
    ROOT,
    Desktop,
    eventually,
    need_programs,
    unprivileged,
)
from tests.desktop.test_fullscreen import board_area

OUTPUTS = """
output HEADLESS-1 resolution 1280x720 position 0 0 scale 2
output HEADLESS-2 resolution 600x800 position 640 0
xwayland disable
"""


def test_the_documented_recipe_covers_both_outputs_and_a_key_ends_it(public_home):
    need_programs("sway", "swayidle", "grim", "wtype", "setpriv")
    manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    recipe = re.search(r"```sway\n(.*?)```", manual, re.DOTALL)[1]
    (public_home / "sway.conf").write_text(OUTPUTS + recipe.replace("timeout 300", "timeout 2"))
    with Desktop() as desktop:
        desktop.env |= {
            "XDG_RUNTIME_DIR": str(public_home),
            "WLR_BACKENDS": "headless",
            "WLR_HEADLESS_OUTPUTS": "2",
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }
        desktop.run(*unprivileged([public_home / "snakesaver", "install"]))
        desktop.start(unprivileged(["sway", "-c", public_home / "sway.conf"]), **QUIET)
        socket = eventually(lambda: list(public_home.glob("wayland-?")), "sway started")[0]
        desktop.env["WAYLAND_DISPLAY"] = socket.name
        for output, size in (("HEADLESS-1", (1224, 714)), ("HEADLESS-2", (588, 756))):
            desktop.screenshot_command = "grim", "-t", "ppm", "-o", output, "-"
            eventually(lambda: board_area(desktop.screenshot()).size == size, output)  # noqa: B023
            desktop.wait_for_play()
        running = "pgrep", "-f", r"^/.*/app/snakesaver --(screensaver|multiprocessing)"
        assert len(desktop.run(*running).split()) == 2
        desktop.start(["wtype", "-s", "300", "-d", "300", "a" * 30], **QUIET)
        eventually(lambda: not board_area(desktop.screenshot()), "it had gone from the screen")
        eventually(lambda: not desktop.run(*running), "nothing was left running")
