"""Monitors, windows and canvases, on X11, Wayland and Windows."""
