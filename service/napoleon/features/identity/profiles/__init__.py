"""A player's page: history, statistics and streaks."""
