"""Drawing a board and its snakes, repainting only what has changed."""
