"""A club's page: what its members have done today, are playing now, and have planned."""
