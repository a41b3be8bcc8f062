"""The service against a bare aiohttp server and two game servers: `make bench`."""
