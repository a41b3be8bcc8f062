"""aiohttp: sockets, routes, settings, start and stop."""
