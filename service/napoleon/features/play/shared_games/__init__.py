"""Shared games, which the wire calls tables: taking a seat, and seeing who is there and what they hold."""
