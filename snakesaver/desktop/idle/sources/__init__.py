"""The idle sources: one for each way in which a desktop tells that nobody is using it."""

import importlib
import sys
from contextlib import suppress

from snakesaver.desktop.idle.sources.base import IdleSource

# For each platform, the sources in the order in which they are tried. A module is imported only
# when its turn comes, because its library would stay in memory for the whole login.
SOURCES = {
    "linux": ["wayland:WaylandSource", "mutter:MutterSource", "x11:X11Source"],
    "darwin": ["macos:MacSource"],
}


def open_source() -> IdleSource | None:
    """Return the first source that this desktop offers, if there is one."""
    for entry in SOURCES.get(sys.platform, []):
        module, name = entry.split(":")
        source_class: type[IdleSource] = getattr(
            importlib.import_module(f"{__name__}.{module}"), name
        )
        with suppress(ConnectionError):
            return source_class()
    return None


def has_source() -> bool:
    """Return whether `idle` would work here."""
    if source := open_source():
        source.close()
    return source is not None
