"""Spectators' reactions: counted, passed between nodes, and never stored."""
