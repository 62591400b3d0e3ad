"""What the rest of the computer tells us: D-Bus, lock files, and each desktop."""
