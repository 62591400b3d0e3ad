"""Show a player's thinking on the board."""
