"""A screensaver in which Snake plays itself."""

__version__ = "3.0.0"
