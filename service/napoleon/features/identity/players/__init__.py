"""Who plays: identity, names and statistics."""
