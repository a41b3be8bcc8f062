"""Projections' views in Redis: their generations, and the general kinds of view."""
