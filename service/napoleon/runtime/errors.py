class StartupError(Exception):
    """A reason not to start, in one line that is fit to show to the host."""
