"""The Redis that a server runs for itself."""
