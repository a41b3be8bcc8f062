"""Ghosts: a game raced against the recorded progress of another."""
