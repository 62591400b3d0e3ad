"""The calling side of Battlesnake's v1 API, through which `bots.remote` plays other snakes."""
