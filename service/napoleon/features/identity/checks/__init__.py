"""Trying a request out before it is made."""
