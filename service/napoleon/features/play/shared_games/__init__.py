"""Shared tables: joining a game, and what is seen of the others there but is no event."""
