import sys
from pathlib import Path

import pytest

from tests.desktop.harness import XDesktop, eventually, pixels

pytestmark = pytest.mark.desktop

BLUE, RED = (0, 0, 255), (255, 0, 0)
COLOURS = [BLUE, RED, RED, BLUE]

# For each line that it reads, it takes that size, fills itself, and then sends one red square.
PAINTER = """
import sys, time, pygame
from snakesaver.desktop.windows.display import open_window, start_video
start_video()
window = open_window((200, 100), "Painter")
for line in sys.stdin:
    *size, left = map(int, line.split())
    window.native.size = size
    while pygame.event.pump() or list(window.surface.size) != size:
        time.sleep(0.01)
    time.sleep(0.2)
    pygame.event.pump()
    window.show([window.surface.fill("blue")])
    window.show([window.surface.fill("red", (left, 20, 30, 30))])
    print(open("/proc/self/maps").read().count("/SYSV"), bool(window._canvas._image), flush=True)
"""


@pytest.mark.parametrize("is_shared", [True, False])
def test_part_of_a_frame_reaches_the_screen_at_every_size_of_window(home, is_shared):
    server = [
        "Xvfb",
        "-screen",
        "0",
        "640x480x24",
        "+extension" if is_shared else "-extension",
        "MIT-SHM",
    ]
    with XDesktop(server=server) as desktop:
        # The painter repairs no damage, so the window manager's opening notice must have gone.
        eventually(lambda: not any(pixels(desktop.screenshot())), "the screen was bare")
        environment = {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        painter = desktop.start([sys.executable, "-c", PAINTER], environment, stdin=-1)
        window = desktop.window("Painter")
        for width, height, left in ((200, 100, 10), (301, 150, 250), (200, 100, 100)):
            print(width, height, left, file=painter.stdin, flush=True)
            assert painter.stdout.readline().split() == [str(int(is_shared)), str(is_shared)]

            def is_shown(left=left):
                picture = desktop.window_picture(window)
                return [picture.get_at((left + x, 30))[:3] for x in (-1, 0, 29, 30)] == COLOURS

            eventually(is_shown, "the square was shown")
        held = Path(f"/proc/{desktop.server.pid}/maps").read_text().count("/SYSV")
        assert held <= 2 * is_shared + 1  # SDL's and ours. Xvfb may have one of its own.
