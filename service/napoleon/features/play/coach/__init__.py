"""What the solver does for a player: hints, a way back, and the review of a game or a record."""
