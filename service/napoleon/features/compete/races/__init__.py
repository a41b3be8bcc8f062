"""Races: several players on one deal at one time."""
