"""Put what each player worked out into a sentence and figures. Nothing here chooses a move."""
