"""sway, where a window rule in many people's configuration would keep the screen from locking.

That rule, `inhibit_idle fullscreen`, is meant for videos, but it matches the saver as well.
"""

import os
import socket
import struct
import sys
from contextlib import suppress

from snakesaver.desktop.idle.sources.wayland import WaylandSource
from snakesaver.desktop.system.dbus import TIMEOUT

assert sys.platform != "win32"

RUN_COMMAND = 0
EXEMPTION = b'for_window [app_id="^snakesaver$"] inhibit_idle none'


class SwaySource(WaylandSource):
    name = "sway"

    def __init__(self) -> None:
        if not os.environ.get("SWAYSOCK"):
            raise ConnectionError("this is not sway")
        super().__init__()

    def saver_variables(self) -> dict[str, str]:
        # An XWayland window opens fullscreen, so the user's rule would act before the exemption.
        return {"SDL_VIDEODRIVER": "wayland"}

    def prepare_screen(self) -> None:
        """Exempt the saver from the rule. Reloading the configuration undoes that."""
        super().prepare_screen()
        with suppress(OSError), socket.socket(socket.AF_UNIX) as sway:
            sway.settimeout(TIMEOUT)
            sway.connect(os.environ["SWAYSOCK"])
            sway.sendall(b"i3-ipc" + struct.pack("=II", len(EXEMPTION), RUN_COMMAND) + EXEMPTION)
            sway.recv(1024)  # The answer comes once the command has run.
