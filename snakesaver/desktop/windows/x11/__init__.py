"""What SDL does not do on X11."""
