"""aiohttp: sockets, routes and limits. Features register with it; it knows none of them by name."""
