"""Several snakes on one board, under Battlesnake's rules."""
