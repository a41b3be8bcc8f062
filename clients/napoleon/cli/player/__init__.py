"""The commands that talk to a server as a player."""
