"""A screensaver in which Snake plays itself."""

__version__ = "2.0.0"
