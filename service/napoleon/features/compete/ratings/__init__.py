"""Ratings: how a result changes them, and the views that sum the changes."""
