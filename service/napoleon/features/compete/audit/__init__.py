"""The evidence on attempts at dailies, for the host."""
