"""The feed of every ended game, and the export of their moves."""
