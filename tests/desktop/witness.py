"""A user's fullscreen window, which reports on itself: python -m tests.desktop.witness FILE"""

import json
import sys
from pathlib import Path

import pygame

from snakesaver.desktop.windows import display

COLOUR = 0, 80, 0


def main(report):
    display.HINTS |= {name: "witness" for name in display.HINTS if name.endswith("WMCLASS")}
    display.start_video()
    window, keys, reported = display.open_window((300, 200), "Witness"), 0, None
    window.show([window.surface.fill(COLOUR)])
    is_fullscreen = False
    while True:
        window.wait_for_input(0.1)
        window.update_state(events := pygame.event.get())
        keys += sum(event.type == pygame.KEYDOWN for event in events)
        if pygame.key.get_focused() and not is_fullscreen:
            is_fullscreen = True
            window.native.set_fullscreen(desktop=True)
        state = {"keys": keys, "size": window.native.size, "focused": pygame.key.get_focused()}
        if window.damaged or state != reported:
            window.damaged, reported = False, state
            window.show([window.surface.fill(COLOUR)])
            report.with_suffix(".new").write_text(json.dumps(state))
            report.with_suffix(".new").replace(report)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
