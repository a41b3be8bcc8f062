"""What the solver does for a player: hints, whether a game is stuck, and where it was lost."""
