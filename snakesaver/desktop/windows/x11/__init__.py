"""What SDL does not do on X11, through Xlib, which SDL has already loaded."""
