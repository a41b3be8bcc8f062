"""The wire contract that the server and its clients share: requests, errors, limits and the codec."""
