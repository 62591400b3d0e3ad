"""The one-snake game and its players."""
