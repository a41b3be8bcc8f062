"""Clubs: players who see leaderboards and events among themselves."""
