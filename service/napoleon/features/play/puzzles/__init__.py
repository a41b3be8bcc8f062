"""Puzzles: making them from won games, choosing the next, and rating the answers."""
