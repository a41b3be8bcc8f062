"""Playing a game: alone, at one board, against a ghost, or with the coach."""
