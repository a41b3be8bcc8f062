"""TV: picks, for each viewer, the game most worth watching."""
