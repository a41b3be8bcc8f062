"""The Redis client: connections, routing, scripts, replicas and key names."""
