"""The drawing styles. A theme names one by its file, which defines `STYLE`."""

import importlib

from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.style import Style


def style_of(theme: Theme) -> Style:
    style_class: type[Style] = importlib.import_module(f"{__name__}.{theme.style}").STYLE
    return style_class(theme)
