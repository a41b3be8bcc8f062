"""Contests and their results: dailies, seasons and races."""
