"""The compositor's monitors, and whether it lets a program cover them with layers."""

from ctypes import CFUNCTYPE, c_char_p, c_int32, c_void_p

from snakesaver.desktop.windows.libwayland import NO_ARGUMENTS, ONE_NUMBER, WaylandClient, interface

CANVAS_GLOBALS = {"wl_compositor", "wl_subcompositor", "wl_shm", "wp_viewporter"}
LAYER_GLOBALS = {"zwlr_layer_shell_v1", "zxdg_output_manager_v1", *CANVAS_GLOBALS}
XDG_MANAGER = interface("zxdg_output_manager_v1", {"destroy": "", "get_xdg_output": "no"}, {})
XDG_OUTPUT = interface(
    "zxdg_output_v1", {"destroy": ""}, {"logical_position": "ii", "logical_size": "ii", "done": ""}
)
GET_XDG_OUTPUT = 1  # The opcode.
CURRENT_MODE, QUARTER_TURN, KEYBOARD = 1, 1, 2  # Bits.
GEOMETRY = CFUNCTYPE(None, c_void_p, c_void_p, *[c_int32] * 5, c_char_p, c_char_p, c_int32)
MODE = CFUNCTYPE(None, c_void_p, c_void_p, *[c_int32] * 4)
PAIR = CFUNCTYPE(None, c_void_p, c_void_p, c_int32, c_int32)
IGNORED = NO_ARGUMENTS(lambda *_: None)  # Some compositors send events of later versions too.


class Output:
    """One monitor, which the compositor's events keep up to date."""

    def __init__(self, client: WaylandClient, manager: c_void_p, number: int) -> None:
        self.area = [0, 0, 0, 0]  # On the desktop, in points.
        self._mode, self._is_turned = (0, 0), False
        output = client.bind(client.core_interface("wl_output"), number=number)
        handlers = [GEOMETRY(self._set_geometry), MODE(self._set_mode)]
        client.add_listener(output, [*handlers, IGNORED, IGNORED])
        logical = client.create(manager, GET_XDG_OUTPUT, XDG_OUTPUT, None, output)
        client.add_listener(logical, [PAIR(self._set_position), PAIR(self._set_size), IGNORED])

    @property
    def pixels(self) -> tuple[int, int]:
        return self._mode[::-1] if self._is_turned else self._mode

    def _set_geometry(self, *values: int) -> None:
        self._is_turned = bool(values[-1] & QUARTER_TURN)

    def _set_mode(self, data: int, proxy: int, flags: int, width: int, height: int, _: int) -> None:
        if flags & CURRENT_MODE:
            self._mode = width, height

    def _set_position(self, data: int, proxy: int, x: int, y: int) -> None:
        self.area[:2] = x, y

    def _set_size(self, data: int, proxy: int, width: int, height: int) -> None:
        self.area[2:] = width, height


class Compositor:
    """A connection of its own, which lasts while SDL is stopped and started."""

    def __init__(self) -> None:
        self._client = WaylandClient()
        self._outputs: dict[int, Output] = {}
        self.has_layers = self._client.globals.keys() >= LAYER_GLOBALS
        self._manager = self._client.bind(XDG_MANAGER) if self.has_layers else c_void_p()
        self.has_keyboard = False
        if "wl_seat" in self._client.globals:
            seat = self._client.bind(self._client.core_interface("wl_seat"))
            self._client.add_listener(seat, [ONE_NUMBER(self._set_capabilities), IGNORED])

    def output_numbers(self) -> list[int]:
        """Return the number of each monitor's global. Raise ConnectionError if it has gone."""
        self._client.roundtrip()
        return [number for number, name in self._client.offered.items() if name == "wl_output"]

    def outputs(self) -> list[tuple[int, Output]]:
        """Return each monitor with the number of its global. It needs `has_layers`."""
        while new := set(numbers := self.output_numbers()) - self._outputs.keys():
            self._outputs |= {n: Output(self._client, self._manager, n) for n in new}
        outputs = [(number, self._outputs[number]) for number in numbers]
        return [(number, output) for number, output in outputs if all(output.area[2:])]

    def _set_capabilities(self, data: int, seat: int, capabilities: int) -> None:
        self.has_keyboard = bool(capabilities & KEYBOARD)
