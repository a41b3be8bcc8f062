"""Clubs: players who see tables and events among themselves."""
