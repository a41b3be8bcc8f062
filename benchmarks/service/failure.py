class Failure(Exception):
    """Something went wrong that makes the run's figures worthless."""
