"""Commands on a game, its live feed, and what each viewer is shown of it."""
