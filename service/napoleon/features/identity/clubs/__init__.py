"""Clubs: players who see leaderboards and races among themselves."""
