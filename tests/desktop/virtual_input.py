"""A keyboard and a mouse for a compositor that has wlroots' virtual devices, such as sway."""

import os
import tempfile
import time
from unittest.mock import patch

from snakesaver.desktop.windows.libwayland import WaylandClient, interface
from tests.desktop.harness import KEY_A

KEYBOARDS = interface("zwp_virtual_keyboard_manager_v1", {"create": "on"}, {})
KEYBOARD = interface("zwp_virtual_keyboard_v1", {"keymap": "uhu", "key": "uuu"}, {})
POINTERS = interface("zwlr_virtual_pointer_manager_v1", {"create": "?on"}, {})
POINTER_REQUESTS = {"motion": "uff", "jump": "uuuuu", "button": "uuu", "axis": "uuf", "frame": ""}
POINTER = interface("zwlr_virtual_pointer_v1", POINTER_REQUESTS, {})
CREATE, SET_KEYMAP, KEY, MOTION, BUTTON, FRAME = 0, 0, 1, 0, 2, 4  # Opcodes.
XKB_TEXT, FIXED_ONE, LEFT_BUTTON = 1, 256, 0x110
KEYMAP = b"""xkb_keymap { xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
xkb_compat { include "complete" }; xkb_symbols { include "pc+us+inet(evdev)" }; };\0"""


class VirtualInput:
    def __init__(self, environment):
        with patch.dict(os.environ, environment):
            self._client = client = WaylandClient()
        seat = client.bind(client.core_interface("wl_seat"))
        self._keyboard = client.create(client.bind(KEYBOARDS), CREATE, KEYBOARD, seat, None)
        self._pointer = client.create(client.bind(POINTERS), CREATE, POINTER, seat, None)
        with tempfile.TemporaryFile(buffering=0) as file:
            file.write(KEYMAP)
            client.send(self._keyboard, SET_KEYMAP, XKB_TEXT, file.fileno(), len(KEYMAP))
            client.roundtrip()

    def key(self, down, code=KEY_A):
        self._client.send(self._keyboard, KEY, _milliseconds(), code, int(down))
        self._client.roundtrip()

    def click(self):
        for state in (1, 0):
            self._send_to_pointer(BUTTON, LEFT_BUTTON, state)

    def move_pointer(self, right=40, down=40):
        self._send_to_pointer(MOTION, right * FIXED_ONE, down * FIXED_ONE)

    def close(self):
        self._client.close()

    def _send_to_pointer(self, opcode, *values):
        self._client.send(self._pointer, opcode, _milliseconds(), *values)
        self._client.send(self._pointer, FRAME)
        self._client.roundtrip()


def _milliseconds():
    return round(time.monotonic() * 1000) % 2**31
