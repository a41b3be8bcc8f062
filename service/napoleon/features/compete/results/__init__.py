"""The feed of ended games, and the export of their moves."""
