"""Streams that have left Redis for SQL. Read `archive` first; `table`, `packing` and the drivers serve it."""
