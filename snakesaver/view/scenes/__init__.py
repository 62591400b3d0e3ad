"""The scenes. Each is a file named in the settings table, and defines `SCENE`."""

import importlib
from typing import Any

from snakesaver.view.scenes.base import Context, Scene


def make_scene(name: str, context: Context) -> Scene[Any]:
    """Return a new scene. Only those in use are imported, which keeps the start quick."""
    scene_class: type[Scene[Any]] = importlib.import_module(f"{__name__}.{name}").SCENE
    return scene_class(context)
