"""Watching others: the lobby, TV and cheers."""
