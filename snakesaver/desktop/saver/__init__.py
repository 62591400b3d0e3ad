"""The saver as a process: its frame loop, launching, controls, keys and signals."""
