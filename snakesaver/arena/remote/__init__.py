"""Other people's snakes, played through Battlesnake's v1 API."""
