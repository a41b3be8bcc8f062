"""Spectators' cheers, which the wire calls reactions: counted, passed between nodes, and never stored."""
