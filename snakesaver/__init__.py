"""A screensaver in which Snake plays itself."""

__version__ = "1.0.0"
